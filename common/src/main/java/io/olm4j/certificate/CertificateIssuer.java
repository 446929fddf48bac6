package io.olm4j.certificate;

import io.olm4j.naming.Hashes;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Makes a certificate authority, has it sign one serving certificate, and forgets its key. */
public final class CertificateIssuer {
    public static final Duration LIFETIME = Duration.ofDays(730);

    /** An API server whose clock is behind ours must accept the certificate too. */
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);

    private static final int SCALAR_BYTES = 32;
    private static final int POINT_BYTES = 1 + 2 * SCALAR_BYTES;
    private static final byte[] ECDSA_WITH_SHA256 = Der.sequence(Der.oid(1, 2, 840, 10045, 4, 3, 2));
    private static final byte[] P256 = Der.oid(1, 2, 840, 10045, 3, 1, 7);
    private static final byte[] SERVER_AUTH = Der.oid(1, 3, 6, 1, 5, 5, 7, 3, 1);
    private static final int SUBJECT_KEY_ID = 14;
    private static final int KEY_USAGE = 15;
    private static final int ALTERNATIVE_NAMES = 17;
    private static final int BASIC_CONSTRAINTS = 19;
    private static final int AUTHORITY_KEY_ID = 35;
    private static final int EXTENDED_KEY_USAGE = 37;
    private static final int DIGITAL_SIGNATURE = 0x80;
    private static final int CERTIFICATE_SIGNING = 0x04;

    private final SecureRandom random = new SecureRandom();
    private final Instant now;
    private final KeyPair authority;
    private final byte[] authorityName;

    private CertificateIssuer(Instant now) throws GeneralSecurityException {
        this.now = now;
        this.authority = newKey();
        this.authorityName = name("olm-selfsigned-" + Long.toHexString(random.nextLong()));
    }

    public static ServingCredential issue(List<String> hosts, Instant now) {
        try {
            return new CertificateIssuer(now).credentialFor(hosts);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java runtime cannot sign with ECDSA P-256", e);
        }
    }

    /** The uncompressed point, with which the standard encoding of a P-256 key ends. */
    static byte[] point(PublicKey key) {
        byte[] encoded = key.getEncoded();
        return Arrays.copyOfRange(encoded, encoded.length - POINT_BYTES, encoded.length);
    }

    private ServingCredential credentialFor(List<String> hosts) throws GeneralSecurityException {
        byte[] keyId = HexFormat.of().parseHex(Hashes.sha256(point(authority.getPublic())), 0, 40);
        String ca = certificate(
                authorityName,
                authority.getPublic(),
                critical(KEY_USAGE, Der.bits(2, new byte[] {(byte) (DIGITAL_SIGNATURE | CERTIFICATE_SIGNING)})),
                critical(BASIC_CONSTRAINTS, Der.sequence(Der.TRUE)),
                extension(SUBJECT_KEY_ID, Der.octets(keyId)));
        KeyPair server = newKey();
        byte[][] dnsNames = hosts.stream()
                .map(host -> Der.implicit(2, host.getBytes(StandardCharsets.US_ASCII)))
                .toArray(byte[][]::new);
        String host = hosts.getFirst();
        String certificate = certificate(
                name(host.substring(0, Math.min(host.length(), 64))),
                server.getPublic(),
                critical(KEY_USAGE, Der.bits(7, new byte[] {(byte) DIGITAL_SIGNATURE})),
                critical(BASIC_CONSTRAINTS, Der.sequence()),
                extension(EXTENDED_KEY_USAGE, Der.sequence(SERVER_AUTH)),
                extension(AUTHORITY_KEY_ID, Der.sequence(Der.implicit(0, keyId))),
                extension(ALTERNATIVE_NAMES, Der.sequence(dnsNames)));
        return new ServingCredential(ca, certificate, Pem.write(Pem.EC_KEY, sec1(server)));
    }

    private String certificate(byte[] subject, PublicKey key, byte[]... extensions) throws GeneralSecurityException {
        byte[] body = Der.sequence(
                Der.explicit(0, Der.integer(BigInteger.TWO)),
                Der.integer(new BigInteger(126, random).add(BigInteger.ONE)),
                ECDSA_WITH_SHA256,
                authorityName,
                Der.sequence(Der.time(now.minus(CLOCK_SKEW)), Der.time(now.plus(LIFETIME))),
                subject,
                key.getEncoded(),
                Der.explicit(3, Der.sequence(extensions)));
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(authority.getPrivate(), random);
        signature.update(body);
        return Pem.write(Pem.CERTIFICATE, Der.sequence(body, ECDSA_WITH_SHA256, Der.bits(0, signature.sign())));
    }

    private KeyPair newKey() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"), random);
        return generator.generateKeyPair();
    }

    private static byte[] sec1(KeyPair key) {
        // The bit above the scalar keeps its leading zeros, and goes again with the first byte.
        byte[] padded = ((ECPrivateKey) key.getPrivate())
                .getS()
                .setBit(8 * SCALAR_BYTES)
                .toByteArray();
        return Der.sequence(
                Der.integer(BigInteger.ONE),
                Der.octets(Arrays.copyOfRange(padded, 1, padded.length)),
                Der.explicit(0, P256),
                Der.explicit(1, Der.bits(0, point(key.getPublic()))));
    }

    private static byte[] name(String commonName) {
        return Der.sequence(
                Der.set(Der.sequence(Der.oid(2, 5, 4, 10), Der.text("olm4j"))),
                Der.set(Der.sequence(Der.oid(2, 5, 4, 3), Der.text(commonName))));
    }

    private static byte[] extension(int id, byte[] value) {
        return Der.sequence(Der.oid(2, 5, 29, id), Der.octets(value));
    }

    private static byte[] critical(int id, byte[] value) {
        return Der.sequence(Der.oid(2, 5, 29, id), Der.TRUE, Der.octets(value));
    }
}
