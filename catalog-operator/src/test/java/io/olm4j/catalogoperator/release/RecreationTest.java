package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.testing.MadeUpBundle.bundle;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An object whose immutable fields change is created anew, with what its users had put there. */
@QuarkusTest
class RecreationTest extends TwoSites {
    private static final String ROLE =
            "{roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %s}, subjects: [%s]}";
    private static final String ROBOT = "{apiGroup: rbac.authorization.k8s.io, kind: User, name: robot}";
    private static final String SERVICE = "spec: {%s ports: [{port: 80}]}";

    @BeforeEach
    void createTheGlobalNamespace() {
        if (cluster.api().get(Kind.NAMESPACE, Key.clusterScoped("olm")).isEmpty()) {
            cluster.api().create(Kind.NAMESPACE, Kind.NAMESPACE.blank(Key.clusterScoped("olm")));
        }
    }

    @Test
    void everyKindThatHasImmutableFieldsIsRecreatedBothWays() {
        here.offer(
                version("1.0.0", "Opaque", "view", 1, ""),
                version("2.0.0", "example.com/key", "edit", 2, "clusterIP: None,")
                        .replaces("1.0.0"));
        here.install("app", "1.0.0");
        here.patch(Kind.SECRET, "key", "stringData: {password: mine}");
        here.patch(Kind.CONFIG_MAP, "frozen", "metadata: {annotations: {note: mine}}");
        here.patch(Kind.SERVICE, "web", "metadata: {labels: {team: mine}}");
        here.patch(Kind.ROLE_BINDING, "users", "subjects: [%s, {kind: User, name: me}]", ROBOT);
        there.create(Kind.SECRET, "key", "stringData: {password: theirs}");
        JsonNode neighbour = there.get(Kind.SECRET, "key");

        here.install("app", "2.0.0");
        assertShipped("example.com/key", "edit", 2);
        assertThat(here.get(Kind.SERVICE, "web").at("/spec/clusterIP").asText()).isEqualTo("None");

        here.annotate("app", "olm4j.io/downgrade: allow").install("app", "1.0.0");
        assertShipped("Opaque", "view", 1);
        assertThat(here.get(Kind.SERVICE, "web").at("/spec/clusterIP").asText()).matches("[0-9.]+");
        assertThat(there.get(Kind.SECRET, "key")).isEqualTo(neighbour);
        assertThat(copies()).isEmpty();
    }

    /** A finalizer opens the gap between deletion and creation, in which only the copy has the value. */
    @Test
    void aRecreationThatIsCutShortGoesOnFromItsCopy() {
        here.offer(secret("1.0.0", "Opaque"), secret("2.0.0", "example.com/key").replaces("1.0.0"))
                .install("app", "1.0.0");
        here.patch(Kind.SECRET, "key", "{metadata: {finalizers: [example.com/hold]}, stringData: {password: mine}}");
        here.subscribe("app", "2.0.0");
        eventually(() -> assertThat(JsonTrees.isBeingDeleted(here.get(Kind.SECRET, "key")))
                .isTrue());
        assertThat(copies()).hasSize(1);

        here.patch(Kind.SECRET, "key", "metadata: {finalizers: null}");

        here.run("app", "2.0.0");
        assertThat(data(here.get(Kind.SECRET, "key"))).containsEntry("password", "mine");
        assertThat(copies()).isEmpty();
        here.patch(Kind.SECRET, "key", "metadata: {finalizers: null}");
    }

    @Test
    void nothingIsDeletedOrWrittenIfTheNewObjectWouldBeRefused() {
        here.offer(
                        secret("1.0.0", "Opaque"),
                        secret("2.0.0", "kubernetes.io/tls").replaces("1.0.0"))
                .install("app", "1.0.0");
        JsonNode before = here.get(Kind.SECRET, "key");

        assertThat(here.subscribe("app", "2.0.0").awaitCondition("app", "UpgradeHeld", "PreflightFailed"))
                .contains("tls.crt");

        assertThat(here.get(Kind.SECRET, "key")).isEqualTo(before);
        assertThat(here.get(Kind.CSV, "app.v2.0.0")).isEmpty();
    }

    @Test
    void aCrdIsNeverRecreatedSinceItsResourcesWouldGoWithIt() {
        ObjectNode clusterWide = crd("size");
        clusterWide.withObject("/spec").put("scope", "Cluster");
        here.offer(
                bundle("app", "1.0.0").ships(crd("size")),
                bundle("app", "2.0.0").replaces("1.0.0").ships(clusterWide));
        here.install("app", "1.0.0");
        createWidget(there, "main", "{size: big}");

        assertThat(here.subscribe("app", "2.0.0").awaitCondition("app", "UpgradeHeld", "PreflightFailed"))
                .contains("spec.scope");

        assertThat(there.get(widgets, "main")).isNotEmpty();
        assertThat(here.get(Kind.CSV, "app.v2.0.0")).isEmpty();
    }

    @Test
    void theApproverIsToldWhatWillBeRecreated() {
        here.offer(secret("1.0.0", "Opaque"), secret("2.0.0", "example.com/key").replaces("1.0.0"))
                .install("app", "1.0.0");
        JsonNode before = here.get(Kind.SECRET, "key");
        here.patch(Kind.SUBSCRIPTION, "app", "spec: {installPlanApproval: Manual}");

        here.subscribe("app", "2.0.0").awaitCondition("app", "InstallPlanPending", "RequiresApproval");

        assertThat(here.tenant.list(Kind.INSTALL_PLAN))
                .extracting(plan -> JsonTrees.annotation(plan, "olm4j.io/summary"))
                .contains("app.v2.0.0 replaces app.v1.0.0\n~ Secret " + here.namespace
                        + "/key is deleted and created again\n");
        assertThat(here.get(Kind.SECRET, "key")).isEqualTo(before);
    }

    private void assertShipped(String secretType, String role, int number) {
        assertThat(here.get(Kind.SECRET, "key").path("type").asText()).isEqualTo(secretType);
        assertThat(data(here.get(Kind.SECRET, "key"))).isEqualTo(Map.of("password", "mine"));
        assertThat(data(here.get(Kind.CONFIG_MAP, "frozen"))).isEqualTo(Map.of("a", "v" + number));
        assertThat(JsonTrees.annotation(here.get(Kind.CONFIG_MAP, "frozen"), "note"))
                .isEqualTo("mine");
        assertThat(JsonTrees.label(here.get(Kind.SERVICE, "web"), "team")).isEqualTo("mine");
        assertThat(here.get(Kind.ROLE_BINDING, "users").path("subjects").findValuesAsText("name"))
                .containsExactly("robot", "me");
        assertThat(here.get(Kind.ROLE_BINDING, "users").at("/roleRef/name").asText())
                .isEqualTo(role);
        assertThat(here.get(Kind.CLUSTER_ROLE_BINDING, unique)
                        .at("/roleRef/name")
                        .asText())
                .isEqualTo(role);
        assertThat(here.get(Kind.PRIORITY_CLASS, unique).path("value").asInt()).isEqualTo(number);
    }

    private List<ObjectNode> copies() {
        return cluster.api().list(Kind.SECRET, "olm", "").stream()
                .filter(secret ->
                        JsonTrees.annotation(secret, "olm4j.io/copy-of").contains(here.namespace))
                .toList();
    }

    private static MadeUpBundle secret(String version, String type) {
        return bundle("app", version).ships(Kind.SECRET, "key", "{type: %s, stringData: {password: shipped}}", type);
    }

    private MadeUpBundle version(String version, String secretType, String role, int number, String address) {
        return secret(version, secretType)
                .ships(Kind.CONFIG_MAP, "frozen", "{immutable: true, data: {a: v%d}}", number)
                .ships(Kind.SERVICE, "web", SERVICE, address)
                .ships(Kind.ROLE_BINDING, "users", ROLE, role, ROBOT)
                .ships(Kind.CLUSTER_ROLE_BINDING, unique, ROLE, role, ROBOT)
                .ships(Kind.PRIORITY_CLASS, unique, "value: %d", number);
    }
}
