package io.olm4j.image;

import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.util.List;

/** A signature that is stored beside an image. Until a key has been tried on it, it proves nothing. */
public final class CosignSignature {
    private final byte[] message;
    private final byte[] value;
    private final List<String> subjects;

    CosignSignature(byte[] message, byte[] value, List<String> subjects) {
        this.message = message;
        this.value = value;
        this.subjects = subjects;
    }

    /** Whether the signed text names this digest. */
    public boolean isOf(String digest) {
        return subjects.contains(digest);
    }

    public boolean isBy(PublicKey key) {
        try {
            Signature verifier =
                    Signature.getInstance(key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
            verifier.initVerify(key);
            verifier.update(message);
            return verifier.verify(value);
        } catch (GeneralSecurityException _) {
            return false;
        }
    }
}
