package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.bundle;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What users wrote stays, and what a release dropped goes. */
@QuarkusTest
class UsersValuesTest extends TwoSites {
    private static final String OPERATOR = "{kind: ServiceAccount, name: operator}";

    @Test
    void anUpgradeKeepsWhatWasAddedChangedOrRemovedAndUpdatesTheRest() {
        here.offer(
                bundle("app", "1.0.0")
                        .ships(Kind.SECRET, "login", "data: {}")
                        .ships(Kind.CONFIG_MAP, "settings", "data: {changed: a, removed: a, follows: a, dropped: a}")
                        .ships(Kind.SERVICE, "web", "spec: {ports: [{name: http, port: 80}], selector: {app: old}}")
                        .ships(Kind.SERVICE_ACCOUNT, "operator", "imagePullSecrets: [{name: old}]")
                        .ships(Kind.ROLE, "reader", "rules: [%s]", READ_PODS),
                bundle("app", "2.0.0")
                        .replaces("1.0.0")
                        .ships(Kind.SECRET, "login", "stringData: {password: shipped, realm: new}")
                        .ships(Kind.CONFIG_MAP, "settings", "data: {changed: b, removed: b, follows: b, new: b}")
                        .ships(
                                Kind.SERVICE,
                                "web",
                                "spec: {type: ClusterIP, ports: [{name: http, port: 81}], selector: {name: new}}")
                        .ships(Kind.SERVICE_ACCOUNT, "operator", "imagePullSecrets: [{name: new}]")
                        .ships(Kind.ROLE, "reader", "rules: [%s]", READ_NODES));
        here.install("app", "1.0.0");
        String usersRule = "{apiGroups: [''], resources: [events], verbs: [list]}";
        here.patch(Kind.SECRET, "login", "stringData: {password: mine}");
        here.patch(Kind.CONFIG_MAP, "settings", "data: {changed: mine, removed: null, added: mine}");
        here.patch(Kind.SERVICE, "web", "spec: {type: NodePort}");
        here.patch(
                Kind.SERVICE_ACCOUNT,
                "operator",
                "{metadata: {annotations: {role: mine}}, imagePullSecrets: [{name: old}, {name: mine}]}");
        here.patch(Kind.ROLE, "reader", "rules: [%s, %s]", READ_PODS, usersRule);

        here.install("app", "2.0.0");

        assertThat(data(here.get(Kind.SECRET, "login"))).isEqualTo(Map.of("password", "mine", "realm", "new"));
        assertThat(data(here.get(Kind.CONFIG_MAP, "settings")))
                .isEqualTo(Map.of("changed", "mine", "added", "mine", "follows", "b", "new", "b"));
        JsonNode service = here.get(Kind.SERVICE, "web").path("spec");
        assertThat(JsonTrees.text(service, "/type") + JsonTrees.text(service, "/ports/0/port"))
                .isEqualTo("NodePort81");
        assertThat(service.path("selector")).isEqualTo(yaml("name: new"));
        JsonNode account = here.get(Kind.SERVICE_ACCOUNT, "operator");
        assertThat(account.path("imagePullSecrets").findValuesAsText("name")).containsExactly("mine", "new");
        assertThat(JsonTrees.annotation(account, "role")).isEqualTo("mine");
        assertThat(here.get(Kind.ROLE, "reader").path("rules")).containsExactly(yaml(usersRule), yaml(READ_NODES));
        assertThat(here.get(Kind.RELEASE, "app").toString()).doesNotContain("mine", "c2hpcHBlZA");
    }

    @Test
    void whatAReleaseDroppedGoesOnceItsSuccessorHasSucceededUnlessItHoldsData() {
        here.offer(
                bundle("app", "1.0.0")
                        .ships(crd("size"))
                        .ships(Kind.CLUSTER_ROLE_BINDING, unique, VIEWERS, "{kind: User, name: robot}")
                        .ships(Kind.ROLE_BINDING, "extended", VIEWERS, OPERATOR)
                        .ships(Kind.PRIORITY_CLASS, unique, "value: 1")
                        .ships(Kind.CONFIG_MAP, "untouched", "data: {a: b}")
                        .ships(Kind.SECRET, "filled", "{}"),
                bundle("app", "2.0.0").replaces("1.0.0"));
        here.install("app", "1.0.0");
        here.patch(Kind.SECRET, "filled", "stringData: {key: mine}");
        here.patch(Kind.ROLE_BINDING, "extended", "subjects: [%s, {kind: User, name: alice}]", OPERATOR);
        here.patch(Kind.CLUSTER_ROLE_BINDING, unique, "metadata: {annotations: {seen-by: scanner}}");

        here.subscribe("app", "2.0.0").awaitWritten("app", "2.0.0");
        here.tenant.setStatus(Kind.CSV, "app.v2.0.0", object("phase", "Failed"));
        here.tenant.await(Kind.RELEASE, "app", "/spec/revisions/0/outcome", "Failed");
        assertThat(here.get(Kind.CLUSTER_ROLE_BINDING, unique)).isNotEmpty();
        here.run("app", "2.0.0");

        assertThat(here.get(Kind.CLUSTER_ROLE_BINDING, unique)).isEmpty();
        assertThat(here.get(Kind.PRIORITY_CLASS, unique)).isEmpty();
        assertThat(here.get(Kind.CONFIG_MAP, "untouched")).isEmpty();
        assertThat(here.get(Kind.CRD, crdName())).isNotEmpty();
        assertThat(here.get(Kind.ROLE_BINDING, "extended").path("subjects").findValuesAsText("name"))
                .containsExactly("alice");
        assertThat(data(here.get(Kind.SECRET, "filled"))).containsEntry("key", "mine");
        assertThat(here.get(Kind.SECRET, "filled").at("/metadata/ownerReferences"))
                .isEmpty();
        assertThat(here.get(Kind.RELEASE, "app").at("/spec/revisions").findValuesAsText("outcome"))
                .containsExactly("Succeeded", "Succeeded");
    }

    @Test
    void aDeletedCsvTakesOnlyWhatIsUntouchedAndTheNextInstallFindsTheRest() {
        here.offer(bundle("app", "1.0.0")
                .ships(Kind.CONFIG_MAP, "untouched", "data: {a: b}")
                .ships(Kind.SECRET, "login", "stringData: {password: shipped}"));
        here.install("app", "1.0.0");
        here.delete(Kind.SUBSCRIPTION, "app");
        here.patch(Kind.SECRET, "login", "stringData: {password: mine}");
        here.delete(Kind.CSV, "app.v1.0.0");

        here.awaitGone(Kind.CONFIG_MAP, "untouched");
        here.awaitGone(Kind.SERVICE_ACCOUNT, "operator");
        eventually(() -> assertThat(here.get(Kind.SECRET, "login").at("/metadata/ownerReferences"))
                .isEmpty());

        here.install("app", "1.0.0").uninstall("app");
        assertThat(here.get(Kind.RELEASE, "app")).isEmpty();
        assertThat(data(here.get(Kind.SECRET, "login"))).containsEntry("password", "mine");
    }

    @Test
    void aPriorityClassStaysWhileSomebodyElseRunsUnderIt() {
        here.offer(bundle("app", "1.0.0").ships(Kind.PRIORITY_CLASS, unique, "value: 1"))
                .install("app", "1.0.0");
        ObjectNode spec = MadeUpBundle.deploymentSpec("theirs").put("replicas", 0);
        spec.withObject("/template/spec").put("priorityClassName", unique);
        there.create(Kind.DEPLOYMENT, "theirs", "spec: %s", spec);

        here.uninstall("app");

        assertThat(JsonTrees.label(here.get(Kind.PRIORITY_CLASS, unique), Labels.MANAGED))
                .isEqualTo("true");
    }

    @Test
    void theRecordKeepsTheConfigOfADeletedSubscription() {
        here.offer(bundle("app", "1.0.0")).install("app", "1.0.0");
        here.patch(Kind.SUBSCRIPTION, "app", "spec: {config: {nodeSelector: {pool: infra}}}");
        here.tenant.await(Kind.RELEASE, "app", "/spec/config/nodeSelector/pool", "infra");

        here.delete(Kind.SUBSCRIPTION, "app");
        eventually(() -> assertThat(here.tenant.list(Kind.INSTALL_PLAN)).isEmpty());
        assertThat(here.get(Kind.RELEASE, "app").at("/spec/config")).isNotEmpty();

        here.subscribe("app", "1.0.0");
        eventually(() ->
                assertThat(here.get(Kind.RELEASE, "app").at("/spec/config")).isEmpty());
    }
}
