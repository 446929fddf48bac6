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
import java.util.Comparator;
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

    /** The packages whose objects clash with those of one that comes before them, and the object. */
    private static final Map<String, String> CLASHES = Map.of();

    @Test
    void onlyRealClashesStopAnInstall(@TempDir Path scratch) throws IOException {
        Cluster.assumeRealPods();
        CorpusCatalog catalog = CorpusCatalog.publish(scratch);
        Administrator admin = new Administrator(Tenant.withStandIns());
        admin.tenant().addGroupForAllNamespaces();
        Map<String, SubscriptionCondition> outcomes = new TreeMap<>();

        // The first provides the monitoring kinds that others ship. The last lets no pod start without its webhook.
        catalog.packages().values().stream()
                .flatMap(List::stream)
                .filter(channel -> channel.isDefault() && channel.installModes().contains("AllNamespaces"))
                .map(CorpusCatalog.Channel::packageName)
                .sorted(Comparator.comparing(name -> !name.equals("prometheus")))
                .forEach(name -> outcomes.put(name, install(admin, name)));

        outcomes.forEach((name, ready) -> System.out.printf("%s: %s: %s%n", name, ready.reason(), ready.message()));
        outcomes.values().removeIf(ready -> !ready.reason().equals("OwnershipConflict"));
        assertThat(outcomes).containsOnlyKeys(CLASHES.keySet());
        CLASHES.forEach(
                (name, object) -> assertThat(outcomes.get(name).message()).contains(object));
    }

    /** Waits until all of its objects are written, or something stops that. */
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
