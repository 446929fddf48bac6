package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.REGISTRY;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Cosign;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.Plugin;
import io.olm4j.testing.Command;
import io.olm4j.testing.ImageRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A signed package and its dependency travel in a tar, and are installed once their registry has gone. */
@Isolated
class AirGapTest {
    @TempDir
    Path folder;

    @Test
    void aMirroredPackageIsInstalledWithoutItsSource() throws IOException {
        Cluster.assumeRealPods();
        Cosign cosign = Cosign.withNewKey(folder);
        Path tar = folder.resolve("mirror.tar");
        try (Administrator admin = new Administrator()) {
            Plugin plugin = new Plugin(admin.namespace());
            String origin;
            try (ImageRegistry source = ImageRegistry.start(Files.createDirectory(folder.resolve("source")))) {
                origin = source.host();
                publish(origin, cosign);
                plugin.succeeds("mirror " + origin + "/catalog:1 --package vessel --use-http --yes --to " + tar);
            }

            Path manifests = plugin.writes(
                    "mirror %s --to %s/%s --name gap --use-http --yes".formatted(tar, REGISTRY, admin.namespace()),
                    folder.resolve("mirror.yaml"));
            kubectl("apply", "-f", manifests).successfulOutput();
            try {
                admin.tenant()
                        .patch(
                                "installpolicy/gap",
                                "{'spec': {'verify': [{'images': '%s/releases', 'publicKey': %s}]}}"
                                        .formatted(origin, cosign.publicKey()));
                plugin.awaitPackages("vessel", "harbour");
                plugin.succeeds("install vessel --yes");

                eventually(() -> assertThat(plugin.succeeds("list")).containsPattern("harbour +1.0.0 +- +True"));
                assertThat(admin.tenant().get("deployment/vessel", "{..containers[0].image}"))
                        .startsWith(REGISTRY + "/" + admin.namespace() + "/127.0.0.1-");
                assertThat(plugin.succeeds("show vessel --use-http"))
                        .contains("cluster-wide: nodes: get", "with package: harbour");
            } finally {
                kubectl("delete", "-f", manifests).successfulOutput();
            }
        }
    }

    private void publish(String registry, Cosign cosign) {
        String image = registry + "/operator:1";
        Command.run(
                        Dist.FOLDER.resolve("bin/registry"),
                        "push",
                        "--use-http",
                        Dist.FOLDER.resolve("images/registry"),
                        image)
                .successfulOutput();
        String container = "{image: '%s', command: [/bin/sleep, '3600']}".formatted(image);
        String pointer = "/spec/install/spec/deployments/0/spec/template/spec/containers/0";
        String vessel = IdleOperators.pushBundle(
                release("vessel", "1.0.0").needs("harbour").with(pointer, container), folder, registry);
        String harbour =
                IdleOperators.pushBundle(release("harbour", "1.0.0").with(pointer, container), folder, registry);
        cosign.sign(vessel, Cosign.Format.SIG_TAG);
        cosign.sign(harbour, Cosign.Format.SIGSTORE_BUNDLE);
        Cluster.script(Map.of(), "push-catalog", registry + "/catalog:1", vessel, harbour);
    }
}
