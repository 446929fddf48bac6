package io.olm4j.naming;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Says whose an object is, going by the object alone. */
public final class Owners {
    /** Holds the owner's name where that is too long for its label. */
    public static final String FULL_NAME = "olm4j.io/owner";

    private Owners() {}

    /** The name that the owner label stands for; empty if there is none. */
    public static String labelled(JsonNode object) {
        String label = JsonTrees.label(object, Labels.OWNER);
        String full = JsonTrees.annotation(object, FULL_NAME);
        return Names.asLabel(full).equals(label) ? full : label;
    }

    /** Shortens the owner label if Kubernetes would refuse it. */
    public static ObjectNode fitLabel(ObjectNode object) {
        String name = JsonTrees.label(object, Labels.OWNER);
        if (name.length() > Names.LONGEST_LABEL) {
            JsonTrees.labels(object).put(Labels.OWNER, Names.asLabel(name));
            JsonTrees.annotations(object).put(FULL_NAME, name);
        }
        return object;
    }

    /** Whether its owner has told olm4j to take it over. */
    public static boolean isHandedOver(JsonNode object) {
        return JsonTrees.annotation(object, Annotations.ADOPT).equals("true");
    }

    /** The names of the ClusterServiceVersions that own it by reference. */
    public static List<String> csvs(JsonNode object) {
        return references(object)
                .filter(owner -> JsonTrees.kind(owner).equals(Kind.CSV.name()))
                .map(owner -> JsonTrees.text(owner, "/name"))
                .toList();
    }

    /**
     * Whether the olm-operator may write a Deployment, or what serves one, over this object. Restoring a backup drops
     * owner references, so labels count where there are none.
     *
     * @param isOwnCsv whether a ClusterServiceVersion is the operator's own, or else has gone or made way for it
     */
    public static boolean mayReplace(JsonNode object, Predicate<String> isOwnCsv) {
        boolean restored = references(object).findAny().isEmpty()
                && JsonTrees.label(object, Labels.MANAGED).equals("true")
                && isOwnCsv.test(labelled(object));
        return restored || isHandedOver(object) || csvs(object).stream().anyMatch(isOwnCsv);
    }

    /** Its owner, in words that complete "belongs to". */
    public static String describe(JsonNode object) {
        Stream<String> owners =
                references(object).map(owner -> JsonTrees.kind(owner) + " " + JsonTrees.text(owner, "/name"));
        Stream<String> helm = Stream.of(JsonTrees.annotation(object, "meta.helm.sh/release-name"))
                .filter(name -> !name.isEmpty())
                .map(name -> "the Helm release " + name);
        Stream<String> writers = object.at("/metadata/managedFields")
                .valueStream()
                .filter(fields -> !fields.has("subresource"))
                .map(fields -> "whoever wrote it with " + JsonTrees.text(fields, "/manager"));
        return Stream.of(owners, helm, writers)
                .flatMap(Function.identity())
                .findFirst()
                .orElse("whoever made it");
    }

    private static Stream<JsonNode> references(JsonNode object) {
        return object.at("/metadata/ownerReferences").valueStream();
    }
}
