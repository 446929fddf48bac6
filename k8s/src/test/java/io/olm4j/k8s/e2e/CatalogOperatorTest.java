package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.existing;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.Cluster.script;
import static io.olm4j.k8s.e2e.support.IdleBundle.PACKAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.IdleBundle;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import io.olm4j.testing.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What of catalogs, unpacking and plans takes a kubelet, an image registry or a process that can be killed. */
@Tag("long")
@Isolated
class CatalogOperatorTest {

    private static final String NODE = "10.244.0.1";

    @TempDir
    Path scratch;

    private Tenant tenant;

    @BeforeAll
    static void needRealPods() {
        Cluster.assumeRealPods();
    }

    @BeforeEach
    void start() {
        tenant = Tenant.withStandIns();
        tenant.addGroupForAllNamespaces();
    }

    @AfterEach
    void stop() {
        tenant.close();
    }

    @Test
    void aCatalogImageThatRunsOpmIsInstalledFrom() throws IOException {
        String reference = System.getenv().getOrDefault("OLM4J_REFERENCE", "");
        assumeFalse(reference.isEmpty(), "this test needs OLM4J_REFERENCE, a folder with the original opm");
        Path opm = Path.of(reference, "opm");
        Path root = scratch.resolve("root");
        Command.run(Project.testcluster(), "rootfs", root, opm).successfulOutput();
        Path catalog = Files.createDirectory(root.resolve("configs")).resolve("catalog.json");
        String bundle = IdleBundle.create(scratch, "1.0.0").push(tenant);
        Command.run(Path.of(System.getenv("DIST"), "bin/registry"), "add", "--use-http", "-d", catalog, "-b", bundle)
                .successfulOutput();
        Command.run(Project.testcluster(), "image", tenant.image("catalog"), root, "--", "opm", "serve", "/configs")
                .successfulOutput();

        tenant.addCatalog(tenant.image("catalog"), "{securityContextConfig: restricted}");
        tenant.subscribe(PACKAGE);

        tenant.awaitSucceeded(PACKAGE, "1.0.0");
        eventually(() -> assertThat(tenant.names("packagemanifests")).contains(PACKAGE));
    }

    @Test
    void aPollStartsAPodOnlyForAnotherDigest() throws IOException {
        String first = IdleBundle.create(scratch, "1.0.0").push(tenant);
        subscribeTo(Map.of(), first);
        tenant.awaitSucceeded(PACKAGE, "1.0.0");

        Set<Instant> polls = new HashSet<>();
        eventually(() -> {
            polls.add(existing(CatalogSource.class, tenant.namespace(), "catalog")
                    .status()
                    .latestImageRegistryPoll());
            assertThat(polls.stream().filter(Objects::nonNull)).hasSizeGreaterThan(2);
        });
        assertThat(podsEverScheduled("catalog-")).hasSize(1);

        String second = IdleBundle.create(scratch, "2.0.0").push(tenant);
        script(Map.of(), "push-catalog", tenant.image("catalog"), first, second);
        tenant.awaitSucceeded(PACKAGE, "2.0.0");
        assertThat(podsEverScheduled("catalog-")).hasSize(2);
    }

    @ParameterizedTest(name = "through a node: {0}")
    @ValueSource(booleans = {false, true})
    void aBundleOfSeveralMegabytesArrivesWholeAndStaysOutOfThePlan(boolean throughNode) throws IOException {
        IdleBundle bundle = IdleBundle.create(scratch, "1.0.0");
        Map<String, String> texts = new HashMap<>();
        Random noise = new Random(1); // so that it stays large when it is compressed
        for (int i = 0; i < 6; i++) {
            byte[] bytes = new byte[700_000];
            noise.nextBytes(bytes);
            texts.put("part-" + i, Base64.getEncoder().encodeToString(bytes));
            bundle.withConfigMap("part-" + i, texts.get("part-" + i));
        }

        subscribeTo(throughNode ? Map.of("BUNDLE_HOST", "mirrored.test") : Map.of(), bundle.push(tenant));

        tenant.awaitSucceeded(PACKAGE, "1.0.0");
        awaitPlan(InstallPlanPhase.COMPLETE);
        assertThat(texts.keySet())
                .allMatch(name -> texts.get(name)
                        .equals(existing(ConfigMap.class, tenant.namespace(), name)
                                .getData()
                                .get("text")));
        assertThat(podsEverScheduled("unpack-")).hasSize(throughNode ? 1 : 0);
        assertThat(plan().status().plan().toString().length()).isLessThan(20_000);
    }

    @Test
    void aPlanThatIsKilledHalfWayIsFinishedWithoutDuplicates() throws IOException {
        IdleBundle bundle = IdleBundle.create(scratch, "1.0.0")
                .withConfigMap("a-early", "")
                .withConfigMap("b-held", "")
                .withConfigMap("c-late", "");
        String early;
        // A webhook that never answers holds the plan at one step.
        try (ServerSocket webhook = new ServerSocket(0, 1, InetAddress.ofLiteral(NODE))) {
            webhook.setSoTimeout(240_000);
            apply("""
                    apiVersion: admissionregistration.k8s.io/v1
                    kind: ValidatingWebhookConfiguration
                    metadata: {name: %s}
                    webhooks:
                      - name: hold.olm4j.io
                        admissionReviewVersions: [v1]
                        sideEffects: None
                        clientConfig: {url: "https://%s:%d/"}
                        objectSelector: {matchLabels: {shipped: b-held}}
                        rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
                    """, tenant.namespace(), NODE, webhook.getLocalPort());
            subscribeTo(Map.of(), bundle.push(tenant));
            try (var _ = webhook.accept()) {
                killCatalogOperator();
                assertThat(tenant.names("configmaps")).contains("a-early").doesNotContain("b-held", "c-late");
                early = uidOf("a-early");
            }
        } finally {
            kubectl("delete", "validatingwebhookconfiguration", tenant.namespace());
        }

        tenant.awaitSucceeded(PACKAGE, "1.0.0");
        awaitPlan(InstallPlanPhase.COMPLETE);
        assertThat(plan().status().plan())
                .extracting(Step::status)
                .startsWith(StepStatus.PRESENT, StepStatus.PRESENT, StepStatus.CREATED, StepStatus.CREATED);
        assertThat(uidOf("a-early")).isEqualTo(early);
        assertThat(tenant.names("roles"))
                .filteredOn(name -> name.startsWith("idle.v1.0.0-idle-"))
                .hasSize(1);
    }

    @Test
    void aFailedPlanCompletesOnceItsCauseIsGone() throws IOException {
        IdleBundle bundle = IdleBundle.create(scratch, "1.0.0").with("scaler", """
                apiVersion: autoscaling.k8s.io/v1
                kind: VerticalPodAutoscaler
                metadata: {name: idle}
                """);
        subscribeTo(Map.of(), bundle.push(tenant));
        eventually(() -> assertThat(plan().status().message()).contains("Kind=VerticalPodAutoscaler not found"));
        // Spares the test the minute for which a refusal is retried.
        Instant earlier = Instant.now().minusSeconds(60).truncatedTo(ChronoUnit.SECONDS);
        tenant.kubectl(
                "patch",
                "installplan/" + plan().getMetadata().getName(),
                "--subresource=status",
                "--type=merge",
                "--patch={\"status\": {\"startTime\": \"" + earlier + "\"}}");
        awaitPlan(InstallPlanPhase.FAILED);
        eventually(() -> assertThat(conditionTypes()).contains("InstallPlanFailed"));

        try {
            apply("""
                    apiVersion: apiextensions.k8s.io/v1
                    kind: CustomResourceDefinition
                    metadata:
                      name: verticalpodautoscalers.autoscaling.k8s.io
                      annotations: {api-approved.kubernetes.io: "unapproved, for a test"}
                    spec:
                      group: autoscaling.k8s.io
                      scope: Namespaced
                      names: {kind: VerticalPodAutoscaler, plural: verticalpodautoscalers}
                      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                    """);

            tenant.awaitSucceeded(PACKAGE, "1.0.0");
            awaitPlan(InstallPlanPhase.COMPLETE);
            eventually(() -> assertThat(conditionTypes()).doesNotContain("InstallPlanFailed"));
        } finally {
            kubectl("delete", "crd", "verticalpodautoscalers.autoscaling.k8s.io");
        }
    }

    private void subscribeTo(Map<String, String> environment, String bundleImage) {
        script(environment, "push-catalog", tenant.image("catalog"), bundleImage);
        tenant.addExtractedCatalog(tenant.image("catalog"));
        tenant.subscribe(PACKAGE);
    }

    /** Sends SIGKILL, which nothing inside a container can do to its first process. */
    private static void killCatalogOperator() throws IOException {
        String node = Files.readString(Path.of(System.getenv("TESTCLUSTER_DIR"), "pids/node"));
        List<ProcessHandle> found = ProcessHandle.of(Long.parseLong(node.substring(0, node.indexOf(' '))))
                .orElseThrow()
                .descendants()
                .filter(process -> process.info().commandLine().orElse("").contains(" --opmImage"))
                .toList();
        assertThat(found).singleElement().matches(ProcessHandle::destroyForcibly);
    }

    private InstallPlan plan() {
        List<InstallPlan> plans = CLIENT.resources(InstallPlan.class)
                .inNamespace(tenant.namespace())
                .list()
                .getItems();
        assertThat(plans).hasSize(1);
        return plans.getFirst();
    }

    private void awaitPlan(InstallPlanPhase phase) {
        eventually(() -> assertThat(plan().status().phase()).isEqualTo(phase));
    }

    private List<String> conditionTypes() {
        return tenant.subscription(PACKAGE).conditions().stream()
                .map(SubscriptionCondition::type)
                .toList();
    }

    private String uidOf(String configMap) {
        return existing(ConfigMap.class, tenant.namespace(), configMap)
                .getMetadata()
                .getUid();
    }

    /** Events outlive their pods. */
    private List<String> podsEverScheduled(String prefix) {
        return CLIENT
                .v1()
                .events()
                .inNamespace(tenant.namespace())
                .withField("reason", "Scheduled")
                .list()
                .getItems()
                .stream()
                .map(event -> event.getInvolvedObject().getName())
                .filter(name -> name.startsWith(prefix))
                .distinct()
                .toList();
    }
}
