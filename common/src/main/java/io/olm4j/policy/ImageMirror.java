package io.olm4j.policy;

import io.olm4j.api.installpolicy.InstallPolicySpec;
import io.olm4j.document.Printable;
import io.olm4j.image.ImageReference;
import java.util.Locale;

/** An entry of a policy's {@code imageMirrors}. Both ends are a registry, or a path in one. */
public record ImageMirror(String source, String mirror) {
    static ImageMirror of(InstallPolicySpec.ImageMirror entry) {
        return new ImageMirror(prefix("source", entry.source()), prefix("mirror", entry.mirror()));
    }

    boolean covers(ImageReference image) {
        return (image.name() + "/").toLowerCase(Locale.ROOT).startsWith(source + "/");
    }

    private static String prefix(String field, String text) {
        String prefix = text.strip().replaceFirst("/\\*?$", "").toLowerCase(Locale.ROOT);
        String sample = prefix + "/x/y";
        if (!ImageReference.isValid(sample)
                || !ImageReference.parse(sample).toString().equals(sample)) {
            throw new IllegalArgumentException(
                    field + " must be a registry such as quay.io, or a path in one, and is " + Printable.quote(text));
        }
        return prefix;
    }
}
