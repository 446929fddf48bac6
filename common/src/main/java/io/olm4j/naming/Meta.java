package io.olm4j.naming;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An object's metadata. It has no resource version, so a change to nothing that we read wakes nobody. */
public record Meta(Key key, String uid, Map<String, String> labels, List<Owner> owners, boolean deleting) {
    /** An owner reference. */
    public record Owner(String kind, String name, String uid) {}

    public static Meta of(JsonNode object) {
        JsonNode metadata = object.path("metadata");
        return new Meta(
                Key.of(object),
                metadata.path("uid").asText(),
                labelsOf(object),
                metadata.path("ownerReferences")
                        .valueStream()
                        .map(owner -> new Owner(
                                owner.path("kind").asText(),
                                owner.path("name").asText(),
                                owner.path("uid").asText()))
                        .toList(),
                metadata.has("deletionTimestamp"));
    }

    public String label(String key) {
        return labels.getOrDefault(key, "");
    }

    /** The ClusterServiceVersion that the owner labels name. Whoever may write the object can forge them. */
    public Optional<Key> labelledCsv() {
        return label(Labels.OWNER_KIND).equals(Kind.CSV.name())
                ? Optional.of(new Key(label(Labels.OWNER_NAMESPACE), label(Labels.OWNER)))
                : Optional.empty();
    }

    /** Whether something other than OLM owns it. Then its labels are only borrowed, as by an operator's own objects. */
    public boolean hasOtherOwner() {
        return owners.stream()
                .map(Owner::kind)
                .anyMatch(kind -> !kind.equals(Kind.CSV.name()) && !kind.equals(Kind.RELEASE.name()));
    }

    public boolean isLabelledFor(Key csv) {
        return labelledCsv().filter(csv::equals).isPresent();
    }

    /** The ClusterServiceVersions that own this object by reference. */
    public List<Key> owningCsvs() {
        return owners.stream()
                .filter(owner -> owner.kind().equals(Kind.CSV.name()))
                .map(owner -> new Key(key.namespace(), owner.name()))
                .toList();
    }

    /** With the owner's name in full. */
    private static Map<String, String> labelsOf(JsonNode object) {
        Map<String, String> labels = new HashMap<>(JsonTrees.textMap(object.at("/metadata/labels")));
        labels.replace(Labels.OWNER, Owners.labelled(object));
        return Map.copyOf(labels);
    }
}
