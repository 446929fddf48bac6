package io.olm4j.naming;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Comparator;
import java.util.Map;

/** Reads the parts of an object's metadata that may be absent. */
public final class Metadata {

    /** Oldest first. Creation times are RFC 3339 in UTC, which sorts as text. */
    public static final Comparator<HasMetadata> BY_AGE = Comparator.comparing((HasMetadata object) ->
                    requireNonNullElse(object.getMetadata().getCreationTimestamp(), ""))
            .thenComparing(Metadata::name);

    private Metadata() {}

    public static String name(HasMetadata object) {
        return object.getMetadata().getName();
    }

    public static long generation(HasMetadata object) {
        return requireNonNullElse(object.getMetadata().getGeneration(), 0L);
    }

    /** Empty if absent. */
    public static String annotation(HasMetadata object, String key) {
        return verbatim(object, key).strip();
    }

    /** With its leading spaces, which matter to YAML. */
    public static String verbatim(HasMetadata object, String key) {
        Map<String, String> annotations = object.getMetadata().getAnnotations();
        return annotations == null ? "" : annotations.getOrDefault(key, "");
    }

    public static boolean isTrue(HasMetadata object, String annotation) {
        return annotation(object, annotation).equals("true");
    }
}
