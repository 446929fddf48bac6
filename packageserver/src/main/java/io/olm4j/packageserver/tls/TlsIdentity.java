package io.olm4j.packageserver.tls;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.X509KeyManager;

/** A certificate chain and the key of its first certificate. */
record TlsIdentity(PrivateKey key, List<X509Certificate> chain) {

    /** Reads an RSA or EC key in PKCS #8, PKCS #1 or SEC1 form, and refuses one that is not the certificate's. */
    static TlsIdentity fromPem(String certificates, String key) throws GeneralSecurityException {
        X509KeyManager parsed = parse(certificates, key);
        String alias = parsed.chooseServerAlias("EC", null, null);
        alias = alias == null ? parsed.chooseServerAlias("RSA", null, null) : alias;
        if (alias == null) {
            throw new GeneralSecurityException("the certificate is for neither an RSA nor an EC key");
        }
        TlsIdentity identity = new TlsIdentity(parsed.getPrivateKey(alias), List.of(parsed.getCertificateChain(alias)));
        if (!identity.keyFits()) {
            throw new GeneralSecurityException("the key does not belong to the certificate");
        }
        return identity;
    }

    private static X509KeyManager parse(String certificates, String key) throws GeneralSecurityException {
        PemKeyCertOptions pem = new PemKeyCertOptions()
                .addCertValue(Buffer.buffer(certificates))
                .addKeyValue(Buffer.buffer(key));
        try {
            // Vert.x itself is needed only to open files.
            return (X509KeyManager) pem.getKeyManagerFactory(null).getKeyManagers()[0];
        } catch (Exception e) {
            throw new GeneralSecurityException("not a certificate and key in PEM form: " + e.getMessage(), e);
        }
    }

    private boolean keyFits() throws GeneralSecurityException {
        Signature signature =
                Signature.getInstance(key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        signature.initSign(key);
        byte[] proof = signature.sign();
        signature.initVerify(chain.getFirst().getPublicKey());
        return signature.verify(proof);
    }
}
