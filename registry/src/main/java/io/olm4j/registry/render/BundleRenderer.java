package io.olm4j.registry.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleDeclaration;
import io.olm4j.bundle.BundleException;
import io.olm4j.bundle.Manifest;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import io.olm4j.registry.fbc.DocumentFields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes the {@code olm.bundle} document of a bundle. */
public final class BundleRenderer {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Bundle bundle;
    private final Consumer<String> faults;
    private final DocumentFields csv;
    private final DocumentFields spec;
    private final PropertySet properties = new PropertySet();
    private final ObjectNode identity;

    private BundleRenderer(Bundle bundle, Consumer<String> faults) {
        this.bundle = bundle;
        this.faults = faults;
        csv = fieldsOf(bundle.csv(), faults);
        spec = csv.object("spec");
        // A release may be a number in a ClusterServiceVersion.
        DocumentFields release = spec.get("release");
        identity = identity(
                bundle.packageName(),
                spec.text("version"),
                release.node().isNumber() ? release.node().asText() : release.text());
    }

    /**
     * Renders a bundle, or fails with its first fault.
     *
     * @param source names the bundle in the message
     * @param image where the bundle is published, or empty
     */
    public static ObjectNode render(Bundle bundle, String source, String image) throws BundleException {
        List<String> faults = new ArrayList<>();
        ObjectNode document = render(bundle, image, faults::add);
        if (!faults.isEmpty()) {
            throw new BundleException(source + ": " + faults.getFirst());
        }
        return document;
    }

    /** Renders what it can, and reports each fault with the path of its file in front. */
    static ObjectNode render(Bundle bundle, String image, Consumer<String> faults) {
        return new BundleRenderer(bundle, faults).document(image);
    }

    static DocumentFields fieldsOf(Manifest manifest, Consumer<String> faults) {
        return DocumentFields.of(manifest.object(), problem -> faults.accept(manifest.path() + ": " + problem));
    }

    private ObjectNode document(String image) {
        DocumentFields name = csv.object("metadata").get("name");
        if (name.text().isEmpty()) {
            name.report("is missing");
        }
        BundleApis apis = BundleApis.of(bundle, spec, faults);
        apis.provided().forEach(api -> addApi("olm.gvk", api));
        apis.required().forEach(api -> addApi("olm.gvk.required", api));
        properties.add("olm.package", identity);
        bundle.properties()
                .forEach(declared -> addProperty(declared.type(), valueOf(declared, faults), properties::addDeclared));
        annotatedProperties()
                .forEach(property -> addProperty(property.text("type"), property.get("value"), properties::add));
        bundle.dependencies().forEach(declared -> addDependency(declared.type(), valueOf(declared, faults)));
        addManifests();

        ObjectNode document = NODES.objectNode()
                .put("schema", "olm.bundle")
                .put("name", name.text())
                .put("package", bundle.packageName())
                .put("image", image);
        document.set("properties", properties.toArray());
        List<ObjectNode> related = relatedImages(image);
        if (!related.isEmpty()) {
            document.putArray("relatedImages").addAll(related);
        }
        return document;
    }

    private void addManifests() {
        for (Manifest manifest : bundle.manifests()) {
            if (!properties.addManifest(manifest.object())) {
                faults.accept(manifest.path() + ": takes the manifests past the limit of "
                        + (PropertySet.MAX_MANIFEST_BYTES >> 20) + " MiB of JSON");
                return;
            }
        }
    }

    private void addProperty(String type, DocumentFields value, BiConsumer<String, JsonNode> others) {
        switch (type) {
            case "olm.gvk" -> addApi(type, BundleApis.named(value.object()));
            case "olm.package" -> {
                if (!identity(value.text("packageName"), value.text("version"), value.text("release"))
                        .equals(identity)) {
                    value.report("contradicts the bundle's own package and version, " + identity);
                }
            }
            default -> others.accept(type, value.node());
        }
    }

    private void addDependency(String type, DocumentFields value) {
        switch (type) {
            case "olm.gvk" -> addApi("olm.gvk.required", BundleApis.named(requiring(value, "version", "kind")));
            case "olm.package" ->
                properties.add(
                        "olm.package.required",
                        NODES.objectNode()
                                .put(
                                        "packageName",
                                        requiring(value, "packageName", "version")
                                                .text("packageName"))
                                .put("versionRange", value.text("version")));
            // Left as olm.label, it would say that the bundle has the label.
            case "olm.label" -> addProperty("olm.label.required", requiring(value, "label"), properties::addDeclared);
            default -> addProperty(type, value, properties::addDeclared);
        }
    }

    private static DocumentFields requiring(DocumentFields value, String... keys) {
        Stream.of(keys)
                .filter(key -> value.object().text(key).isEmpty())
                .forEach(key -> value.get(key).report("is missing"));
        return value;
    }

    private void addApi(String type, GroupVersionKind api) {
        properties.add(
                type,
                NODES.objectNode()
                        .put("group", api.group())
                        .put("kind", api.kind())
                        .put("version", api.version()));
    }

    static DocumentFields valueOf(BundleDeclaration declared, Consumer<String> faults) {
        ObjectNode named = NODES.objectNode().set(declared.type(), declared.value());
        return DocumentFields.of(named, problem -> faults.accept(declared.path() + ": " + problem))
                .get(declared.type());
    }

    private List<DocumentFields> annotatedProperties() {
        DocumentFields annotation = csv.get("metadata").object("annotations").get("olm.properties");
        if (annotation.text().isBlank()) {
            return List.of();
        }
        try {
            List<DocumentFields> items = DocumentFields.of(Documents.readOne(annotation.text(), ""), annotation::report)
                    .items();
            if (items.stream()
                    .allMatch(item -> !item.text("type").isEmpty()
                            && !item.get("value").node().isMissingNode())) {
                return items;
            }
            annotation.report("has an item without a \"type\" or a \"value\"");
        } catch (DocumentException e) {
            annotation.report("is not a JSON list: " + e.problem());
        }
        return List.of();
    }

    private List<ObjectNode> relatedImages(String bundleImage) {
        List<ObjectNode> related = new ArrayList<>();
        Set<String> listed = new HashSet<>(Set.of(""));
        for (DocumentFields declared : spec.objects("relatedImages")) {
            related.add(NODES.objectNode().put("name", declared.text("name")).put("image", declared.text("image")));
            listed.add(declared.text("image"));
        }
        List<String> implied = new ArrayList<>(List.of(bundleImage));
        for (DocumentFields deployment : spec.object("install").object("spec").objects("deployments")) {
            DocumentFields pod = deployment.object("spec").object("template").object("spec");
            pod.objects("containers").forEach(container -> implied.add(container.text("image")));
            pod.objects("initContainers").forEach(container -> implied.add(container.text("image")));
        }
        for (String image : implied) {
            if (listed.add(image)) {
                related.add(NODES.objectNode().put("name", "").put("image", image));
            }
        }
        related.sort(Comparator.comparing(image -> image.path("image").asText()));
        return related;
    }

    private static ObjectNode identity(String packageName, String version, String release) {
        ObjectNode identity = NODES.objectNode().put("packageName", packageName).put("version", version);
        return release.isEmpty() ? identity : identity.put("release", release);
    }
}
