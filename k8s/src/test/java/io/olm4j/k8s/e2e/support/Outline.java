package io.olm4j.k8s.e2e.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.k8s.e2e.support.ManualInstall.Found;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every value in the objects of an installed operator, by its place, in a form that two clusters can agree on. */
public record Outline(Map<String, String> values) {

    /** These must be there, but are different each time: identities, times, certificates, hashes and prose. */
    private static final Pattern ARBITRARY = Pattern.compile(String.join(
            "|",
            ".*/(uid|uuid|creationTimestamp|resourceVersion|generation|lastUpdated)",
            "Service .*/clusterIPs?(/0)?",
            "ClusterServiceVersion .*/requirementStatus/\\d+/message",
            "Secret .*/data/.*",
            ".*/(caBundle|olmcahash|certsLastUpdated|certsRotateAt)",
            ".*/olm\\.(deployment-spec|webhook-description)-hash"));

    /** These may be missing: olm4j's own marks, the given spec, which the original rewrites, and the record of how a state was reached. */
    private static final Pattern IGNORED = Pattern.compile(String.join(
            "|",
            ".*/(labels|annotations)/olm4j\\.io/.*",
            "RoleBinding kube-system/.*/labels/olm\\.owner.*",
            "ClusterServiceVersion [^ ]* /spec/.*",
            "(Deployment|Service|CustomResourceDefinition) [^ ]* /status/.*",
            "ClusterServiceVersion [^ ]* /status/(conditions/.*|last(Update|Transition)Time)"));

    private static final Pattern GROUP_UID = Pattern.compile("(?<=olm\\.operatorgroup\\.uid/)[-0-9a-f]+");

    public static Outline of(ManualInstall install, String csv) {
        Outline outline = new Outline(new TreeMap<>());
        Stream.concat(install.belongings(csv).stream(), install.surroundings().stream())
                .forEach(found -> outline.add(normalised(found) + " ", found.object()));
        return outline;
    }

    public List<String> differencesFrom(Outline original) {
        return Stream.concat(values.keySet().stream(), original.values.keySet().stream())
                .distinct()
                .filter(place -> !Objects.equals(values.get(place), original.values.get(place)))
                .sorted()
                .map(place -> "%n%s is %s, and in the original %s"
                        .formatted(place, values.get(place), original.values.get(place)))
                .toList();
    }

    /** The original lists requirements in no fixed order, and writes the kind of a CRD in lower case. */
    private static Found normalised(Found found) {
        ObjectNode metadata = found.object().withObject("/metadata");
        if (metadata.has("generateName")) {
            metadata.set("name", metadata.get("generateName"));
        }
        for (JsonNode owner : metadata.path("ownerReferences")) {
            if (owner.path("kind").asText().equalsIgnoreCase(Kind.CRD.name())) {
                ((ObjectNode) owner).put("kind", Kind.CRD.name());
            }
        }
        if (found.object().at("/status/requirementStatus") instanceof ArrayNode requirements) {
            List<JsonNode> sorted = requirements
                    .valueStream()
                    .sorted(Comparator.comparing(item -> item.path("kind") + "/" + item.path("name")))
                    .toList();
            requirements.removeAll().addAll(sorted);
        }
        return found;
    }

    private void add(String place, JsonNode node) {
        if (node.isObject()) {
            node.forEachEntry(
                    (field, value) -> add(place + "/" + GROUP_UID.matcher(field).replaceAll(""), value));
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                add(place + "/" + i, node.get(i));
            }
        } else if (!IGNORED.matcher(place).matches()) {
            values.put(place, ARBITRARY.matcher(place).matches() ? "present" : node.toString());
        }
    }
}
