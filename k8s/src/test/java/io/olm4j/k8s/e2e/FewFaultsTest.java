package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Fault.CUT_OFF_THE_IMAGE_REGISTRY;
import static io.olm4j.k8s.e2e.support.Fault.DELETE_THE_CATALOG_POD;
import static io.olm4j.k8s.e2e.support.Fault.FREEZE_A_LEADER;
import static io.olm4j.k8s.e2e.support.Fault.KILL_A_LEADER_DURING_AN_OUTAGE;
import static io.olm4j.k8s.e2e.support.Fault.RESTART_THE_API_SERVER;

import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Fault;
import io.olm4j.k8s.e2e.support.FaultRun;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The part of {@link FaultsTest} that needs no cluster of its own. Each stage of the run is struck once. */
@Isolated
class FewFaultsTest {

    @Test
    void afterEachFaultTheClusterComesToTheStateOfAnUndisturbedRun(@TempDir Path folder) {
        Cluster.assumeRealPods();
        List<Fault> faults = List.of(
                KILL_A_LEADER_DURING_AN_OUTAGE,
                FREEZE_A_LEADER,
                RESTART_THE_API_SERVER,
                DELETE_THE_CATALOG_POD,
                CUT_OFF_THE_IMAGE_REGISTRY);
        Fault.scaleControllers(2);
        try (FaultRun run = new FaultRun(folder)) {
            run.endure(1, run.stages(), faults);
        } finally {
            Fault.scaleControllers(1);
        }
    }
}
