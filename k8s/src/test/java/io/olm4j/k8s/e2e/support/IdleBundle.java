package io.olm4j.k8s.e2e.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The folder of a bundle whose operator does nothing and owns no API, so that any number of them may be installed. */
public record IdleBundle(Path folder, String version) {

    public static final String PACKAGE = "idle";

    public static IdleBundle create(Path scratch, String version) throws IOException {
        Path folder = Files.createTempDirectory(scratch, version);
        Files.createDirectory(folder.resolve("manifests"));
        Files.writeString(Files.createDirectory(folder.resolve("metadata")).resolve("annotations.yaml"), """
                annotations:
                  operators.operatorframework.io.bundle.mediatype.v1: registry+v1
                  operators.operatorframework.io.bundle.package.v1: idle
                  operators.operatorframework.io.bundle.channels.v1: stable
                """);
        return new IdleBundle(folder, version).with("csv", """
                apiVersion: operators.coreos.com/v1alpha1
                kind: ClusterServiceVersion
                metadata: {name: idle.v%1$s}
                spec:
                  displayName: Idle
                  version: %1$s
                  installModes: [{type: AllNamespaces, supported: true}]
                  install:
                    strategy: deployment
                    spec:
                      permissions:
                        - serviceAccountName: idle
                          rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]
                      deployments:
                        - name: idle
                          spec:
                            selector: {matchLabels: {app: idle}}
                            template:
                              metadata: {labels: {app: idle}}
                              spec:
                                serviceAccountName: idle
                                terminationGracePeriodSeconds: 0
                                containers: [{name: idle, image: "%2$s/pause:latest"}]
                """.formatted(version, Cluster.REGISTRY));
    }

    /** Adds a manifest. They are installed in the order of their files' names. */
    public IdleBundle with(String file, String yaml) throws IOException {
        Files.writeString(folder.resolve("manifests", file + ".yaml"), yaml);
        return this;
    }

    public IdleBundle withConfigMap(String name, String text) throws IOException {
        return with(name, """
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: %1$s, labels: {shipped: %1$s}}
                data:
                  text: "%2$s"
                """.formatted(name, text));
    }

    /** Returns the image. */
    public String push(Tenant tenant) {
        String image = tenant.image("idle-" + version);
        Cluster.script(Map.of(), "push-folder", folder, image);
        return image;
    }
}
