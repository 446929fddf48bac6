package io.olm4j.catalogoperator.installplan.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.release.ObjectId;
import io.olm4j.catalogoperator.bundle.model.BundleManifests;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Owners;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.Provenance;
import java.util.Base64;
import java.util.List;
import java.util.Set;

/** What a step's manifest becomes in the cluster: its type, namespace, labels and owners. */
public final class StepObject {
    private static final List<String> SET_BY_SERVER = List.of(
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "managedFields",
            "ownerReferences");
    private static final Set<String> SET_BY_OLM =
            Set.of(Annotations.OPERATOR_NAMESPACE, "olm.operatorGroup", "olm.targetNamespaces", Annotations.ADOPT);

    private StepObject() {}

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

    /** The object to write, for a ClusterServiceVersion of this uid. */
    public static ObjectNode of(PlannedObject planned, String namespace, String csvUid) {
        Step step = planned.step();
        ObjectId id = planned.id();
        ObjectNode object = withoutTraces(planned.manifest()).deepCopy();
        object.put("apiVersion", id.apiVersion()).put("kind", id.kind());
        ObjectNode metadata = JsonTrees.metadata(object).put("name", id.name()).put("namespace", id.namespace());
        if (id.namespace().isEmpty()) {
            metadata.remove("namespace");
        }
        // Any other owner is one of the author's cluster, and the garbage collector would delete the object at once.
        for (JsonNode owner : planned.manifest().at("/metadata/ownerReferences")) {
            boolean isItsCsv = BundleManifests.isCsv(owner)
                    && JsonTrees.text(owner, "/name").equals(planned.csv());
            if (isItsCsv && !id.namespace().isEmpty()) {
                JsonTrees.addOwner(object, owner.<ObjectNode>deepCopy().put("uid", csvUid));
            }
        }
        asTexts(metadata.path("labels"));
        asTexts(metadata.path("annotations"));
        JsonTrees.labels(object).put(Labels.MANAGED, "true");
        if (planned.kind() == StepKind.CSV) {
            CsvDefaults.fill(object);
        } else if (id.hasType(Kind.SECRET)) {
            encodeStringData(object);
        }
        if (!step.resolving().isEmpty()) {
            own(object, planned.kind(), new Key(namespace, step.resolving()), csvUid);
        }
        return Owners.fitLabel(object);
    }

    /**
     * A manifest without what it picked up in the cluster from which its author exported it. A ClusterServiceVersion
     * would pass for a copy, and other objects for those of another operator. Only its metadata is copied.
     */
    public static ObjectNode withoutTraces(ObjectNode manifest) {
        ObjectNode object = manifest.objectNode().setAll(manifest);
        object.remove("status");
        if (manifest.get("metadata") instanceof ObjectNode metadata) {
            object.set("metadata", metadata.deepCopy().remove(SET_BY_SERVER));
        }
        boolean generated = ObjectKinds.isGenerated(manifest);
        if (object.at("/metadata/labels") instanceof ObjectNode labels) {
            labels.properties()
                    .removeIf(label -> label.getKey().equals(Labels.COPIED_FROM)
                            || (!generated && label.getKey().startsWith(Labels.OWNER))
                            || label.getKey().startsWith(Provenance.PREFIX));
        }
        if (object.at("/metadata/annotations") instanceof ObjectNode annotations) {
            annotations
                    .properties()
                    .removeIf(annotation -> SET_BY_OLM.contains(annotation.getKey())
                            || annotation.getKey().startsWith(Annotations.INSTALLED_ALONGSIDE_PREFIX));
        }
        return object;
    }

    /** As the API server would, so that what is shipped can be compared with what is stored. */
    private static void encodeStringData(ObjectNode secret) {
        secret.path("stringData")
                .forEachEntry((key, value) -> JsonTrees.child(secret, "data")
                        .put(
                                key,
                                Base64.getEncoder()
                                        .encodeToString(
                                                JsonTrees.text(value, "").getBytes(UTF_8))));
        secret.remove("stringData");
    }

    private static void own(ObjectNode object, StepKind kind, Key csv, String csvUid) {
        switch (kind) {
            case BUNDLE_SECRET, CONFIG_MAP, SERVICE, OTHER -> {
                if (Key.of(object).namespace().isEmpty()) {
                    Labels.ownedBy(BundleManifests.CSV, csv.namespace(), csv.name())
                            .forEach(JsonTrees.labels(object)::put);
                } else {
                    JsonTrees.addOwner(object, JsonTrees.owner(BundleManifests.CSV, csv.name(), csvUid, false));
                }
            }
            case CLUSTER_ROLE, CLUSTER_ROLE_BINDING -> JsonTrees.labels(object).put(Labels.OWNER, csv.name());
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
