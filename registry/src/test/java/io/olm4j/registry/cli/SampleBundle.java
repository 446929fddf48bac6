package io.olm4j.registry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.bundle.Bundle;
import io.olm4j.testing.ImageRegistry;
import io.olm4j.testing.TestImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A valid bundle of the package {@code tea} in a folder, for a test to change. */
record SampleBundle(Path folder) {
    static final String CSV = "manifests/csv.yaml";
    static final String ANNOTATIONS = "metadata/annotations.yaml";
    static final String DEPENDENCIES = "metadata/dependencies.yaml";

    static SampleBundle in(Path parent, String version) throws IOException {
        return new SampleBundle(parent.resolve("tea-" + version))
                .write(ANNOTATIONS, """
                        annotations:
                          operators.operatorframework.io.bundle.mediatype.v1: registry+v1
                          operators.operatorframework.io.bundle.package.v1: tea
                          operators.operatorframework.io.bundle.channels.v1: stable
                        """)
                .write("manifests/crd.yaml", """
                        apiVersion: apiextensions.k8s.io/v1
                        kind: CustomResourceDefinition
                        metadata: {name: pots.example.com}
                        spec:
                          group: example.com
                          names: {kind: Pot, plural: pots}
                          versions: [{name: v2}, {name: v1, served: false}]
                        """)
                .write(CSV, """
                        apiVersion: operators.coreos.com/v1alpha1
                        kind: ClusterServiceVersion
                        metadata:
                          name: tea.v%1$s
                          annotations:
                            note: <hot> & sweet
                        spec:
                          version: %1$s
                          displayName: Tea
                          installModes: [{type: AllNamespaces, supported: true}]
                          customresourcedefinitions:
                            owned: [{name: pots.example.com, kind: Pot, version: v2}]
                            required: [{name: taps.water.example.com, kind: Tap, version: v1}]
                          relatedImages: [{name: leaves, image: example.com/leaves:1}]
                          install:
                            strategy: deployment
                            spec:
                              deployments:
                              - name: tea
                                spec:
                                  template:
                                    spec:
                                      initContainers: [{name: boil, image: example.com/boil:1}]
                                      containers: [{name: brew, image: example.com/leaves:1}]
                        """.formatted(version));
    }

    SampleBundle write(String path, String content) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), content);
        return this;
    }

    SampleBundle replace(String path, String old, String replacement) throws IOException {
        String content = Files.readString(folder.resolve(path));
        assertThat(content).contains(old);
        return write(path, content.replace(old, replacement));
    }

    SampleBundle withSpec(String field) throws IOException {
        return replace(CSV, "  displayName:", "  " + field + "\n  displayName:");
    }

    SampleBundle inChannels(String channels, String defaultChannel) throws IOException {
        return replace(ANNOTATIONS, "stable", channels + "\n  " + Bundle.DEFAULT_CHANNEL + ": " + defaultChannel);
    }

    String pushTo(ImageRegistry registry, String tag) throws IOException {
        return registry.push("tea-bundle", tag, TestImage.ofBundle(folder, "tea"));
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
