package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.PackageServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** This class has a cluster to itself, whose API server lacks the flags of the aggregation layer. */
@Tag("long")
class NoFrontProxyTest {

    @Test
    void theMissingFlagsAreNamedAndTheClusterWorksOn() {
        assumeRealPods();
        PackageServer.assertDiscoveryRecovers();
        eventually(() -> kubectl("-n", "olm", "rollout", "status", "deployment/packageserver", "--timeout=30s")
                .successfulOutput());

        PackageServer.assertDiagnosedAndHarmless("--requestheader-* and --proxy-client-* flags are missing", ": 403");

        assertThat(kubectl("get", "packagemanifests").exitCode()).isNotZero();
    }
}
