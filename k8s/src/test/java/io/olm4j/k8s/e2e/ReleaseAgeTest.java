package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A release's age counts from when this cluster first saw it, whatever becomes of the controller. */
@Isolated
class ReleaseAgeTest {
    private static final String HOLD = "{.status.conditions[?(@.type=='UpgradeHeld')].message}";

    private Site site;

    @BeforeEach
    void open(@TempDir Path folder) {
        Cluster.assumeRealPods();
        site = new Site(folder);
    }

    @AfterEach
    void close() {
        Optional.ofNullable(site).ifPresent(Site::close);
    }

    @Test
    void anUpgradeWaitsUntilItsReleaseIsOldEnoughAcrossARestart() {
        site.publish(release("young", "1.0.0"), release("young", "1.1.0").replaces("1.0.0"));
        String policy = site.policy("aged", "minimumAge: 168h");
        site.subscribe("young", "olm4j.io/version: 1.0.0");
        site.tenant().awaitOnly("young", "1.0.0");
        site.subscribe("young", "");
        site.admin().awaitCondition("young", "UpgradeHeld", "InstallPolicy", policy, "young.v1.1.0 until");
        Instant seen =
                Instant.parse(site.tenant().get("subscription/young", HOLD).replaceAll(".* at (.*)\\.", "$1"));

        kubectl("delete", "pods", "-n", "olm", "--selector=app=catalog-operator")
                .successfulOutput();
        site.policy("aged", "minimumAge: 24h");
        site.awaitText("subscription/young", HOLD, "until " + seen.plus(Duration.ofHours(24)));

        long seconds = Duration.between(seen, Instant.now()).toSeconds() + 8;
        site.policy("aged", "minimumAge: %ds", seconds);
        site.tenant().awaitOnly("young", "1.1.0");
        assertThat(Instant.parse(site.tenant().get("csv/young.v1.1.0", "{.metadata.creationTimestamp}")))
                .isAfterOrEqualTo(seen.plusSeconds(seconds));
    }
}
