package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.subscription.Subscription;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/**
 * Installs, upgrades, rolls back and removes an operator and its dependency over and over, under a policy that changes
 * too, while a fault strikes each change.
 */
public final class FaultRun implements AutoCloseable {

    private static final String CATALOG = "olm/faults";
    private static final String ROLLBACK = "rollback";

    /** What an administrator does, and how they would see that it is done. */
    private record Stage(String name, Runnable change, Runnable awaitDone) {}

    private final Administrator admin = new Administrator().addGroup("group");
    private final Tenant tenant = admin.tenant();
    private final List<Stage> cycle = List.of(
            new Stage("install", () -> subscribe("1.0.0"), () -> awaitRunning("1.0.0")),
            new Stage("upgrade", () -> subscribe("1.2.0"), this::awaitHeldByPolicy),
            new Stage("widening of the policy", () -> allowUpTo("1.3.0"), () -> awaitRunning("1.2.0")),
            new Stage("failing upgrade", () -> subscribe("1.3.0"), this::awaitFailure),
            new Stage(ROLLBACK, () -> admin.annotate("shop", "olm4j.io/on-failure=rollback"), this::awaitRollback),
            new Stage("narrowing of the policy", () -> allowUpTo("1.1.0"), () -> awaitPolicyStatus("Violations")),
            new Stage("removal", this::unsubscribe, this::awaitRemoved));
    private final Site site;
    private final NamespaceState state = new NamespaceState(admin.namespace());
    private final List<List<List<String>>> undisturbedStates;
    private final List<String> usersValues;

    /** Runs the cycle undisturbed, to learn its states. They include a user's objects and values, which must survive all. */
    public FaultRun(Path scratch) {
        site = new Site(admin, scratch);
        publishCatalog(scratch);
        allowUpTo("1.1.0");
        awaitPolicyStatus("Compliant");
        tenant.kubectl("create", "secret", "generic", "found", "--from-literal=password=mine");
        Stage install = cycle.getFirst();
        install.change().run();
        install.awaitDone().run();
        admin.addItem("shop", "");
        tenant.kubectl("patch", "secret/filled", "--type=merge", "-p", "{\"stringData\": {\"password\": \"mine\"}}");
        tenant.kubectl(
                "patch",
                "configmap/settings",
                "--type=merge",
                "-p",
                "{\"data\": {\"mode\": \"mine\", \"added\": \"mine\"}}");
        usersValues = state.usersValues();
        assertThat(usersValues)
                .hasSize(4)
                .filteredOn(line -> line.matches(".* (bWluZQ==|mine mine)"))
                .hasSize(3);
        undisturbedStates = cycle.stream().map(this::undisturbed).toList();
        assertThat(undisturbedStates).doesNotHaveDuplicates();
    }

    public int stages() {
        return cycle.size();
    }

    /** Each kind of fault strikes once before any strikes again. In every other rollback, both controllers are killed instead. */
    public void endure(long seed, int count, List<Fault> kinds) {
        Random random = new Random(seed);
        List<Fault> due = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (due.isEmpty()) {
                due.addAll(kinds);
                Collections.shuffle(due, random);
            }
            Stage stage = cycle.get(i % cycle.size());
            boolean kills = stage.name().equals(ROLLBACK) && i / cycle.size() % 2 == 0;
            Fault fault = kills ? Fault.KILL_BOTH_LEADERS : due.removeFirst();
            List<List<String>> goal = undisturbedStates.get(i % cycle.size());
            String round = "Seed %d, fault %d: %s during the %s".formatted(seed, i + 1, fault, stage.name());

            fault.strike(stage.change(), random);

            Instant over = Instant.now();
            eventually(() -> state.assertIs(goal, round));
            assertThat(state.usersValues()).as(round).isEqualTo(usersValues);
            System.out.printf(
                    "%s; converged %d s after it%n",
                    round, Duration.between(over, Instant.now()).toSeconds());
        }
    }

    @Override
    public void close() {
        kubectl("delete", "catalogsource", "-n", "olm", "faults").successfulOutput();
        site.close();
    }

    private static void publishCatalog(Path folder) {
        String image = Cluster.REGISTRY + "/faults/catalog:latest";
        Stream<String> bundles = Stream.of(
                        release("queue", "1.0.0"),
                        shop("1.0.0").withItems("v1"),
                        shop("1.1.0").withItems("v1").reading("secrets"),
                        shop("1.2.0").withItems("v1").reading("pods"),
                        shop("1.3.0").withItems("v1").withMissingImage())
                .map(release -> IdleOperators.pushBundle(release, folder));
        Cluster.script(
                Map.of(),
                "push-catalog",
                Stream.concat(Stream.of(image), bundles).toArray());
        Administrator.addCatalog("olm", "faults", image, 0);
    }

    private static MadeUpBundle shop(String version) {
        String secret = "{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {password: shipped}}";
        return release("shop", version)
                .needs("queue")
                .ships(secret.formatted("found"))
                .ships(secret.formatted("filled"))
                .ships("{apiVersion: v1, kind: ConfigMap, metadata: {name: only-%s}}".formatted(version))
                .ships(
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {version: %1$s, mode: %1$s}}"
                                .formatted(version));
    }

    private void subscribe(String version) {
        admin.subscribe(CATALOG, "shop", "Automatic", "olm4j.io/uninstall: cascade, olm4j.io/version: <=" + version);
    }

    private void awaitRunning(String version) {
        tenant.awaitSucceeded("shop", version);
        admin.awaitCondition("shop", "Ready", "InstallSucceeded");
    }

    private void allowUpTo(String version) {
        site.applyPolicy("versions", "allow: [{package: queue}, {package: shop, version: '<=%s'}]", version);
    }

    private void awaitPolicyStatus(String reason) {
        site.awaitText("installpolicy/" + admin.namespace() + "-versions", "{.status.conditions[*].reason}", reason);
    }

    private void awaitHeldByPolicy() {
        awaitRunning("1.1.0");
        admin.awaitCondition("shop", "UpgradeHeld", "InstallPolicy");
    }

    private void awaitFailure() {
        admin.awaitCondition("shop", "Ready", "InstallCheckFailed");
    }

    private void awaitRollback() {
        admin.awaitCondition("shop", "UpgradeHeld", "RolledBack");
        awaitRunning("1.2.0");
    }

    private void unsubscribe() {
        CLIENT.resources(Subscription.class)
                .inNamespace(admin.namespace())
                .withName("shop")
                .delete();
    }

    private void awaitRemoved() {
        eventually(() ->
                assertThat(tenant.names("subscriptions,clusterserviceversions")).isEmpty());
    }

    /** Returns the state in which the stage comes to rest. */
    private List<List<String>> undisturbed(Stage stage) {
        stage.change().run();
        stage.awaitDone().run();
        AtomicReference<List<List<String>>> last = new AtomicReference<>();
        Awaitility.await()
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofSeconds(5))
                .until(state::read, now -> now.equals(last.getAndSet(now)));
        return last.get();
    }
}
