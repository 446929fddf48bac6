package io.olm4j.image;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Content digests, written {@code algorithm:hex}. */
public final class Digests {
    private static final Pattern DIGEST =
            Pattern.compile("sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128}");

    private Digests() {}

    public static boolean isValid(String digest) {
        return DIGEST.matcher(digest).matches();
    }

    public static String sha256(byte[] content) {
        return "sha256:" + HexFormat.of().formatHex(hasherFor("sha256:").digest(content));
    }

    /** Fails unless the content has the expected digest. */
    public static void verify(String expected, byte[] content) throws ImageException {
        MessageDigest hasher = hasherFor(expected);
        hasher.update(content);
        verify(expected, hasher);
    }

    /** Copies no more than the blob's size, and fails unless that is the blob. */
    public static void copy(Descriptor blob, InputStream in, OutputStream out) throws IOException {
        MessageDigest hasher = hasherFor(blob.digest());
        IOUtils.copyLarge(new DigestInputStream(in, hasher), out, 0, blob.size(), new byte[1 << 16]);
        verify(blob.digest(), hasher);
    }

    static void verify(String expected, MessageDigest hasher) throws ImageException {
        String actual = expected.substring(0, expected.indexOf(':') + 1)
                + HexFormat.of().formatHex(hasher.digest());
        if (!actual.equals(expected)) {
            throw ImageException.invalid("the content of " + expected + " has the digest " + actual);
        }
    }

    static MessageDigest hasherFor(String digest) {
        try {
            return MessageDigest.getInstance("SHA-" + digest.substring("sha".length(), digest.indexOf(':')));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException("unknown algorithm in " + digest, e);
        }
    }
}
