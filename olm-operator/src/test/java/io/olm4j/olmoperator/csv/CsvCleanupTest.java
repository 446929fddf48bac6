package io.olm4j.olmoperator.csv;

import static io.olm4j.olmoperator.testing.Tenant.eventually;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Requeue;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Finalizers;
import io.olm4j.naming.Labels;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of the cluster-scoped objects whose owner labels name a ClusterServiceVersion. */
@QuarkusTest
class CsvCleanupTest {
    private static final String CSV = "app.v1";
    private static final Map<Kind, String> SUPPLIES = Map.of(
            Kind.CLUSTER_ROLE, "{}",
            Kind.CLUSTER_ROLE_BINDING, "roleRef: {kind: ClusterRole, name: view}",
            Kind.PRIORITY_CLASS, "value: 1");

    @Inject
    KubernetesClient client;

    @Inject
    CsvCleanup cleanup;

    @Inject
    SuppliedClusterObjects supplies;

    private Tenant tenant;
    private Key name;

    @BeforeEach
    void supplyAnOperatorThatDoesNotExistYet() {
        tenant = new Tenant(client).withGroup();
        name = Key.clusterScoped(tenant.namespace());
        supply();
    }

    @Test
    void suppliesWaitForTheirOperatorAndGoWithIt() {
        // A registration without its operator only does harm. That it has gone shows that the rest was looked at.
        Key apiService = Key.clusterScoped("v1." + tenant.apiGroup());
        createLabelled(
                Kind.API_SERVICE,
                apiService,
                "spec: {group: " + tenant.apiGroup() + ", version: v1, groupPriorityMinimum: 1, versionPriority: 1}");
        tenant.awaitGone(Kind.API_SERVICE, apiService);
        tenant.install(tenant.csv(CSV));
        assertThat(remaining()).hasSameElementsAs(SUPPLIES.keySet());

        uninstall(tenant);
        assertThat(remaining()).isEmpty();
    }

    @Test
    void suppliesGoWhenTheirOperatorHasNotComeInTime() {
        assertThat(cleanup.afterVanished(tenant.key(CSV), Instant.now())).isInstanceOf(Requeue.After.class);
        assertThat(remaining()).hasSameElementsAs(SUPPLIES.keySet());

        Instant later = Instant.now().plus(SuppliedClusterObjects.GRACE);
        assertThat(cleanup.afterVanished(tenant.key(CSV), later)).isEqualTo(Requeue.NEVER);
        assertThat(remaining()).isEmpty();
    }

    @Test
    void whatIsSuppliedAfterOurFinalizerHasGoneStillGoesWithItsOperator() {
        ObjectNode csv = tenant.csv(CSV);
        csv.withArray("/metadata/finalizers").add("example.test/hold");
        tenant.install(csv);
        tenant.api().delete(Kind.CSV, tenant.key(CSV));
        eventually(() -> assertThat(JsonTrees.texts(tenant.get(Kind.CSV, CSV).at("/metadata/finalizers")))
                .doesNotContain(Finalizers.CSV_CLEANUP));
        supply();

        tenant.patch(Kind.CSV, CSV, "metadata: {finalizers: null}");

        eventually(() -> assertThat(remaining()).isEmpty());
    }

    @Test
    void aPriorityClassStaysWhileAnotherOperatorRunsUnderIt() {
        Tenant other = new Tenant(client).withGroup();
        ObjectNode user = other.csv(CSV);
        user.withObject("/spec/install/spec/deployments/0/spec/template/spec").put("priorityClassName", name.name());
        other.install(user);
        tenant.install(tenant.csv(CSV));

        uninstall(tenant);
        assertThat(remaining()).containsExactly(Kind.PRIORITY_CLASS);
    }

    private void supply() {
        SUPPLIES.forEach((kind, fields) -> createLabelled(kind, name, fields));
        eventually(() -> assertThat(supplies.of(tenant.key(CSV))).hasSameSizeAs(SUPPLIES.keySet()));
    }

    private void createLabelled(Kind kind, Key key, String fields) {
        ObjectNode object = kind.blank(key).setAll(yaml(fields));
        object.withObject("/metadata")
                .set("labels", JsonTrees.object(Labels.ownedBy(Kind.CSV.name(), tenant.namespace(), CSV)));
        tenant.api().create(kind, object);
    }

    private static void uninstall(Tenant from) {
        from.api().delete(Kind.CSV, from.key(CSV));
        from.awaitGone(Kind.CSV, from.key(CSV));
    }

    private List<Kind> remaining() {
        return SUPPLIES.keySet().stream()
                .filter(kind -> tenant.api().get(kind, name).isPresent())
                .toList();
    }
}
