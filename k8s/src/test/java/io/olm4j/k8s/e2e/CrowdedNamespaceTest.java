package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.CorpusCatalog;
import io.olm4j.k8s.e2e.support.Tenant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Puts every published operator that can serve all namespaces into one, where their names meet. */
@Tag("long")
class CrowdedNamespaceTest {
    private static final Set<String> STOPS = Set.of("OwnershipConflict", "ResolutionFailed", "InstallPlanFailed");

    @Test
    void noInstallIsStoppedByAClash(@TempDir Path scratch) throws IOException {
        Cluster.assumeRealPods();
        CorpusCatalog catalog = CorpusCatalog.publish(scratch);
        Administrator admin = new Administrator(Tenant.withStandIns());
        admin.tenant().addGroupForAllNamespaces();
        Map<String, SubscriptionCondition> outcomes = new TreeMap<>();

        // It cannot serve all namespaces, but brings the monitoring kinds that others ship.
        install(new Administrator(Tenant.withStandIns()).addGroup("group"), "prometheus");
        catalog.packages().values().stream()
                .flatMap(List::stream)
                .filter(channel -> channel.isDefault() && channel.installModes().contains("AllNamespaces"))
                .map(CorpusCatalog.Channel::packageName)
                .forEach(name -> outcomes.put(name, install(admin, name)));

        outcomes.forEach((name, ready) -> System.out.printf("%s: %s: %s%n", name, ready.reason(), ready.message()));
        assertThat(outcomes.values())
                .extracting(SubscriptionCondition::reason)
                .contains(SubscriptionConditions.SUCCEEDED)
                .doesNotContain("OwnershipConflict");
    }

    /** Waits until it runs, or something stops it. */
    private static SubscriptionCondition install(Administrator admin, String name) {
        Tenant tenant = admin.tenant();
        admin.subscribe("olm/" + CorpusCatalog.NAME, name, "Automatic", "");
        AtomicReference<SubscriptionCondition> ready = new AtomicReference<>();
        eventually(() -> {
            SubscriptionStatus status = tenant.subscription(name);
            ready.set(SubscriptionConditions.find(status, SubscriptionConditions.READY)
                    .orElse(null));
            assertThat(ready.get())
                    .as(name)
                    .isNotNull()
                    .matches(found ->
                            STOPS.contains(found.reason()) || found.reason().equals(SubscriptionConditions.SUCCEEDED));
        });
        if (STOPS.contains(ready.get().reason())) {
            tenant.kubectl("delete", "subscription", name);
        }
        return ready.get();
    }
}
