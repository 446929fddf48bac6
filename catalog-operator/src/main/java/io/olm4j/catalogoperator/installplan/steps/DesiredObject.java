package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.installplan.Step;
import io.olm4j.catalogoperator.bundle.model.Manifests;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import java.util.List;
import java.util.function.UnaryOperator;

/** What a step's manifest becomes in the cluster: its type, namespace, labels and owners. */
public final class DesiredObject {
    private static final List<String> SET_BY_SERVER =
            List.of("uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "managedFields");

    private DesiredObject() {}

    /**
     * The API version in which to write. Published bundles have many odd ones on ClusterServiceVersions and RBAC,
     * whose shape never changed; but a CRD's version, and another kind's group and version, mean what they say.
     */
    public static String apiVersion(Step step, JsonNode manifest) {
        StepKind kind = StepKind.of(step);
        if (kind != StepKind.CRD && kind != StepKind.OTHER) {
            return kind.apiVersion();
        }
        String written = JsonTrees.text(manifest, "/apiVersion");
        String group = step.resource().group();
        String named = written.isEmpty()
                ? (group.isEmpty() ? "" : group + "/") + step.resource().version()
                : written;
        return kind == StepKind.CRD ? "apiextensions.k8s.io/" + named.substring(named.lastIndexOf('/') + 1) : named;
    }

    /**
     * The object to write.
     *
     * @param csvUid gives the UID of a ClusterServiceVersion in the namespace, or throws
     */
    public static ObjectNode of(
            Step step, ObjectNode manifest, String namespace, boolean namespaced, UnaryOperator<String> csvUid) {
        StepKind kind = StepKind.of(step);
        ObjectNode object = named(step, manifest);
        object.put("apiVersion", apiVersion(step, manifest));
        object.put("kind", kind == StepKind.OTHER ? step.resource().kind() : kind.objectKind());
        object.remove("status");
        ObjectNode metadata = JsonTrees.metadata(object).remove(SET_BY_SERVER);

        if (namespaced) {
            metadata.put("namespace", namespace);
        } else {
            metadata.remove("namespace");
        }
        asTexts(metadata.path("labels"));
        asTexts(metadata.path("annotations"));
        JsonTrees.labels(object).put(Labels.MANAGED, "true");
        if (kind == StepKind.CSV) {
            CsvDefaults.fill(object);
        }
        if (!step.resolving().isEmpty()) {
            own(object, kind, step.resolving(), namespace, namespaced);
        }
        for (JsonNode owner : metadata.path("ownerReferences")) {
            if (owner instanceof ObjectNode reference && Manifests.isCsv(reference)) {
                reference.put("uid", csvUid.apply(JsonTrees.text(reference, "/name")));
            }
        }
        return object;
    }

    /** A copy of the manifest, with the step's name if it has none. */
    public static ObjectNode named(Step step, ObjectNode manifest) {
        ObjectNode object = manifest.deepCopy();
        if (JsonTrees.name(object).isEmpty()) {
            JsonTrees.metadata(object).put("name", step.resource().name());
        }
        return object;
    }

    private static void own(ObjectNode object, StepKind kind, String csvName, String namespace, boolean namespaced) {
        switch (kind) {
            case BUNDLE_SECRET, CONFIG_MAP, SERVICE, OTHER -> {
                if (namespaced) {
                    JsonTrees.addOwner(object, JsonTrees.owner(Manifests.CSV, csvName, "", false));
                } else {
                    Labels.ownedBy(Manifests.CSV, namespace, csvName).forEach(JsonTrees.labels(object)::put);
                }
            }
            case CLUSTER_ROLE, CLUSTER_ROLE_BINDING -> JsonTrees.labels(object).put(Labels.OWNER, csvName);
            default -> {}
        }
    }

    /** Unquoted YAML such as {@code certified: false} is common, and the API server refuses it. */
    private static void asTexts(JsonNode map) {
        if (map instanceof ObjectNode entries) {
            entries.properties().stream()
                    .filter(entry -> entry.getValue().isValueNode())
                    .forEach(entry -> entry.setValue(entries.textNode(JsonTrees.text(entry.getValue(), ""))));
        }
    }
}
