package io.olm4j.bundle;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts a bundle for the one process that waits for it, since a pod's log is read and kept by many. The keys are
 * X25519, made for one pull, and the cipher is AES-GCM.
 */
public final class LogSeal {
    private static final String CURVE = "X25519";
    private static final int ENCODED_KEY_BYTES = 44;

    private final KeyPair keys;

    private LogSeal(KeyPair keys) {
        this.keys = keys;
    }

    public static LogSeal create() {
        try {
            return new LogSeal(KeyPairGenerator.getInstance(CURVE).generateKeyPair());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this Java runtime lacks " + CURVE, e);
        }
    }

    /** The public key, which is all that the sender needs. */
    public String recipient() {
        return Base64.getEncoder().encodeToString(keys.getPublic().getEncoded());
    }

    static byte[] seal(byte[] plain, String recipient) throws BundleException {
        LogSeal sender = create();
        try {
            byte[] sealed = sender.cipher(
                            Cipher.ENCRYPT_MODE, Base64.getDecoder().decode(recipient))
                    .doFinal(plain);
            return ByteBuffer.allocate(ENCODED_KEY_BYTES + sealed.length)
                    .put(sender.keys.getPublic().getEncoded())
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new BundleException("the recipient is not an X25519 public key in base64");
        }
    }

    byte[] open(byte[] sealed, String source) throws BundleException {
        try {
            return cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, ENCODED_KEY_BYTES))
                    .doFinal(sealed, ENCODED_KEY_BYTES, sealed.length - ENCODED_KEY_BYTES);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new BundleException(source + ": the bundle archive is damaged, or was sealed for another reader");
        }
    }

    /** The nonce can be fixed, because each key encrypts one message. */
    private Cipher cipher(int mode, byte[] otherKey) throws GeneralSecurityException {
        KeyAgreement agreement = KeyAgreement.getInstance(CURVE);
        agreement.init(keys.getPrivate());
        agreement.doPhase(KeyFactory.getInstance(CURVE).generatePublic(new X509EncodedKeySpec(otherKey)), true);
        byte[] key = MessageDigest.getInstance("SHA-256").digest(agreement.generateSecret());
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, new byte[12]));
        return cipher;
    }
}
