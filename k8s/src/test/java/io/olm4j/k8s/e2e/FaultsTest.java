package io.olm4j.k8s.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.AuditLog;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Fault;
import io.olm4j.k8s.e2e.support.FaultRun;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of fault, with two replicas of each controller, and the audit log as a witness. */
@Tag("long")
class FaultsTest {

    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int FAULTS = Integer.getInteger("faults.count", 100);

    @Test
    void afterEachFaultTheClusterComesToTheStateOfAnUndisturbedRun(@TempDir Path folder) throws IOException {
        Cluster.assumeRealPods();
        Fault.scaleControllers(2);
        AuditLog audit;
        try (FaultRun run = new FaultRun(folder)) {
            run.endure(SEED, FAULTS, List.of(Fault.values()));
            audit = AuditLog.read();
        }

        assertThat(audit.writes())
                .filteredOn(write -> write.verb().startsWith("delete"))
                .extracting(AuditLog.Write::resource)
                .contains("clusterserviceversions")
                .doesNotContain("customresourcedefinitions", "items");
        for (String controller : Fault.CONTROLLERS) {
            AuditLog own = audit.of(controller);
            assertThat(own.writes()).anyMatch(write -> !write.renewsLease());
            assertThat(own.withoutTheLease()).isEmpty();
        }
        assertThat(Fault.takeovers()).allSatisfy(idle -> assertThat(idle).isLessThan(Duration.ofSeconds(20)));
    }
}
