package io.olm4j.packageserver.listing;

import io.olm4j.packageserver.manifest.EncodedManifest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of a list, with the place where the rest starts and the number of items in that rest. */
public record ListPage(List<EncodedManifest> items, Optional<Cursor> next, int remaining) {

    /** A place in one version of a list. It holds no state of a replica's, so any of them can go on from it. */
    public record Cursor(String version, int offset) {
        private static final Pattern SYNTAX = Pattern.compile("(\\w{1,21})/(\\d{1,9})");

        /**
         * Reads a continue token.
         *
         * @throws IllegalArgumentException if this server did not make it
         */
        public static Cursor decode(String token) {
            Matcher match = token.matches("(?:[\\w-]{4}){0,11}(?:[\\w-]{2,3})?")
                    ? SYNTAX.matcher(new String(Base64.getUrlDecoder().decode(token), StandardCharsets.US_ASCII))
                    : null;
            if (match == null || !match.matches()) {
                throw new IllegalArgumentException("the continue token is not valid");
            }
            return new Cursor(match.group(1), Integer.parseInt(match.group(2)));
        }

        public String encode() {
            byte[] text = (version + "/" + offset).getBytes(StandardCharsets.US_ASCII);
            return Base64.getUrlEncoder().withoutPadding().encodeToString(text);
        }
    }

    /** Takes up to {@code limit} of the selected manifests from {@code offset} on, or all if the limit is zero. */
    public static ListPage of(NamespaceView view, Predicate<EncodedManifest> selected, int offset, long limit) {
        List<EncodedManifest> rest =
                view.manifests().filter(selected).skip(offset).toList();
        if (limit <= 0 || rest.size() <= limit) {
            return new ListPage(rest, Optional.empty(), 0);
        }
        int size = (int) limit;
        return new ListPage(
                rest.subList(0, size), Optional.of(new Cursor(view.version(), offset + size)), rest.size() - size);
    }
}
