package io.olm4j.catalogoperator.subscription;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.catalogoperator.testing.Samples;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.grpc.Bundle;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.Entry;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What goes with a Subscription that asks for a cascade, and what stays. */
@QuarkusTest
class CascadeTest {

    private static final String UNINSTALL = "olm4j.io/uninstall";
    private static final Map<String, String> CASCADE = Map.of(UNINSTALL, "cascade");

    @Inject
    KubernetesClient client;

    @Inject
    ControllerRuntime cluster;

    private final Entry etcd = entry("etcd", "1.0.0");
    private Administrator admin;
    private ResourceClient api;
    private Key reader;
    private Kind widgets;

    @BeforeEach
    void createNamespace() {
        admin = new Administrator(cluster, client);
        api = cluster.api();
        reader = Key.clusterScoped(admin.namespace + "-reader");
        widgets = new Kind(admin.namespace + ".example.com/v1", "Widget", "widgets");
    }

    @AfterEach
    void stopCatalog() {
        admin.close();
    }

    @Test
    void removesWhatItsPlansCreatedOnceNoResourceHoldsAFinalizerEvenWithThePlansGone() {
        Key older = Key.clusterScoped(admin.namespace + "-older");
        api.create(Kind.CLUSTER_ROLE, Kind.CLUSTER_ROLE.blank(older));
        ObjectNode[] shipped = {crd(), role(reader), role(older), Kind.SERVICE_ACCOUNT.blank(new Key("", "extra"))};
        admin.serve(shipping(etcd, shipped)).addGroup("group");
        install(admin);
        admin.tenant.create(widgets, "plain", object());
        admin.tenant.create(widgets, "guarded", object("metadata", object("finalizers", List.of("example.com/x"))));

        admin.subscription("etcd")
                .withPropagationPolicy(DeletionPropagation.FOREGROUND)
                .delete();

        assertThat(admin.awaitCondition("etcd", "Ready", "UninstallBlocked").message())
                .contains("1 of its resources", "Widget " + admin.namespace + "/guarded");
        assertThat(admin.csv("etcd.v1.0.0").get()).isNotNull();
        admin.plans().forEach(plan -> client.resource(plan).delete());
        admin.tenant.patch(widgets, "guarded", object("metadata", object("finalizers", List.of())));
        eventually(() -> assertThat(admin.subscription("etcd").get())
                .matches(left -> left == null || !left.hasFinalizer(UNINSTALL)));
        assertThat(admin.csv("etcd.v1.0.0").get()).isNull();
        assertThat(api.get(Kind.CLUSTER_ROLE, reader)).isEmpty();
        assertThat(admin.tenant.get(Kind.SERVICE_ACCOUNT, "extra")).isEmpty();
        assertThat(api.get(Kind.CLUSTER_ROLE, older)).isPresent();
        assertThat(admin.tenant.list(widgets)).hasSize(2);
    }

    @Test
    void leavesWhatAnotherInstallShipsToo() {
        try (Administrator other = new Administrator(cluster, client)) {
            for (Administrator each : List.of(admin, other)) {
                install(each.serve(shipping(etcd, role(reader))).addGroup("group"));
            }
            other.plans().forEach(plan -> client.resource(plan).delete());
            String uid = JsonTrees.text(api.get(Kind.CLUSTER_ROLE, reader).orElseThrow(), "/metadata/uid");

            admin.subscription("etcd").delete();

            awaitGone("etcd");
            assertThat(admin.csv("etcd.v1.0.0").get()).isNull();
            assertThat(api.get(Kind.CLUSTER_ROLE, reader)
                            .orElseThrow()
                            .at("/metadata/uid")
                            .asText())
                    .isEqualTo(uid);
        }
    }

    @Test
    void takesAlongTheDependenciesThatAreIdleAndUnneeded() {
        Entry vault = entry("vault", "1.0.0").needs("etcd", ">=1.0.0").needs("store", ">=1.0.0");
        admin.serve(shipping(vault), shipping(etcd, role(reader)), shipping(entry("store", "1.0.0"), crd()))
                .addGroup("group")
                .subscribe("vault", "Automatic", CASCADE);
        String store = "store-stable-main-" + admin.namespace;
        admin.awaitPlan(store, InstallPlanPhase.COMPLETE, "vault.v1.0.0", "etcd.v1.0.0", "store.v1.0.0");
        admin.tenant.create(widgets, "data", object());
        admin.tenant.await(Kind.SUBSCRIPTION, "vault", "/metadata/finalizers/0", UNINSTALL);

        admin.subscription("vault").delete();

        eventually(() -> assertThat(admin.tenant.list(Kind.SUBSCRIPTION))
                .extracting(JsonTrees::name)
                .containsExactly(store));
        assertThat(admin.tenant.list(Kind.CSV)).extracting(JsonTrees::name).containsExactly("store.v1.0.0");
        assertThat(api.get(Kind.CLUSTER_ROLE, reader)).isEmpty();
    }

    @Test
    void hasOnlyTheRightsOfTheGroupsAccountAndEndsWithTheAnnotation() {
        admin.serve(shipping(etcd, role(reader))).addGroup("group");
        install(admin);
        admin.tenant.delete(Kind.OPERATOR_GROUP, "group");
        admin.tenant.operatorGroup("limited", "installer");

        admin.subscription("etcd").delete();

        assertThat(admin.awaitCondition("etcd", "Ready", "UninstallBlocked").message())
                .contains(":installer\" cannot delete resource \"clusterserviceversions\"");
        admin.csv("etcd.v1.0.0").delete();
        admin.tenant.await(
                Kind.SUBSCRIPTION, "etcd", "/status/conditions/1/message", "cannot delete resource \"clusterroles\"");
        admin.annotate("etcd", Map.of(UNINSTALL, ""));
        awaitGone("etcd");
        assertThat(api.get(Kind.CLUSTER_ROLE, reader)).isPresent();
    }

    @Test
    void neverHoldsUpTheDeletionOfItsNamespace() {
        admin.serve(shipping(etcd, crd())).addGroup("group");
        install(admin);
        admin.tenant.create(widgets, "guarded", object("metadata", object("finalizers", List.of("example.com/x"))));
        admin.subscription("etcd").delete();
        admin.awaitCondition("etcd", "Ready", "UninstallBlocked");

        api.delete(Kind.NAMESPACE, Key.clusterScoped(admin.namespace));

        awaitGone("etcd");
        admin.tenant.patch(widgets, "guarded", object("metadata", object("finalizers", List.of())));
    }

    @Test
    void anyOtherValueIsReportedAndLeavesTheOperator() {
        admin.offer(etcd).addGroup("group");
        install(admin);

        admin.annotate("etcd", Map.of(UNINSTALL, "true"));

        admin.awaitEvent("InvalidAnnotation");
        eventually(() ->
                assertThat(admin.subscription("etcd").get().getFinalizers()).isEmpty());
        admin.subscription("etcd").delete();
        awaitGone("etcd");
        assertThat(admin.csv("etcd.v1.0.0").get()).isNotNull();
    }

    private static InstallPlan install(Administrator someone) {
        someone.subscribe("etcd", "Automatic", CASCADE);
        someone.tenant.await(Kind.SUBSCRIPTION, "etcd", "/metadata/finalizers/0", UNINSTALL);
        return someone.awaitPlan("etcd", InstallPlanPhase.COMPLETE, "etcd.v1.0.0");
    }

    private void awaitGone(String subscription) {
        eventually(() -> assertThat(admin.subscription(subscription).get()).isNull());
    }

    private ObjectNode crd() {
        return Samples.crd(widgets.group(), "v1", object("type", "integer"));
    }

    private static ObjectNode role(Key key) {
        return Kind.CLUSTER_ROLE.blank(key);
    }

    private static JsonNode ownership(ObjectNode crd) {
        return object("name", JsonTrees.name(crd), "version", "v1", "kind", "Widget");
    }

    /** A bundle with further manifests, which owns the CRDs among them. */
    private static Bundle shipping(Entry entry, ObjectNode... manifests) {
        ObjectNode csv = MadeUpBundle.csv(entry.build().name(), entry.build().version());
        Stream.of(manifests)
                .filter(manifest -> JsonTrees.kind(manifest).equals(Kind.CRD.name()))
                .forEach(crd ->
                        csv.withArray("/spec/customresourcedefinitions/owned").add(ownership(crd)));
        return Administrator.bundle(entry).toBuilder()
                .setCsvJson(csv.toString())
                .clearObject()
                .addObject(csv.toString())
                .addAllObject(Stream.of(manifests).map(ObjectNode::toString).toList())
                .build();
    }
}
