package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepResource;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.CorpusCatalog;
import io.olm4j.k8s.e2e.support.CorpusCatalog.Channel;
import io.olm4j.k8s.e2e.support.Tenant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Installs each published package with its dependencies, and walks each chain of versions up and back down. */
@Tag("long")
@Isolated
class CorpusTest {

    private static final String CHOSEN = System.getProperty("corpus.packages", ".*");
    private static final int AT_ONCE = 4;
    private static final int SHORTEST_CHAIN = 2;

    /** Stays installed, since several bundles hold its ServiceMonitors and PrometheusRules. */
    private static final String MONITORING = "prometheus";

    /** No namespace can be deleted while its webhook goes unanswered. */
    private static final String GUARDS_NAMESPACES = "community-kubevirt-hyperconverged";

    /** What each of these packages must bring with it. */
    private static final Map<String, List<String>> DEPENDENCIES = Map.of(
            "alloydb-omni-operator", List.of("cert-manager.v1.16.5"),
            "cluster-aas-operator", List.of("argocd-operator.v0.18.0"),
            "dbaas-operator", List.of("ack-rds-controller.v0.1.3", "service-binding-operator.v1.4.0"),
            "kuadrant-operator",
                    List.of("authorino-operator.v0.13.0", "dns-operator.v0.6.0", "limitador-operator.v0.11.0"),
            "mercury-operator", List.of("camel-k-operator.v1.9.0", "strimzi-cluster-operator.v0.28.0"));

    /** The bundles that nobody can install on today's Kubernetes from this catalog, and the cause to be named. */
    private static final Map<String, String> REFUSED = Map.of(
            "prometheusoperator.0.37.0", "apiextensions.k8s.io/v1beta1",
            "pelorus-operator.v0.0.9", "grafana-operator",
            "soteria.v0.0.1", "ScyllaCluster");

    /** The corpus lacks the releases that migrate this one's stored resources, so its upgrade must be refused. */
    private static final String STRANDED = "dynatrace-operator.v1.0.0";

    /** These need older dependencies than their successors, so going back takes a pin on those too. */
    private static final Map<String, Map<String, String>> OLDER_DEPENDENCIES =
            Map.of("kuadrant-operator.v0.10.0", Map.of("authorino-operator", "0.12.0", "limitador-operator", "0.10.0"));

    /** Unlike its successors, it cannot watch only its own namespace. */
    private static final String ONLY_GLOBAL = "ack-rds-controller.v0.1.3";

    private static CorpusCatalog catalog;
    private static Trial monitoring;
    private static ExecutorService lanes;

    @BeforeAll
    static void publish(@TempDir Path scratch) throws IOException {
        Cluster.assumeRealPods();
        catalog = CorpusCatalog.publish(scratch);

        lanes = Executors.newFixedThreadPool(AT_ONCE);
        Channel channel = catalog.packages().get(MONITORING).getFirst();
        monitoring = new Trial(Tenant.withStandIns(), channel, channel.bundles().getLast());
        monitoring.run();
    }

    @AfterAll
    static void withdraw() {
        try (var _ = catalog;
                var _ = monitoring;
                var _ = lanes) {
            // Closes those that were made.
        }
    }

    /** Packages that would share CRDs or get in each other's way are in different waves. */
    @TestFactory
    Stream<DynamicTest> eachPackageIsInstalledOrNamesTheCause() {
        Map<Integer, List<String>> waves = catalog.packages().keySet().stream()
                .filter(name -> name.matches(CHOSEN))
                .collect(Collectors.groupingBy(CorpusTest::wave, TreeMap::new, Collectors.toList()));
        return waves.values().stream().flatMap(wave -> wave.stream().map(CorpusTest::start).toList().stream());
    }

    private static int wave(String name) {
        return name.equals(GUARDS_NAMESPACES) ? 2 : DEPENDENCIES.containsKey(name) ? 1 : 0;
    }

    private static DynamicTest start(String name) {
        CompletableFuture<Void> outcome = CompletableFuture.runAsync(() -> examine(name), lanes);
        return dynamicTest(name, outcome::join);
    }

    private static void examine(String name) {
        List<Channel> channels = catalog.packages().get(name);
        Map<List<String>, Channel> chains = channels.stream()
                .filter(channel -> channel.bundles().size() >= SHORTEST_CHAIN)
                .collect(Collectors.toMap(Channel::bundles, channel -> channel, (first, _) -> first));
        chains.forEach((bundles, channel) -> attempt(channel, bundles.getFirst()));
        if (chains.isEmpty()) {
            Channel channel =
                    channels.stream().filter(Channel::isDefault).findFirst().orElseThrow();
            attempt(channel, channel.bundles().getLast());
        }
        chains.values().stream()
                .filter(channel -> channel.bundles().getFirst().equals(STRANDED))
                .forEach(channel -> attempt(channel, channel.bundles().get(1)));
    }

    private static void attempt(Channel channel, String first) {
        try (Trial trial = new Trial(Tenant.withStandIns(), channel, first)) {
            trial.run();
            trial.walkBack();
        }
    }

    /** One Subscription in a namespace of its own, from the bundle {@code first} to the channel's newest. */
    private record Trial(Tenant tenant, Channel channel, String first) implements AutoCloseable {

        void run() {
            String name = channel.packageName();
            String targets = channel.installModes().contains("OwnNamespace") && !first.equals(ONLY_GLOBAL)
                    ? tenant.namespace()
                    : "";
            apply("""
                    apiVersion: operators.coreos.com/v1
                    kind: OperatorGroup
                    metadata: {name: group, namespace: %1$s}
                    spec: {targetNamespaces: [%2$s]}
                    ---
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: Subscription
                    metadata: {name: %3$s, namespace: %1$s}
                    spec: {name: %3$s, source: %4$s, sourceNamespace: olm, channel: "%5$s", startingCSV: "%6$s"}
                    """, tenant.namespace(), targets, name, CorpusCatalog.NAME, channel.name(), first);

            if (REFUSED.containsKey(first)) {
                awaitRefusal(REFUSED.get(first));
                assertThat(operators()).isEmpty();
            } else if (first.equals(STRANDED)) {
                awaitRefusal("risk of data loss");
                eventually(() -> assertThat(operators()).isEqualTo(Map.of(first, CsvPhase.SUCCEEDED)));
            } else {
                awaitNewest();
            }
        }

        /** Down every edge that it came up by. */
        void walkBack() {
            List<String> bundles = channel.bundles();
            if (REFUSED.containsKey(first) || first.equals(STRANDED)) {
                return;
            }
            for (int i = bundles.size() - 2; i >= bundles.indexOf(first); i--) {
                String lower = bundles.get(i);
                pin(channel.packageName(), channel.versions().get(i));
                OLDER_DEPENDENCIES
                        .getOrDefault(lower, Map.of())
                        .forEach((dependency, version) ->
                                pin(dependency + "-stable-" + CorpusCatalog.NAME + "-olm", version));
                tenant.awaitSucceeded(channel.packageName(), channel.versions().get(i));
                eventually(() -> assertThat(operators().keySet())
                        .filteredOn(bundles::contains)
                        .containsExactly(lower));
                System.out.printf("Went up to %s and back down to %s%n", bundles.get(i + 1), lower);
            }
        }

        private void pin(String subscription, String version) {
            tenant.kubectl(
                    "annotate",
                    "--overwrite",
                    "subscription",
                    subscription,
                    "olm4j.io/downgrade=allow",
                    "olm4j.io/version=" + version);
        }

        private void awaitRefusal(String cause) {
            eventually(() -> assertThat(
                            tenant.subscription(channel.packageName()).conditions())
                    .anySatisfy(condition -> {
                        assertThat(condition.type()).isIn("ResolutionFailed", "InstallPlanFailed");
                        assertThat(condition.message()).contains(cause);
                    }));
        }

        private void awaitNewest() {
            String name = channel.packageName();
            tenant.awaitSucceeded(name, channel.version());
            Map<String, CsvPhase> expected = Stream.concat(
                            Stream.of(channel.bundles().getLast()), DEPENDENCIES.getOrDefault(name, List.of()).stream())
                    .collect(Collectors.toMap(csv -> csv, _ -> CsvPhase.SUCCEEDED));
            eventually(() -> assertThat(operators()).isEqualTo(expected));
            assertThat(plans().stream().flatMap(plan -> plan.spec().clusterServiceVersionNames().stream()))
                    .contains(first);
        }

        /** The CRDs go too, since a later package may need an older release of them. */
        @Override
        public void close() {
            Set<String> crds = REFUSED.containsKey(first) ? Set.of() : crds();
            tenant.close();
            if (!crds.isEmpty()) {
                tenant.kubectl(Stream.concat(Stream.of("delete", "crds", "--ignore-not-found"), crds.stream())
                        .toArray());
            }
        }

        private Map<String, CsvPhase> operators() {
            return tenant.operators().stream()
                    .collect(Collectors.toMap(
                            csv -> csv.getMetadata().getName(),
                            csv -> Objects.requireNonNullElse(csv.status().phase(), CsvPhase.PENDING)));
        }

        private Set<String> crds() {
            return plans().stream()
                    .flatMap(plan -> plan.status().plan().stream())
                    .map(Step::resource)
                    .filter(resource -> resource.kind().equals("CustomResourceDefinition"))
                    .map(StepResource::name)
                    .collect(Collectors.toSet());
        }

        private List<InstallPlan> plans() {
            return CLIENT.resources(InstallPlan.class)
                    .inNamespace(tenant.namespace())
                    .list()
                    .getItems();
        }
    }
}
