package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.bundle;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Operators without a record, as the original OLM and olm4j's first release left them. */
@QuarkusTest
class RecoveryTest extends TwoSites {
    private static final String CSV = "app.v1.0.0";

    @ParameterizedTest
    @ValueSource(strings = {"catalog", "catalog-operator"})
    void whatAPlanProvablyMadeIsOursAndTheRestIsFound(String installer) {
        installAs(installer);
        eventually(() -> {
            here.tenant.setStatus(
                    Kind.SUBSCRIPTION,
                    "app",
                    object("installedCSV", CSV, "currentCSV", CSV, "lastUpdated", "2026-01-01T00:00:00Z"));
            assertThat(here.ownership("app", Kind.CONFIG_MAP, "settings")).isEqualTo("Created");
        });
        assertThat(Stream.of("-made", "-older", "-unmanaged")
                        .map(role -> here.ownership("app", Kind.CLUSTER_ROLE, unique + role)))
                .containsExactly("Created", "Found", "Found");
        assertThat(here.ownership("app", Kind.SERVICE_ACCOUNT, "operator")).isEqualTo("Found");
        assertThat(here.ownership("app", Kind.ROLE, "missing")).isEmpty();

        here.patch(Kind.SUBSCRIPTION, "app", "metadata: {annotations: null}");
        here.run("app", "2.0.0");
        assertThat(data(here.get(Kind.CONFIG_MAP, "settings"))).isEqualTo(Map.of("changed", "mine", "follows", "b"));
        assertThat(here.get(Kind.CLUSTER_ROLE, unique + "-older").path("rules"))
                .containsExactly(MadeUpBundle.yaml(READ_NODES));
        assertThat(here.get(Kind.CLUSTER_ROLE, unique + "-made")).isEmpty();

        here.uninstall("app");
        assertThat(List.of(
                        here.get(Kind.CLUSTER_ROLE, unique + "-older"),
                        here.get(Kind.CLUSTER_ROLE, unique + "-unmanaged"),
                        here.get(Kind.CONFIG_MAP, "settings"),
                        here.get(Kind.SERVICE_ACCOUNT, "operator")))
                .allMatch(object -> !object.isMissingNode()
                        && object.at("/metadata/ownerReferences").isEmpty());
    }

    @Test
    void aDeletedReleaseIsBuiltAgainFromTheObjectsAlone() {
        here.offer(
                bundle("app", "1.0.0")
                        .ships(Kind.CONFIG_MAP, "settings", "data: {changed: a, follows: a}")
                        .ships(Kind.CLUSTER_ROLE, unique, "rules: [%s]", READ_PODS),
                bundle("app", "2.0.0")
                        .replaces("1.0.0")
                        .ships(Kind.CONFIG_MAP, "settings", "data: {changed: b, follows: b}"));
        here.install("app", "1.0.0").patch(Kind.CONFIG_MAP, "settings", "data: {changed: mine}");
        JsonNode before = here.get(Kind.RELEASE, "app");
        here.tenant
                .list(Kind.INSTALL_PLAN)
                .forEach(plan -> here.tenant.delete(Kind.INSTALL_PLAN, JsonTrees.name(plan)));

        here.tenant.delete(Kind.RELEASE, "app");

        eventually(() ->
                assertThat(here.get(Kind.RELEASE, "app").findValues("id")).hasSameElementsAs(before.findValues("id")));
        here.install("app", "2.0.0");
        assertThat(data(here.get(Kind.CONFIG_MAP, "settings"))).isEqualTo(Map.of("changed", "mine", "follows", "b"));
        assertThat(here.get(Kind.CLUSTER_ROLE, unique)).isEmpty();
    }

    /** Leaves what an earlier installer would, with a plan that claims more than is true. */
    private void installAs(String installer) {
        ResourceClient earlier = new ControllerRuntime(client, installer).api();
        ObjectNode usersAccount = here.create(Kind.SERVICE_ACCOUNT, "operator", "{}");
        ObjectNode older = earlier.create(
                Kind.CLUSTER_ROLE, managed(Kind.CLUSTER_ROLE, "", unique + "-older", "rules: [%s]", READ_PODS));
        eventually(() -> assertThat(Instant.now())
                .isAfter(JsonTrees.instant(older.at("/metadata/creationTimestamp"))
                        .plusSeconds(1)));
        here.offer(bundle("app", "2.0.0")
                .replaces("1.0.0")
                .ships(Kind.CONFIG_MAP, "settings", "data: {changed: b, follows: b}")
                .ships(Kind.CLUSTER_ROLE, unique + "-older", "rules: [%s]", READ_NODES));
        here.create(
                Kind.SUBSCRIPTION,
                "app",
                "{metadata: {annotations: {olm4j.io/paused: 'true'}}, spec: {name: app, source: main, sourceNamespace: %s}}",
                unique);
        here.create(
                Kind.INSTALL_PLAN,
                "old",
                "spec: {clusterServiceVersionNames: [%s], approval: Automatic, approved: true}",
                CSV);
        // Without a package or a Subscription that names it, it gets no record yet.
        JsonNode owner = JsonTrees.owner(
                Kind.CSV.name(),
                CSV,
                JsonTrees.uid(here.create(Kind.CSV, CSV, "%s", MadeUpBundle.csv(CSV, "1.0.0"))),
                false);
        ObjectNode settings =
                managed(Kind.CONFIG_MAP, unique, "settings", "data: {changed: a, follows: a, dropped: a}");
        JsonTrees.addOwner(settings, owner);
        JsonTrees.addOwner(usersAccount, owner);
        earlier.create(Kind.CONFIG_MAP, settings);
        earlier.update(Kind.SERVICE_ACCOUNT, usersAccount);
        earlier.create(Kind.CLUSTER_ROLE, managed(Kind.CLUSTER_ROLE, "", unique + "-made", "{}"));
        here.create(Kind.CLUSTER_ROLE, unique + "-unmanaged", "{}");
        here.patch(Kind.CONFIG_MAP, "settings", "data: {changed: mine}");
        here.tenant.setStatus(
                Kind.INSTALL_PLAN,
                "old",
                object(
                        "phase",
                        "Complete",
                        "catalogSources",
                        List.of("main"),
                        "plan",
                        List.of(
                                step("ServiceAccount", "operator", "Present"),
                                step("ConfigMap", "settings", "Created"),
                                step("Role", "missing", "Created"),
                                step("ClusterRole", unique + "-made", "Created"),
                                step("ClusterRole", unique + "-older", "Created"),
                                step("ClusterRole", unique + "-unmanaged", "Created"))));
    }

    private static ObjectNode managed(Kind kind, String namespace, String name, String fields, Object... values) {
        ObjectNode object = kind.blank(new Key(namespace, name)).setAll(MadeUpBundle.yaml(fields, values));
        JsonTrees.labels(object).put(Labels.MANAGED, "true");
        return object;
    }

    private ObjectNode step(String kind, String name, String status) {
        ObjectNode resource = object(
                "group",
                "",
                "version",
                "v1",
                "kind",
                kind,
                "name",
                name,
                "sourceName",
                "main",
                "sourceNamespace",
                unique);
        return object("resolving", CSV, "status", status, "resource", resource);
    }
}
