package io.olm4j.naming;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Fits names into Kubernetes' limits. One that fits stays as it is, and two that differ stay different. */
public final class Names {
    /** Of a label's value, and of a Service's name. */
    public static final int LONGEST_LABEL = 63;

    public static final int LONGEST_NAME = 253;

    private static final int HASH_LENGTH = 10;

    /** The admission policy, and its binding, that say who may subscribe. */
    public static final String SUBSCRIPTION_GUARD = "subscriptions.olm4j.io";

    private Names() {}

    public static String asLabel(String name) {
        return shorten(name, LONGEST_LABEL);
    }

    /** The start of the name, and a hash of all of it. */
    public static String shorten(String name, int longest) {
        return name.length() <= longest
                ? name
                : name.substring(0, longest - HASH_LENGTH - 1).replaceFirst("[._-]+$", "") + "-"
                        + Hashes.sha256(name.getBytes(UTF_8)).substring(0, HASH_LENGTH);
    }
}
