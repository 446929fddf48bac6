package io.olm4j.testing;

import static io.olm4j.json.JsonTrees.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.document.Documents;
import io.olm4j.grpc.Bundle;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One version of an operator that a test makes up: as a catalog's reply, in a catalog's file or as a bundle's folder. */
public final class MadeUpBundle {
    private static final String DEPLOYMENT = "/spec/install/spec/deployments/0/spec";

    private final String packageName;
    private final String version;
    private final ObjectNode csv;
    private final ObjectNode entry;
    private final List<ObjectNode> properties = new ArrayList<>();
    private final List<ObjectNode> manifests = new ArrayList<>();
    private String channel = "stable";
    private String image = "";

    private MadeUpBundle(String packageName, String version) {
        this.packageName = packageName;
        this.version = version;
        csv = csv(nameOf(version), version);
        entry = object("name", nameOf(version));
    }

    /** {@code PACKAGE.vVERSION} in the channel {@code stable}, with nothing but its {@link #csv(String, String)}. */
    public static MadeUpBundle bundle(String packageName, String version) {
        return new MadeUpBundle(packageName, version);
    }

    /** A ClusterServiceVersion without a Deployment, whose account {@code operator} may read ConfigMaps. */
    public static ObjectNode csv(String name, String version) {
        return Kind.CSV.blank(new Key("", name)).set("spec", yaml("""
                displayName: "%s"
                version: "%s"
                install:
                  strategy: deployment
                  spec:
                    deployments: []
                    permissions:
                    - {serviceAccountName: operator, rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]}
                installModes:
                - {type: OwnNamespace, supported: true}
                - {type: MultiNamespace, supported: true}
                - {type: AllNamespaces, supported: true}
                """, name, version));
    }

    public static ObjectNode deploymentSpec(String app) {
        return yaml("""
                selector: {matchLabels: {app: "%1$s"}}
                template: {metadata: {labels: {app: "%1$s"}}, spec: {containers: [{name: main, image: none}]}}
                """, app);
    }

    /** The text is a format only if there are values. */
    public static ObjectNode yaml(String text, Object... values) {
        return (ObjectNode)
                Documents.readOne("---\n" + (values.length == 0 ? text : text.formatted(values)), "the test");
    }

    public String packageName() {
        return packageName;
    }

    public String version() {
        return version;
    }

    public MadeUpBundle replaces(String older) {
        entry.put("replaces", nameOf(older));
        return this;
    }

    public MadeUpBundle skips(String older) {
        entry.withArray("skips").add(nameOf(older));
        return this;
    }

    public MadeUpBundle in(String newChannel) {
        channel = newChannel;
        return this;
    }

    public MadeUpBundle needs(String other) {
        properties.add(property("olm.package.required", object("packageName", other, "versionRange", ">=1.0.0")));
        return this;
    }

    /** Has the catalog name this image, in place of holding the manifests. */
    public MadeUpBundle pulledFrom(String reference) {
        image = reference;
        return this;
    }

    public MadeUpBundle ships(ObjectNode manifest) {
        manifests.add(manifest);
        return this;
    }

    public MadeUpBundle ships(String manifest) {
        return ships(yaml(manifest));
    }

    public MadeUpBundle ships(Kind kind, String name, String fields, Object... values) {
        ObjectNode manifest = kind.blank(new Key("", "")).setAll(yaml(fields, values));
        JsonTrees.metadata(manifest).put("name", name);
        return ships(manifest);
    }

    /** Sets fields of the object at a JSON pointer of its ClusterServiceVersion. */
    public MadeUpBundle with(String pointer, String fields) {
        csv.withObject(pointer).setAll(yaml(fields));
        return this;
    }

    public MadeUpBundle withDeployment(String name) {
        csv.withArray("/spec/install/spec/deployments").add(object("name", name, "spec", deploymentSpec(name)));
        return this;
    }

    /** Its first Deployment then fails after ten seconds. */
    public MadeUpBundle withMissingImage() {
        ObjectNode container = csv.withObject(DEPLOYMENT + "/template/spec/containers/0");
        container.put("image", container.path("image").asText().replaceFirst("[^/]*$", "missing:latest"));
        return with(DEPLOYMENT, "progressDeadlineSeconds: 10");
    }

    /** As if its author had taken the ClusterServiceVersion from a cluster. */
    public MadeUpBundle exportedFrom(String namespace) {
        return with(
                "/metadata/annotations",
                "{olm.operatorGroup: group, olm.operatorNamespace: %1$s, olm.targetNamespaces: %1$s}"
                        .formatted(namespace));
    }

    /** Its account may read these in place of ConfigMaps. */
    public MadeUpBundle reading(String resource) {
        return with("/spec/install/spec/permissions/0/rules/0", "resources: [" + resource + "]");
    }

    /** Ships and owns the CRD {@code items.PACKAGE.e2e.olm4j.io}, stored in the first of these versions. */
    public MadeUpBundle withItems(String... versions) {
        return withCrd("{type: object}", versions);
    }

    /** The same in version v1, whose spec has these text fields. */
    public MadeUpBundle withItemFields(String... fields) {
        String schemas =
                Stream.of(fields).map(field -> field + ": {type: string}").collect(Collectors.joining(", "));
        return withCrd("{type: object, properties: {spec: {type: object, properties: {" + schemas + "}}}}", "v1");
    }

    /** Owns the version v1beta1 of its CRD, which that defines and no longer serves. */
    public MadeUpBundle withRetiredVersion() {
        withItems("v1", "v1beta1").owning("v1beta1");
        manifests.getLast().withObject("/spec/versions/1").put("served", false);
        return this;
    }

    /** As a catalog's server sends it. */
    public Bundle asReply() {
        Bundle.Builder reply = Bundle.newBuilder()
                .setPackageName(packageName)
                .setChannelName(channel)
                .setCsvName(nameOf(version))
                .setVersion(version)
                .setReplaces(entry.path("replaces").asText())
                .addAllSkips(JsonTrees.texts(entry.path("skips")))
                .setBundlePath(image)
                .setCsvJson(csv.toString())
                .addAllObject(objects().toList());
        for (ObjectNode property : properties) {
            reply.addPropertiesBuilder()
                    .setType(property.path("type").asText())
                    .setValue(property.path("value").toString());
        }
        return reply.build();
    }

    /** Writes them as a file-based catalog, whose default channels are {@code stable}. */
    public static void writeCatalog(Path folder, MadeUpBundle... bundles) throws IOException {
        List<ObjectNode> documents = new ArrayList<>();
        Map<String, List<MadeUpBundle>> packages =
                Stream.of(bundles).collect(Collectors.groupingBy(MadeUpBundle::packageName));
        packages.forEach((name, ofPackage) -> {
            documents.add(object("schema", "olm.package", "name", name, "defaultChannel", "stable"));
            ofPackage.stream()
                    .collect(Collectors.groupingBy(
                            bundle -> bundle.channel, Collectors.mapping(bundle -> bundle.entry, Collectors.toList())))
                    .forEach((channel, entries) -> documents.add(
                            object("schema", "olm.channel", "package", name, "name", channel, "entries", entries)));
            ofPackage.forEach(bundle -> documents.add(bundle.asDocument()));
        });
        Files.write(
                Files.createDirectories(folder).resolve("catalog.json"),
                documents.stream().map(ObjectNode::toString).toList());
    }

    /** Writes it as a bundle's folder. Its edges are left to whoever makes the catalog. */
    public void writeBundle(Path folder) throws IOException {
        Path metadata = Files.createDirectories(folder.resolve("metadata"));
        Files.writeString(metadata.resolve("properties.yaml"), "properties: " + properties);
        Files.writeString(metadata.resolve("annotations.yaml"), """
                annotations:
                  operators.operatorframework.io.bundle.mediatype.v1: registry+v1
                  operators.operatorframework.io.bundle.package.v1: %s
                  operators.operatorframework.io.bundle.channels.v1: stable
                """.formatted(packageName));
        Path files = Files.createDirectory(folder.resolve("manifests"));
        Files.writeString(files.resolve("csv.json"), csv.toString());
        for (int i = 0; i < manifests.size(); i++) {
            Files.writeString(files.resolve(i + ".json"), manifests.get(i).toString());
        }
    }

    private MadeUpBundle withCrd(String schema, String... versions) {
        String served = Stream.of(versions)
                .map(name -> "{name: %s, served: true, storage: %s, schema: {openAPIV3Schema: %s}}"
                        .formatted(name, name.equals(versions[0]), schema))
                .collect(Collectors.joining(", "));
        return owning(versions[0]).ships(yaml("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: items.%1$s.e2e.olm4j.io}
                spec: {group: %1$s.e2e.olm4j.io, scope: Namespaced, names: {kind: Item, plural: items}, versions: [%2$s]}
                """, packageName, served));
    }

    private MadeUpBundle owning(String itemVersion) {
        csv.withArray("/spec/customresourcedefinitions/owned")
                .add(yaml("{name: items.%s.e2e.olm4j.io, version: %s, kind: Item}", packageName, itemVersion));
        return this;
    }

    private ObjectNode asDocument() {
        List<ObjectNode> all = new ArrayList<>();
        all.add(property("olm.package", object("packageName", packageName, "version", version)));
        all.addAll(properties);
        objects()
                .filter(_ -> image.isEmpty())
                .map(json -> Base64.getEncoder().encodeToString(json.getBytes(UTF_8)))
                .forEach(data -> all.add(property("olm.bundle.object", object("data", data))));
        return object(
                "schema",
                "olm.bundle",
                "package",
                packageName,
                "name",
                nameOf(version),
                "image",
                image,
                "properties",
                all);
    }

    private Stream<String> objects() {
        return Stream.concat(Stream.of(csv), manifests.stream()).map(ObjectNode::toString);
    }

    private String nameOf(String someVersion) {
        return packageName + ".v" + someVersion;
    }

    private static ObjectNode property(String type, ObjectNode value) {
        return object("type", type, "value", value);
    }
}
