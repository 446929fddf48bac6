package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Caller;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.MadeUpCatalog;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** No write is refused while an upgrade adds, moves or drops webhooks. Each pod answers only what its version serves. */
@Isolated
class WebhookUpgradesTest {
    private static final String VALIDATE = "/validate";
    private static final String CONVERT = "/convert";
    private static final String SCHEMA =
            "schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%s: {type: string}}}}}}";

    private final Administrator admin = new Administrator();
    private final Tenant tenant = admin.tenant();
    private final MadeUpCatalog catalog = new MadeUpCatalog("hooks");
    private final String group = admin.namespace() + ".e2e.olm4j.io";
    private final AtomicInteger writes = new AtomicInteger();

    @TempDir
    Path folder;

    /** A Deployment, the label that it selects by, and the paths that its pods answer. */
    private record Server(String name, String label, String... paths) {}

    @BeforeAll
    static void needPods() {
        Cluster.assumeRealPods();
    }

    @AfterEach
    void cleanUp() {
        kubectl("delete", "crd", "notes." + group, "--ignore-not-found");
        tenant.close();
        catalog.close();
    }

    @Test
    void writesGoOnThroughEveryKindOfChange() {
        catalog.publish(
                folder,
                version(1, new Server("a", "a", VALIDATE)),
                version(2, new Server("a", "a", CONVERT)),
                version(3, new Server("b", "b", VALIDATE, CONVERT)),
                version(4, new Server("b", "relabelled", VALIDATE, CONVERT)),
                version(5, new Server("b", "relabelled"), new Server("c", "c", CONVERT)),
                version(6, new Server("c", "c", VALIDATE, CONVERT))
                        .with("/spec/install/spec/deployments/0/spec", "progressDeadlineSeconds: 10")
                        .with(
                                "/spec/install/spec/deployments/0/spec/template/spec/containers/0",
                                "command: [/missing]"),
                version(7, new Server("c", "c", VALIDATE, CONVERT)));
        installFirst();

        for (int major = 2; major <= 5; major++) {
            String version = major + ".0.0";
            assertNoneRefused("the upgrade to " + version, () -> catalog.install(admin, "hooks", version));
        }
        assertNoneRefused("a rollback", () -> {
            catalog.subscribe(admin, "hooks", "olm4j.io/version: 6.0.0, olm4j.io/on-failure: rollback");
            admin.awaitCondition("hooks", "UpgradeHeld", "RolledBack");
            tenant.awaitOnly("hooks", "5.0.0");
        });
        assertNoneRefused("the upgrade to 7.0.0", () -> catalog.install(admin, "hooks", "7.0.0"));

        assertThat(tenant.get("crd/notes." + group, "{.status.storedVersions}")).contains("\"v1\"");
        assertThatThrownBy(() -> write(CLIENT, "")).hasMessageContaining("needs somebody to greet");
    }

    @Test
    void anOperatorThatNeedsItsNewVersionToStartGetsIt() {
        catalog.publish(
                folder,
                version(1, new Server("a", "a", VALIDATE)),
                version(2, new Server("a", "a", CONVERT))
                        .with(
                                "/spec/install/spec/deployments/0/spec/template/spec/containers/0",
                                "env: [{name: NEEDS_API, value: " + group + "/v1}]"));
        installFirst();

        assertNoneRefused("the upgrade", () -> catalog.install(admin, "hooks", "2.0.0"));
    }

    private void installFirst() {
        tenant.addGroupForAllNamespaces();
        catalog.install(admin, "hooks", "1.0.0");
        eventually(() -> write(CLIENT, "you"));
    }

    /** Until the last old pod has gone, and with every value still there afterwards. */
    private void assertNoneRefused(String what, Runnable change) {
        Caller.Tally tally = Caller.during(
                () -> {
                    change.run();
                    eventually(() -> assertThat(tenant.get("pods", "{.items[*].metadata.deletionTimestamp}"))
                            .isBlank());
                },
                client -> write(client, "you"));
        System.out.printf(
                "During %s, %d writes passed and %d were refused%n",
                what, tally.answered(), tally.failures().size());
        assertThat(tally.failures()).as(what).isEmpty();
        assertThat(tally.answered()).isPositive();
        assertThat(tenant.get("notes.v1alpha1." + group, "{.items[*].spec.who}").split(" "))
                .hasSize(tenant.names("notes.v1alpha1." + group).size())
                .containsOnly("you");
    }

    private void write(KubernetesClient client, String who) {
        client.raw("/apis/%s/v1alpha1/namespaces/%s/notes".formatted(group, admin.namespace()), "POST", """
                {"apiVersion": "%s/v1alpha1", "kind": "Note", "metadata": {"name": "n%d"}, "spec": {"who": "%s"}}
                """.formatted(
                        group, writes.incrementAndGet(), who));
    }

    /** From the second on, it stores v1, and ships the conversion that a scaffold leaves there. */
    private MadeUpBundle version(int major, Server... servers) {
        String old = "{name: v1alpha1, served: true, storage: %s, %s}".formatted(major == 1, SCHEMA.formatted("who"));
        String versions = major == 1 ? "versions: [" + old + "]" : """
                versions: [%s, {name: v1, served: true, storage: true, %s}],
                  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: system, name: webhook-service}}}}""".formatted(old, SCHEMA.formatted("name"));
        return release("hooks", major + ".0.0")
                .replaces((major - 1) + ".0.0")
                .ships("""
                        {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: notes.%1$s},
                          spec: {group: %1$s, scope: Namespaced, names: {kind: Note, plural: notes}, %2$s}}""".formatted(group, versions))
                .with("/spec", """
                        installModes: [{type: AllNamespaces, supported: true}]
                        customresourcedefinitions: {owned: [{name: notes.%s, version: %s, kind: Note}]}
                        webhookdefinitions: %s""".formatted(
                                group,
                                major == 1 ? "v1alpha1" : "v1",
                                Stream.of(servers).flatMap(this::webhooks).toList()))
                .with(
                        "/spec/install/spec",
                        "deployments: "
                                + Stream.of(servers)
                                        .map(WebhookUpgradesTest::deployment)
                                        .toList());
    }

    private Stream<String> webhooks(Server server) {
        return Stream.of(server.paths()).map(path -> """
                {generateName: %s.%s, deploymentName: %s, containerPort: 8443, webhookPath: %s, admissionReviewVersions: [v1], sideEffects: None, %s}""".formatted(
                        path.substring(1),
                        group,
                        server.name(),
                        path,
                        path.equals(CONVERT)
                                ? "type: ConversionWebhook, conversionCRDs: [notes.%s]".formatted(group)
                                : "type: ValidatingAdmissionWebhook, rules: [{apiGroups: [%s], apiVersions: [v1alpha1], operations: [CREATE], resources: [notes]}]"
                                        .formatted(group)));
    }

    private static String deployment(Server server) {
        String container = server.paths().length == 0
                ? "{name: main, image: '%s/pause:latest'}".formatted(Cluster.REGISTRY)
                : """
                {name: main, image: '%s/olm4j/greeter:1', args: %s, resources: {requests: {cpu: 200m}},
                  command: [/opt/olm4j/java/bin/java, '-XX:TieredStopAtLevel=1', -Xmx64m, -cp, '/opt/olm4j/app/*', io.olm4j.k8s.sample.WebhookServer],
                  readinessProbe: {tcpSocket: {port: 8443}, periodSeconds: 1}, lifecycle: {preStop: {sleep: {seconds: 5}}}}""".formatted(Cluster.REGISTRY, List.of(server.paths()));
        return """
                {name: %1$s, spec: {selector: {matchLabels: {app: %2$s}},
                  template: {metadata: {labels: {app: %2$s}}, spec: {terminationGracePeriodSeconds: 6, containers: [%3$s]}}}}""".formatted(server.name(), server.label(), container);
    }
}
