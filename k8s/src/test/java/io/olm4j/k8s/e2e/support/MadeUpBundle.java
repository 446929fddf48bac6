package io.olm4j.k8s.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Documents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One version of an operator whose pod only idles, for a catalog that holds the manifests itself. */
public final class MadeUpBundle {

    private final String packageName;
    private final String version;
    private final List<String> edges = new ArrayList<>();
    private final List<String> properties = new ArrayList<>();
    private final List<String> manifests = new ArrayList<>();
    private final List<Consumer<ObjectNode>> edits = new ArrayList<>();
    private String owned = "";
    private String channel = "stable";
    private String annotations = "";
    private String image = "pause";
    private String readable = "configmaps";
    private String bundleImage = "";

    private MadeUpBundle(String packageName, String version) {
        this.packageName = packageName;
        this.version = version;
    }

    public static MadeUpBundle release(String packageName, String version) {
        return new MadeUpBundle(packageName, version);
    }

    public MadeUpBundle replaces(String older) {
        edges.add("replaces: " + packageName + ".v" + older);
        return this;
    }

    public MadeUpBundle skips(String older) {
        edges.add("skips: [" + packageName + ".v" + older + "]");
        return this;
    }

    public MadeUpBundle in(String newChannel) {
        channel = newChannel;
        return this;
    }

    /** As if its author had taken the ClusterServiceVersion from a cluster. */
    public MadeUpBundle exportedFrom(String namespace) {
        annotations = "olm.operatorGroup: group, olm.operatorNamespace: %1$s, olm.targetNamespaces: %1$s"
                .formatted(namespace);
        return this;
    }

    public MadeUpBundle needs(String other) {
        properties.add(
                "{type: olm.package.required, value: {packageName: %s, versionRange: '>=1.0.0'}}".formatted(other));
        return this;
    }

    public MadeUpBundle withMissingImage() {
        image = "missing";
        return this;
    }

    public MadeUpBundle reading(String resource) {
        readable = resource;
        return this;
    }

    /** Ships and owns the CRD {@code items.PACKAGE.e2e.olm4j.io}, stored in the first of these versions. */
    public MadeUpBundle withItems(String... versions) {
        return withCrd("{type: object}", versions);
    }

    /** The same in version v1, whose spec has these text fields. */
    public MadeUpBundle withItemFields(String... fields) {
        String properties =
                Stream.of(fields).map(field -> field + ": {type: string}").collect(Collectors.joining(", "));
        return withCrd("{type: object, properties: {spec: {type: object, properties: {" + properties + "}}}}", "v1");
    }

    private MadeUpBundle withCrd(String schema, String... versions) {
        String served = Stream.of(versions)
                .map(name -> "{name: %s, served: true, storage: %s, schema: {openAPIV3Schema: %s}}"
                        .formatted(name, name.equals(versions[0]), schema))
                .collect(Collectors.joining(", "));
        owned = "{name: items.%s.e2e.olm4j.io, version: %s, kind: Item}".formatted(packageName, versions[0]);
        return shipping("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: items.%1$s.e2e.olm4j.io}
                spec: {group: %1$s.e2e.olm4j.io, scope: Namespaced, names: {kind: Item, plural: items}, versions: [%2$s]}
                """.formatted(packageName, served));
    }

    /** Owns the version v1beta1 of its CRD, which that defines and no longer serves. */
    public MadeUpBundle withRetiredVersion() {
        withItems("v1", "v1beta1");
        manifests.replaceAll(manifest -> manifest.replace("v1beta1, served: true", "v1beta1, served: false"));
        owned += ", " + owned.replace("version: v1", "version: v1beta1");
        return this;
    }

    /** Sets fields of the object at a JSON pointer of its ClusterServiceVersion. */
    public MadeUpBundle with(String pointer, String fields) {
        edits.add(csv -> csv.withObject(pointer).setAll(yaml(fields)));
        return this;
    }

    /** Has the catalog name this image, in place of holding the manifests. */
    public MadeUpBundle pulledFrom(String reference) {
        bundleImage = reference;
        return this;
    }

    public MadeUpBundle shipping(String manifest) {
        manifests.add(manifest);
        return this;
    }

    /** Writes a catalog whose default channel is {@code stable} to {@code configs} in the folder, and pushes it. */
    public static void publish(Path folder, String catalogImage, MadeUpBundle... releases) {
        List<String> documents = new ArrayList<>();
        Stream.of(releases)
                .collect(Collectors.groupingBy(release -> release.packageName))
                .forEach((name, ofPackage) -> {
                    documents.add("{schema: olm.package, name: %s, defaultChannel: stable}".formatted(name));
                    ofPackage.stream()
                            .collect(Collectors.groupingBy(
                                    release -> release.channel,
                                    Collectors.mapping(MadeUpBundle::entry, Collectors.joining(", "))))
                            .forEach((channel, entries) ->
                                    documents.add("{schema: olm.channel, package: %s, name: %s, entries: [%s]}"
                                            .formatted(name, channel, entries)));
                    ofPackage.forEach(release -> documents.add(release.bundle()));
                });
        try {
            Files.write(
                    Files.createDirectories(folder.resolve("configs")).resolve("catalog.json"),
                    documents.stream().map(MadeUpBundle::asJson).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Cluster.script(Map.of(), "push-folder", folder, catalogImage);
    }

    /** Pushes it as a bundle image instead, and returns that. Its edges are left to whoever makes the catalog. */
    public String pushAsBundle(Path scratch) {
        return pushAsBundle(scratch, Cluster.REGISTRY);
    }

    public String pushAsBundle(Path scratch, String registry) {
        Path folder = scratch.resolve(packageName + "-" + version);
        try {
            Path metadata = Files.createDirectories(folder.resolve("metadata"));
            Files.writeString(metadata.resolve("properties.yaml"), "properties: " + properties);
            Files.writeString(metadata.resolve("annotations.yaml"), """
                    annotations:
                      operators.operatorframework.io.bundle.mediatype.v1: registry+v1
                      operators.operatorframework.io.bundle.package.v1: %s
                      operators.operatorframework.io.bundle.channels.v1: stable
                    """.formatted(packageName));
            Path files = Files.createDirectory(folder.resolve("manifests"));
            Files.writeString(files.resolve("csv.json"), csv());
            for (int i = 0; i < manifests.size(); i++) {
                Files.writeString(files.resolve(i + ".json"), asJson(manifests.get(i)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String image = registry + "/releases/" + packageName + ":" + version;
        Cluster.script(Map.of(), "push-folder", folder, image);
        return image;
    }

    private String entry() {
        return Stream.concat(Stream.of("name: " + packageName + ".v" + version), edges.stream())
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private String bundle() {
        Stream<String> objects = Stream.concat(Stream.of(csv()), manifests.stream())
                .filter(_ -> bundleImage.isEmpty())
                .map(yaml -> Base64.getEncoder().encodeToString(asJson(yaml).getBytes(UTF_8)))
                .map(data -> "{type: olm.bundle.object, value: {data: '" + data + "'}}");
        return """
                schema: olm.bundle
                package: %1$s
                name: %1$s.v%2$s
                image: "%4$s"
                properties: [{type: olm.package, value: {packageName: %1$s, version: %2$s}}, %3$s]
                """.formatted(
                        packageName,
                        version,
                        Stream.concat(properties.stream(), objects).collect(Collectors.joining(", ")),
                        bundleImage);
    }

    private String csv() {
        ObjectNode csv = yaml(plainCsv());
        edits.forEach(edit -> edit.accept(csv));
        return csv.toString();
    }

    private String plainCsv() {
        return """
                apiVersion: operators.coreos.com/v1alpha1
                kind: ClusterServiceVersion
                metadata: {name: %1$s.v%2$s, annotations: {%7$s}}
                spec:
                  displayName: %1$s
                  version: %2$s
                  installModes: [{type: OwnNamespace, supported: true}, {type: AllNamespaces, supported: true}]
                  customresourcedefinitions: {owned: [%3$s]}
                  install:
                    strategy: deployment
                    spec:
                      permissions:
                        - {serviceAccountName: %1$s, rules: [{apiGroups: [""], resources: [%4$s], verbs: [get]}]}
                      clusterPermissions:
                        - {serviceAccountName: %1$s, rules: [{apiGroups: [""], resources: [nodes], verbs: [get]}]}
                      deployments:
                        - name: %1$s
                          spec:
                            progressDeadlineSeconds: %6$d
                            selector: {matchLabels: {app: %1$s}}
                            template:
                              metadata: {labels: {app: %1$s}}
                              spec:
                                serviceAccountName: %1$s
                                terminationGracePeriodSeconds: 0
                                containers: [{name: idle, image: "%5$s"}]
                """.formatted(
                        packageName,
                        version,
                        owned,
                        readable,
                        Cluster.REGISTRY + "/" + image + ":latest",
                        image.equals("pause") ? 600 : 10,
                        annotations);
    }

    private static String asJson(String yaml) {
        return yaml(yaml).toString();
    }

    private static ObjectNode yaml(String text) {
        return (ObjectNode) Documents.readOne("---\n" + text, "the test");
    }
}
