package io.olm4j.csv;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.stream.Stream;

/**
 * A CRD goes on serving and storing the versions that it did until the operator which converts the new ones answers.
 * Meanwhile an annotation holds what its bundle wants.
 */
public final class PendingVersions {
    /** On a CRD: JSON with the {@code csv} that it waits for, and the versions to be {@code served} and for {@code storage}. */
    public static final String ANNOTATION = "olm4j.io/pending-versions";

    public static final String SERVED = "served";
    public static final String STORAGE = "storage";

    private PendingVersions() {}

    /** Gives {@code next} the served and stored versions of {@code current}, and notes its own if they differ. */
    public static void postpone(ObjectNode next, JsonNode current, Key csv) {
        ObjectNode wanted =
                object("csv", csv.toString(), SERVED, versions(next, SERVED), STORAGE, versions(next, STORAGE));
        boolean changes = !versions(current, SERVED).containsAll(versions(next, SERVED))
                || !versions(current, STORAGE).equals(versions(next, STORAGE));
        if (changes) {
            set(next, SERVED, versions(current, SERVED));
            set(next, STORAGE, versions(current, STORAGE));
            JsonTrees.annotations(next).put(ANNOTATION, wanted.toString());
        }
    }

    /** The ClusterServiceVersion that a CRD waits for, as {@code namespace/name}; empty if none. */
    public static String awaited(JsonNode crd) {
        return JsonTrees.text(note(crd), "/csv");
    }

    /** Serves the new versions too, and still stores the old one. */
    public static void serve(ObjectNode crd) {
        set(
                crd,
                SERVED,
                Stream.concat(
                                versions(crd, SERVED).stream(),
                                JsonTrees.texts(note(crd).path(SERVED)).stream())
                        .toList());
    }

    /** Makes it as its bundle has it. */
    public static void complete(ObjectNode crd) {
        List.of(SERVED, STORAGE)
                .forEach(use -> set(crd, use, JsonTrees.texts(note(crd).path(use))));
        JsonTrees.annotations(crd).remove(ANNOTATION);
    }

    /** The versions that are {@link #SERVED}, or the one for {@link #STORAGE}. */
    public static List<String> versions(JsonNode crd, String use) {
        return crd.at("/spec/versions")
                .valueStream()
                .filter(version -> version.path(use).asBoolean())
                .map(version -> JsonTrees.text(version, "/name"))
                .toList();
    }

    public static void set(ObjectNode crd, String use, List<String> names) {
        for (JsonNode version : crd.at("/spec/versions")) {
            if (version instanceof ObjectNode flags) {
                flags.put(use, names.contains(JsonTrees.text(version, "/name")));
            }
        }
    }

    private static JsonNode note(JsonNode crd) {
        try {
            return JsonTrees.parse(JsonTrees.annotation(crd, ANNOTATION));
        } catch (IllegalArgumentException _) {
            return MissingNode.getInstance();
        }
    }
}
