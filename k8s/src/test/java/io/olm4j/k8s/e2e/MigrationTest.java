package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.Cluster.script;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Caller;
import io.olm4j.k8s.e2e.support.Census;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.ControllerWatch;
import io.olm4j.k8s.e2e.support.Original;
import io.olm4j.k8s.e2e.support.Records;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ten published operators and the sample operator go from the original OLM to olm4j, to its next release, and back. */
@Tag("long")
class MigrationTest {

    private static final String CATALOG = "olm/published";
    private static final String AUTOMATIC = "Automatic";
    private static final String MANUAL = "Manual";
    private static final String LIMITADOR = "limitador-operator";
    private static final String PULLER = "kubernetes-imagepuller-operator";
    private static final String PULLER_DEPLOYMENT = "deployment/kubernetes-image-puller-operator-manager";
    private static final String DEBEZIUM = "debezium-operator";
    private static final String SKUPPER = "skupper-operator";
    private static final String SPEC_HASH = "olm.deployment-spec-hash";
    private static final String OLM4J_HASH_PREFIX = "j-";
    private static final int OPERATORS = 11;

    private final List<String> bundles = new ArrayList<>();

    /** Its operators serve all namespaces. */
    private Administrator global;

    /** Has a Manual and an Automatic Subscription. */
    private Administrator mixed;

    /** Has two Manual Subscriptions of unrelated operators. */
    private Administrator manual;

    private Tenant sample;

    @Test
    void operatorsRunOnThroughATakeoverAnUpgradeAndAHandBack(@TempDir Path work) throws IOException {
        Cluster.assumeRealPods();
        Original original = Original.prepare(work);
        original.install();
        installOperators();
        publish("infinispan:2.5.13", "cockroachdb:5.0.4", DEBEZIUM + ":2.7.3-final");
        InstallPlan ofOne = mixed.awaitWaitingPlan("infinispan-operator.v2.5.13");
        InstallPlan ofTwo = manual.awaitWaitingPlan("cockroachdb.v5.0.4", DEBEZIUM + ".v2.7.3-final");
        // This adds to the pod template by hand, and taking the addition out would roll the pod again.
        global.tenant().kubectl("rollout", "restart", PULLER_DEPLOYMENT);
        // What is missing at the takeover must stay so.
        global.tenant().kubectl("delete", "clusterrole/dns-operator-metrics-reader");
        assertThat(run("undeploy", "").output()).contains("has the original OLM, not olm4j");

        try (ControllerWatch controllers = new ControllerWatch()) {
            assertThat(quietly(this::takeOver)).isEmpty();
            mixed.approve(ofOne);
            manual.approve(ofTwo);
            mixed.tenant().awaitSucceeded("infinispan", "2.5.13");
            manual.tenant().awaitSucceeded("cockroachdb", "5.0.4");
            manual.tenant().awaitSucceeded(DEBEZIUM, "2.7.3-final");
            upgradeOperators();

            assertThat(quietly(() -> run("deploy", "/next").successfulOutput())).isEmpty();
            assertThat(new Tenant("olm")
                            .kubectl("get", "deployments", "-o", "jsonpath={..image}")
                            .split(" "))
                    .hasSize(3)
                    .allMatch(image -> image.contains("/next/"));

            dropRestartMark();
            // The original makes the catalogs' Services anew.
            assertThat(quietly(() -> handBack(original)))
                    .allMatch(change -> change.matches("(lost|new): Service (olm/published|.*/catalog) .*"));
            assertThat(controllers.history())
                    .startsWith("original", "none", "olm4j")
                    .endsWith("olm4j", "none", "original")
                    .doesNotContain("olm4j+original");
        }

        global.awaitWaitingPlan(LIMITADOR + ".v0.11.0");
        mixed.approve(mixed.awaitWaitingPlan(SKUPPER + ".v1.9.4"));
        mixed.tenant().awaitSucceeded(SKUPPER, "1.9.4");
    }

    private void installOperators() {
        publish(
                "dbaas-operator:0.5.0",
                "ack-rds-controller:0.1.3",
                "service-binding-operator:1.4.0",
                LIMITADOR + ":0.10.0",
                "dns-operator:0.6.0",
                PULLER + ":1.1.1",
                "infinispan:2.5.12",
                SKUPPER + ":1.9.3",
                "cockroachdb:5.0.3",
                DEBEZIUM + ":2.7.0-final");
        global = new Administrator(Tenant.withStandIns());
        global.tenant().addGroupForAllNamespaces();
        Stream.of("dbaas-operator", "dns-operator", LIMITADOR, PULLER)
                .forEach(name -> global.subscribe(CATALOG, name, AUTOMATIC, ""));
        global.tenant().kubectl("patch", "subscription", "dns-operator", "--type=merge", "-p", """
                {"spec": {"config": {"env": [{"name": "MODE", "value": "test"}], "resources": {"requests": {"cpu": "0.001"}}}}}""");

        sample = Tenant.restricted();
        script(Map.of(), "push-sample", sample.image("catalog"), "1.0.0");
        Administrator.addCatalog(sample.namespace(), "catalog", sample.image("catalog"), 0);
        sample.addGroupForAllNamespaces();
        sample.subscribe("greeter");

        mixed = new Administrator(Tenant.withStandIns()).addGroup("group");
        manual = new Administrator(Tenant.withStandIns()).addGroup("group");
        Stream.of("infinispan", SKUPPER).forEach(name -> mixed.subscribe(CATALOG, name, AUTOMATIC, ""));
        Stream.of("cockroachdb", DEBEZIUM).forEach(name -> manual.subscribe(CATALOG, name, AUTOMATIC, ""));
        awaitSettled();
        mixed.subscribe(CATALOG, "infinispan", MANUAL, "");
        Stream.of("cockroachdb", DEBEZIUM).forEach(name -> manual.subscribe(CATALOG, name, MANUAL, ""));
    }

    private void takeOver() {
        run("deploy", "").successfulOutput();
        kubectl("wait", "--for=condition=Ready", "subscriptions,catalogsources", "--all", "-A", "--timeout=240s")
                .successfulOutput();
        mixed.awaitEvent("ApprovalScopeKept", "mixes Manual and Automatic");
        Records.awaitFor(operators());
        eventually(() -> assertThat(CLIENT.apps()
                        .deployments()
                        .inAnyNamespace()
                        .withLabel("olm.owner")
                        .withoutLabel("olm4j.io/accepted-spec-hash")
                        .list()
                        .getItems())
                .extracting(deployment -> deployment.getMetadata().getName())
                .containsExactly("packageserver"));
    }

    /** Leaves a pinned Subscription, a cascade and a waiting plan for the hand-back to deal with. */
    private void upgradeOperators() {
        global.annotate(LIMITADOR, "olm4j.io/version=0.10.0");
        global.annotate(PULLER, "olm4j.io/uninstall=cascade");
        publish(PULLER + ":1.1.2", LIMITADOR + ":0.11.0", SKUPPER + ":1.9.4");
        script(Map.of(), "push-sample", sample.image("next"), "1.0.0", "1.1.0");
        Administrator.addCatalog(sample.namespace(), "catalog", sample.image("next"), 0);

        global.tenant().awaitSucceeded(PULLER, "1.1.2");
        sample.awaitSucceeded("greeter", "1.1.0");
        global.awaitCondition(LIMITADOR, "UpgradeHeld", "VersionPinned");
        global.awaitCascadeArmed(PULLER);
        mixed.awaitWaitingPlan(SKUPPER + ".v1.9.4");
    }

    /** The original would drop it at the hand-back, and so roll the pod. */
    private void dropRestartMark() {
        global.tenant().kubectl("patch", PULLER_DEPLOYMENT, "--type=merge", "-p", """
                {"spec": {"template": {"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": null}}}}}""");
        global.tenant().kubectl("rollout", "status", PULLER_DEPLOYMENT);
    }

    private void handBack(Original original) {
        assertThat(run("hand-back", "").successfulOutput()).contains(LIMITADOR + " is pinned or paused");
        run("hand-back", "").successfulOutput();
        assertThat(kubectl("get", "subscriptions", "-A", "-o", "jsonpath={..finalizers}{..conditions}")
                        .successfulOutput())
                .isEmpty();
        assertThat(kubectl(
                                "get",
                                "releases.olm4j.io,serviceaccounts,services,configmaps",
                                "-A",
                                "-o",
                                "jsonpath={..kind}")
                        .successfulOutput())
                .contains("ClusterServiceVersion")
                .doesNotContain("Release");
        original.reinstall();
        mixed.awaitWaitingPlan(SKUPPER + ".v1.9.4");
        eventually(() -> assertThat(operators()).allMatch(csv -> csv.hasFinalizer("operators.coreos.com/csv-cleanup")));
        // A pod would roll only once the original has written its Deployment, with a hash of its own.
        eventually(() -> assertThat(CLIENT.apps()
                        .deployments()
                        .inAnyNamespace()
                        .withLabel(SPEC_HASH)
                        .list()
                        .getItems())
                .hasSizeGreaterThanOrEqualTo(OPERATORS)
                .extracting(deployment -> deployment.getMetadata().getLabels().get(SPEC_HASH))
                .noneMatch(hash -> hash.startsWith(OLM4J_HASH_PREFIX)));
    }

    /** No operator's pod restarts, and the sample operator answers every call. Returns the objects that came or went. */
    private List<String> quietly(Runnable change) {
        awaitSettled();
        Set<String> pods = Census.pods();
        Set<String> objects = Census.objects();
        assertThat(pods).hasSizeGreaterThanOrEqualTo(OPERATORS);

        Caller.Tally calls = Caller.during(
                () -> {
                    change.run();
                    awaitSettled();
                },
                this::callTheSample);

        assertThat(Census.pods()).containsExactlyInAnyOrderElementsOf(pods);
        assertThat(calls.failures()).isEmpty();
        assertThat(calls.answered()).isPositive();
        eventually(() -> assertThat(manual.tenant().names("packagemanifests")).contains(LIMITADOR));
        Set<String> now = Census.objects();
        return Stream.concat(
                        objects.stream().filter(object -> !now.contains(object)).map("lost: "::concat),
                        now.stream().filter(object -> !objects.contains(object)).map("new: "::concat))
                .toList();
    }

    /** Every operator runs, and for some time no pod or other object has come or gone. */
    private static void awaitSettled() {
        List<Object> last = new ArrayList<>();
        Awaitility.await()
                .atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(10))
                .untilAsserted(() -> {
                    assertThat(operators())
                            .hasSize(OPERATORS)
                            .allSatisfy(csv -> assertThat(csv.status().phase())
                                    .as(
                                            "%s: %s",
                                            csv.getMetadata().getName(),
                                            csv.status().message())
                                    .isEqualTo(CsvPhase.SUCCEEDED));
                    List<Object> before = List.copyOf(last);
                    last.clear();
                    last.addAll(List.of(Census.pods(), Census.objects()));
                    assertThat(last.equals(before)).as("objects stay the same").isTrue();
                });
    }

    private static List<ClusterServiceVersion> operators() {
        return CLIENT
                .resources(ClusterServiceVersion.class)
                .inAnyNamespace()
                .withoutLabel("olm.copiedFrom")
                .list()
                .getItems()
                .stream()
                .filter(csv -> !csv.getMetadata().getName().equals("packageserver"))
                .toList();
    }

    private void callTheSample(KubernetesClient client) {
        SampleOperatorTest.callWebhooksAndApi(client, sample.namespace());
    }

    /** Moves the catalog to a new image, which has these bundles too. */
    private void publish(String... releases) {
        Stream.of(releases)
                .map(release -> release.split(":", 2))
                .forEach(release -> bundles.add(Cluster.pushPublished(release[0], release[1])));
        String image = Cluster.REGISTRY + "/published/catalog:" + bundles.size();
        script(
                Map.of(),
                "push-catalog",
                Stream.concat(Stream.of(image), bundles.stream()).toArray());
        Administrator.addCatalog("olm", "published", image, 0);
    }

    /** Another path in the registry gives every image of olm4j another name, as a new release does. */
    private static Command run(String script, String registryPath) {
        return Command.run(
                Map.of("INSECURE", "1", "DEFAULT_CATALOG", "0", "REGISTRY", Cluster.REGISTRY + registryPath),
                Path.of(System.getenv("DIST"), script));
    }
}
