package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.REGISTRY;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Census;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.Records;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Helm takes over what the first release's {@code deploy} has installed. */
@Tag("long")
class HelmAdoptionTest {
    @Test
    void operatorsKeepRunningAndGetTheirRecords(@TempDir Path folder) {
        assumeRealPods();
        Dist.runFrom(Dist.previous(), "deploy").successfulOutput();
        Administrator admin = new Administrator().addGroup("group");
        IdleOperators.pushCatalog(folder, admin.tenant().image("catalog"), IdleOperators.release("app", "1.0.0"));
        Administrator.addCatalog("olm", "main", admin.tenant().image("catalog"), 0);
        admin.subscribe("olm/main", "app", "Automatic", "");
        admin.tenant().awaitSucceeded("app", "1.0.0");
        Set<String> pods = Census.pods();
        Dist.run("push").successfulOutput();

        List<Object> command = new ArrayList<>(List.of(
                "install",
                "olm4j",
                Dist.CHART,
                "-n",
                "olm",
                "--take-ownership",
                "--set",
                "defaultCatalog.enabled=false,insecureRegistries={" + REGISTRY + "},registry=" + REGISTRY));
        if (!Dist.helm("version", "--short").successfulOutput().startsWith("v3")) {
            command.add("--force-conflicts");
        }
        Dist.helm(command.toArray()).successfulOutput();

        Dist.awaitReady("olm");
        Records.awaitFor(admin.tenant().operators());
        assertThat(Census.pods()).hasSize(1).isEqualTo(pods);
        eventually(() -> assertThat(admin.tenant().names("packagemanifests")).contains("app"));
    }
}
