package io.olm4j.registry.configmap;

import static io.olm4j.document.Printable.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.document.CanonicalJson;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import io.olm4j.registry.fbc.BundleFields;
import io.olm4j.registry.fbc.CatalogBundle;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.ChannelEntry;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.fbc.DocumentLocation;
import io.olm4j.registry.fbc.ManifestStore;
import io.olm4j.registry.fbc.StoredBytes;
import io.olm4j.registry.fbc.StoredManifests;
import io.olm4j.version.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Makes a bundle of a CSV and the CRDs that it owns. Manifests pass through whole, whatever their API version. */
final class ConfigMapBundles {

    private record Definition(List<StoredBytes> text, List<GroupVersionKind> apis) {}

    private record Property(String type, JsonNode value) {}

    private final ManifestStore store;
    private final Map<GroupVersionKind, Definition> definitions = new HashMap<>();
    private final Map<String, Document> csvs = new HashMap<>();

    ConfigMapBundles(List<Document> crdList, List<Document> csvList, ManifestStore store) {
        this.store = store;
        crdList.forEach(this::addDefinition);
        for (Document csv : csvList) {
            String name = DocumentFields.of(csv.content()).get("metadata").text("name");
            if (name.isEmpty() || csvs.put(name, csv) != null) {
                throw new DocumentException(
                        csv.source(), 0, "metadata.name must be set and unique, but is " + quote(name));
            }
        }
    }

    Optional<ChannelEntry> entry(String name) {
        return Optional.ofNullable(csvs.get(name)).map(document -> {
            DocumentFields csv = DocumentFields.of(document.content());
            DocumentFields spec = csv.get("spec");
            return new ChannelEntry(
                    name,
                    spec.text("replaces"),
                    spec.texts("skips"),
                    annotation(csv, "olm.skipRange").text());
        });
    }

    CatalogBundle bundle(String packageName, String name, Consumer<CatalogFault> faults) {
        Document document = Objects.requireNonNull(csvs.get(name));
        DocumentLocation location = new DocumentLocation(document.source(), 0);
        DocumentFields csv = DocumentFields.of(
                document.content(),
                rule -> faults.accept(new CatalogFault(location, packageName, "CSV " + quote(name) + ": " + rule)));
        DocumentFields spec = csv.object("spec");
        spec.text("replaces");
        spec.texts("skips");
        Version version = version(spec.get("version"));

        Set<Definition> owned = ownedDefinitions(spec.object("customresourcedefinitions"));
        Set<Property> properties = new LinkedHashSet<>();
        owned.forEach(definition -> definition.apis().forEach(api -> properties.add(property("olm.gvk", api))));
        for (DocumentFields service : spec.object("apiservicedefinitions").objects("owned")) {
            properties.add(property("olm.gvk", api(service.text("group"), service)));
        }
        for (DocumentFields crd : spec.get("customresourcedefinitions").objects("required")) {
            properties.add(property("olm.gvk.required", crdApi(crd)));
        }
        for (DocumentFields service : spec.get("apiservicedefinitions").objects("required")) {
            properties.add(property("olm.gvk.required", api(service.text("group"), service)));
        }
        properties.add(new Property(
                "olm.package", object().put("packageName", packageName).put("version", version.toString())));
        properties.addAll(declaredProperties(annotation(csv, "olm.properties")));

        BundleFields fields = new BundleFields(packageName, name, "");
        properties.forEach(property -> fields.addProperty(property.type(), DocumentFields.of(property.value())));
        List<List<StoredBytes>> objects =
                new ArrayList<>(List.of(store(document, "operators.coreos.com/v1alpha1", "ClusterServiceVersion")));
        owned.forEach(definition -> objects.add(definition.text()));
        return fields.build(version, "", new StoredManifests(objects.getFirst(), objects));
    }

    private void addDefinition(Document crd) {
        DocumentFields spec = DocumentFields.of(crd.content()).get("spec");
        List<String> versions = spec.objects("versions").stream()
                .map(version -> version.text("name"))
                .toList();
        List<GroupVersionKind> apis = (versions.isEmpty() ? List.of(spec.text("version")) : versions)
                .stream()
                        .map(version -> new GroupVersionKind(
                                spec.text("group"), version, spec.get("names").text("kind")))
                        .toList();
        String apiVersion = versions.isEmpty() ? "apiextensions.k8s.io/v1beta1" : "apiextensions.k8s.io/v1";
        Definition definition = new Definition(store(crd, apiVersion, "CustomResourceDefinition"), apis);
        for (GroupVersionKind api : apis) {
            if (definitions.put(api, definition) != null) {
                throw new DocumentException(crd.source(), 0, describe(api) + " is defined twice");
            }
        }
    }

    private Set<Definition> ownedDefinitions(DocumentFields crds) {
        Set<Definition> owned = new LinkedHashSet<>();
        for (DocumentFields crd : crds.objects("owned")) {
            Definition definition = definitions.get(crdApi(crd));
            if (definition == null) {
                crd.report("is " + describe(crdApi(crd)) + ", which is not in customResourceDefinitions");
            } else {
                owned.add(definition);
            }
        }
        return owned;
    }

    /** The list that an item is in says what it is, so it may leave out its type. */
    private List<StoredBytes> store(Document item, String apiVersion, String kind) {
        ObjectNode manifest = object().put("apiVersion", apiVersion).put("kind", kind);
        manifest.setAll((ObjectNode) item.content());
        return List.of(store.add(CanonicalJson.ofManifest(manifest).getBytes(UTF_8)));
    }

    private static List<Property> declaredProperties(DocumentFields annotation) {
        try {
            return Documents.read(annotation.text(), "annotation").stream()
                    .flatMap(list -> DocumentFields.of(list.content(), annotation::report).items().stream())
                    .map(item -> new Property(
                            item.object().text("type"), item.get("value").node()))
                    .toList();
        } catch (DocumentException e) {
            annotation.report("is not a JSON list: " + e.problem());
            return List.of();
        }
    }

    private static Version version(DocumentFields field) {
        Optional<Version> version = Version.parseLenient(field.node().asText());
        if (version.isEmpty() && !field.isAbsent()) {
            field.report(quote(field.node().asText()) + " is not a semantic version such as 1.2.3");
        }
        return version.orElse(Version.of(0, 0, 0));
    }

    private static DocumentFields annotation(DocumentFields csv, String name) {
        return csv.get("metadata").get("annotations").get(name);
    }

    private static GroupVersionKind crdApi(DocumentFields description) {
        String name = description.text("name");
        return api(name.substring(name.indexOf('.') + 1), description);
    }

    private static GroupVersionKind api(String group, DocumentFields description) {
        return new GroupVersionKind(group, description.text("version"), description.text("kind"));
    }

    private static Property property(String type, GroupVersionKind api) {
        return new Property(
                type, object().put("group", api.group()).put("kind", api.kind()).put("version", api.version()));
    }

    private static String describe(GroupVersionKind api) {
        return quote(api.group() + "/" + api.version() + " " + api.kind());
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
