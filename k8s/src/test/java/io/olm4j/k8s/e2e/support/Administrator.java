package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.existing;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.testing.MadeUpBundle;
import io.olm4j.testing.TestApiServer;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Looks after the Subscriptions of a namespace whose operators serve only that namespace. */
public record Administrator(Tenant tenant) implements AutoCloseable {

    public Administrator() {
        this(new Tenant(TestApiServer.newNamespace(CLIENT)));
    }

    public String namespace() {
        return tenant.namespace();
    }

    public Administrator addGroup(String name) {
        apply("""
                apiVersion: operators.coreos.com/v1
                kind: OperatorGroup
                metadata: {name: %2$s, namespace: %1$s}
                spec: {targetNamespaces: [%1$s]}
                """, namespace(), name);
        return this;
    }

    public static void addCatalog(String namespace, String name, String image, int priority) {
        apply("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: CatalogSource
                metadata: {name: %s, namespace: %s}
                spec:
                  sourceType: grpc
                  image: %s
                  priority: %d
                  grpcPodConfig: {securityContextConfig: restricted, extractContent: {catalogDir: /configs}}
                """, name, namespace, image, priority);
    }

    /** Gives one of the namespace's catalogs an image that does not exist, and ends the pod that still serves it. */
    public void takeCatalogDown(String name, int priority) {
        String missing = tenant.image("missing");
        addCatalog(namespace(), name, missing, priority);
        eventually(() -> assertThat(tenant.get("pods", "{..image}")).contains(missing));
        tenant.kubectl("delete", "pods", "--selector=olm.catalogSource=" + name);
        tenant.kubectl("wait", "--for=condition=Ready=False", "catalogsource/" + name, "--timeout=240s");
    }

    /** The catalog is {@code namespace/name}, and the annotations are the inside of a YAML map. */
    public void subscribe(String catalog, String packageName, String approval, String annotations) {
        String[] source = catalog.split("/", -1);
        apply("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: Subscription
                metadata: {name: %2$s, namespace: %1$s, annotations: {%6$s}}
                spec: {name: %2$s, sourceNamespace: %3$s, source: %4$s, installPlanApproval: %5$s}
                """, namespace(), packageName, source[0], source[1], approval, annotations);
    }

    public void annotate(String subscription, String annotation) {
        tenant.kubectl("annotate", "--overwrite", "subscription", subscription, annotation);
    }

    /** Waits for a condition with this reason, whose message has all of the texts. */
    public void awaitCondition(String subscription, String type, String reason, String... texts) {
        eventually(() -> assertThat(tenant.subscription(subscription).conditions())
                .filteredOn(condition -> condition.type().equals(type))
                .singleElement()
                .satisfies(condition -> {
                    assertThat(condition.reason()).as(condition.message()).isEqualTo(reason);
                    List.of(texts)
                            .forEach(text -> assertThat(condition.message()).contains(text));
                }));
    }

    /** Waits until the only plan that awaits approval is for exactly these ClusterServiceVersions. */
    public InstallPlan awaitWaitingPlan(String... csvs) {
        AtomicReference<InstallPlan> found = new AtomicReference<>();
        eventually(() -> {
            List<InstallPlan> waiting =
                    CLIENT.resources(InstallPlan.class).inNamespace(namespace()).list().getItems().stream()
                            .filter(plan -> plan.status().phase() == InstallPlanPhase.REQUIRES_APPROVAL)
                            .toList();
            assertThat(waiting).hasSize(1);
            assertThat(waiting.getFirst().spec().clusterServiceVersionNames()).containsExactlyInAnyOrder(csvs);
            found.set(waiting.getFirst());
        });
        return found.get();
    }

    public void approve(InstallPlan plan) {
        tenant.kubectl(
                "patch",
                "installplan",
                plan.getMetadata().getName(),
                "--type=merge",
                "-p",
                "{\"spec\":{\"approved\":true}}");
    }

    public void awaitEvent(String reason, String text) {
        eventually(() -> assertThat(CLIENT.v1()
                        .events()
                        .inNamespace(namespace())
                        .withField("reason", reason)
                        .list()
                        .getItems())
                .extracting(Event::getMessage)
                .anyMatch(message -> message.contains(text)));
    }

    public void awaitCascadeArmed(String subscription) {
        eventually(() -> assertThat(
                        existing(Subscription.class, namespace(), subscription).getFinalizers())
                .contains("olm4j.io/uninstall"));
    }

    /** Creates a resource of a {@link MadeUpBundle#withItems} operator. The finalizer may be empty. */
    public void addItem(String packageName, String finalizer) {
        eventually(() -> assertThat(CLIENT.raw(
                        "/apis/%s.e2e.olm4j.io/v1/namespaces/%s/items".formatted(packageName, namespace()),
                        "POST",
                        """
                        {"apiVersion": "%s.e2e.olm4j.io/v1", "kind": "Item", "metadata": {"name": "data", "finalizers": [%s]}}
                        """.formatted(packageName, finalizer.isEmpty() ? "" : '"' + finalizer + '"')))
                .isNotNull());
    }

    /** Operators are not waited for, since no later test installs the same ones. */
    @Override
    public void close() {
        CLIENT.namespaces().withName(namespace()).delete();
    }
}
