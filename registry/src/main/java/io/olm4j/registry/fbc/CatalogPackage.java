package io.olm4j.registry.fbc;

import java.util.SortedMap;
import java.util.regex.Pattern;

/**
 * A valid package.
 *
 * @param deprecation the message, or empty
 */
public record CatalogPackage(
        String name,
        String defaultChannel,
        SortedMap<String, CatalogChannel> channels,
        SortedMap<String, CatalogBundle> bundles,
        String deprecation) {
    private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

    public static boolean isName(String text) {
        return DNS_LABEL.matcher(text).matches();
    }
}
