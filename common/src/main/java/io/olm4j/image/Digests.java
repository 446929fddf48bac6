package io.olm4j.image;

import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.Pattern;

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

    /** Writes the content, and then fails unless it had the expected digest. */
    public static void verify(String expected, BlobContent content, OutputStream out) throws IOException {
        MessageDigest hasher = hasherFor(expected);
        content.writeTo(new DigestOutputStream(out, hasher));
        verify(expected, hasher);
    }

    public static String sha256Of(BlobContent content) throws IOException {
        MessageDigest hasher = hasherFor("sha256:");
        content.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), hasher));
        return "sha256:" + HexFormat.of().formatHex(hasher.digest());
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
