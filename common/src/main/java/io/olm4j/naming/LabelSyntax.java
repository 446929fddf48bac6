package io.olm4j.naming;

import java.util.regex.Pattern;

/** The keys and values that Kubernetes lets a label have. */
public final class LabelSyntax {
    private static final String NAME = "[A-Za-z0-9](?:[\\w.-]{0,61}[A-Za-z0-9])?";
    private static final String DNS_LABEL = "[a-z0-9](?:[a-z0-9-]*[a-z0-9])?";

    /** A name, perhaps after a DNS subdomain of up to 253 characters and a slash. */
    public static final Pattern KEY =
            Pattern.compile("(?:(?=[^/]{1,253}/)" + DNS_LABEL + "(?:\\." + DNS_LABEL + ")*/)?" + NAME);

    public static final Pattern VALUE = Pattern.compile("(?:" + NAME + ")?");

    private LabelSyntax() {}
}
