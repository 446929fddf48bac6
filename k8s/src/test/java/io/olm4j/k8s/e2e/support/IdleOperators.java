package io.olm4j.k8s.e2e.support;

import io.olm4j.testing.MadeUpBundle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/** Made-up operators whose pods only idle, and their way into the cluster's image registry. */
public final class IdleOperators {
    private IdleOperators() {}

    public static MadeUpBundle release(String packageName, String version) {
        return MadeUpBundle.bundle(packageName, version).with("/spec", """
                displayName: %1$s
                installModes: [{type: OwnNamespace, supported: true}, {type: AllNamespaces, supported: true}]
                install:
                  strategy: deployment
                  spec:
                    permissions:
                      - {serviceAccountName: %1$s, rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]}
                    clusterPermissions:
                      - {serviceAccountName: %1$s, rules: [{apiGroups: [""], resources: [nodes], verbs: [get]}]}
                    deployments:
                      - name: %1$s
                        spec:
                          progressDeadlineSeconds: 600
                          selector: {matchLabels: {app: %1$s}}
                          template:
                            metadata: {labels: {app: %1$s}}
                            spec:
                              serviceAccountName: %1$s
                              terminationGracePeriodSeconds: 0
                              containers: [{name: idle, image: "%2$s/pause:latest"}]
                """.formatted(packageName, Cluster.REGISTRY));
    }

    /** Writes a catalog to {@code configs} in the folder, and pushes that. */
    public static void pushCatalog(Path folder, String image, MadeUpBundle... releases) {
        try {
            MadeUpBundle.writeCatalog(folder.resolve("configs"), releases);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Cluster.script(Map.of(), "push-folder", folder, image);
    }

    /** Returns the bundle's image. */
    public static String pushBundle(MadeUpBundle release, Path scratch) {
        return pushBundle(release, scratch, Cluster.REGISTRY);
    }

    public static String pushBundle(MadeUpBundle release, Path scratch, String registry) {
        Path folder = scratch.resolve(release.packageName() + "-" + release.version());
        try {
            release.writeBundle(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String image = registry + "/releases/" + release.packageName() + ":" + release.version();
        Cluster.script(Map.of(), "push-folder", folder, image);
        return image;
    }
}
