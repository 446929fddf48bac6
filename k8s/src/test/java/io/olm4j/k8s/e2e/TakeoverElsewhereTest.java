package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.Original;
import io.olm4j.k8s.e2e.support.Records;
import io.olm4j.k8s.e2e.support.Tenant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** This class has an empty cluster to itself, and installs the original OLM there outside the namespace {@code olm}. */
@Tag("long")
class TakeoverElsewhereTest {
    private static final Tenant HOME = new Tenant("lifecycle");

    @Test
    void checksTheImagesFirstAndKeepsEditsByHand(@TempDir Path folder) throws IOException {
        assumeRealPods();
        Original.prepare(folder).movedTo(HOME.namespace()).install();
        Tenant tenant = Tenant.restricted();
        Cluster.script(Map.of(), "push-sample", tenant.image("catalog"), "1.0.0");
        Administrator.addCatalog(tenant.namespace(), "catalog", tenant.image("catalog"), 0);
        tenant.addGroupForAllNamespaces();
        tenant.subscribe("greeter");
        tenant.awaitSucceeded("greeter", "1.0.0");
        // The original undoes an edit if it happens to see the rollout as an outage.
        HOME.kubectl("scale", "deployment/olm-operator", "--replicas=0");
        eventually(() -> assertThat(HOME.kubectl("get", "pods", "-l", "app=olm-operator", "-o", "name"))
                .isEmpty());
        tenant.kubectl("set", "image", "deployment/greeter", "*=mended.test/olm4j/greeter:1");
        tenant.kubectl("rollout", "status", "deployment/greeter", "--timeout=240s");
        String edited = tenant.get("deployment/greeter", "{.spec}");
        String controller = HOME.get("deployment/olm-operator", "{.metadata.uid}");

        String unreachable =
                Dist.startRegistry(5001, "REGISTRY_STORAGE_FILESYSTEM_ROOTDIRECTORY=" + folder.resolve("registry"));
        assertThat(Dist.run("deploy", "REGISTRY=" + unreachable).output()).contains("cannot start the new images");
        assertThat(HOME.get("deployment/olm-operator", "{.metadata.uid}")).isEqualTo(controller);

        Dist.run("deploy").successfulOutput();

        Records.awaitFor(tenant.operators());
        eventually(() -> assertThat(tenant.get("deployment/greeter", "{.metadata.labels}"))
                .contains("olm4j.io/accepted-spec-hash"));
        assertThat(tenant.get("deployment/greeter", "{.spec}"))
                .isEqualTo(edited)
                .contains("mended.test");
        assertThat(HOME.get("deployment/packageserver", "{..command}")).contains("/bin/packageserver");
        assertThat(CLIENT.namespaces().withName("olm").get()).isNull();
    }
}
