package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Site;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What somebody with only {@code edit} in a namespace can have installed, and what an install under an account may do to CRDs. */
@Execution(ExecutionMode.CONCURRENT)
class EditorsTest {
    private static final List<String> EDITS = List.of(
            "{\"spec\": {\"source\": \"other\"}}",
            "{\"spec\": {\"config\": {\"env\": [{\"name\": \"LD_PRELOAD\", \"value\": \"/mine.so\"}]}}}",
            "{\"spec\": {\"installPlanApproval\": \"Manual\"}}",
            "{\"metadata\": {\"annotations\": {\"olm4j.io/patches\": \"[]\"}}}",
            "{\"metadata\": {\"annotations\": {\"olm4j.io/version\": null}}}");

    private static Site library;

    private Site site;

    @BeforeAll
    static void publish(@TempDir Path folder) {
        Cluster.assumeRealPods();
        library = new Site(folder);
        library.publish(
                release("admins", "1.0.0"),
                release("offered", "1.0.0"),
                release("reserved", "1.0.0"),
                release("ownitems", "1.0.0").withItemFields("size"),
                release("ownitems", "1.1.0").replaces("1.0.0").withItemFields("size", "colour"),
                release("overreach", "1.0.0").withItems("v1"),
                release("borrowed", "1.0.0").withItemFields("size"),
                release("borrowed", "1.1.0").replaces("1.0.0").withItemFields("size"),
                release("borrowed", "1.2.0").replaces("1.1.0").withItemFields("size", "colour"),
                release("personal", "1.0.0").withItems("v1", "v2"));
    }

    @AfterAll
    static void withdraw() {
        Optional.ofNullable(library).ifPresent(Site::close);
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        site = new Site(folder);
        site.useCatalogOf(library);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void anEditorCanNeitherSubscribeNorChangeWhatAnAdministratorsSubscriptionRuns() throws IOException {
        site.subscribe("admins", "olm4j.io/version: 1.x");
        makeEditor(site);

        assertRefused(subscribeAsEditor(site, "wanted", "main"));
        EDITS.forEach(edit -> assertRefused(patchAsEditor("admins", edit)));

        patchAsEditor("admins", "{\"metadata\": {\"labels\": {\"team\": \"a\"}, \"annotations\": {\"note\": \"b\"}}}")
                .successfulOutput();
        site.tenant().awaitOnly("admins", "1.0.0");
    }

    @Test
    void aPolicyOpensOnePackageOfOneCatalogInTheNamespacesThatItSelects() throws IOException {
        site.subscribe("reserved", "");
        site.tenant().awaitOnly("reserved", "1.0.0");
        makeEditor(site);
        site.policy(
                "allow",
                "allow: [{catalog: %s, package: offered}, {catalog: %s, package: second}]",
                site.catalog(),
                site.catalog());

        eventually(() -> subscribeAsEditor(site, "offered", "main").successfulOutput());
        site.tenant().awaitOnly("offered", "1.0.0");
        patchAsEditor("offered", EDITS.get(2)).successfulOutput();

        assertRefused(subscribeAsEditor(site, "wanted", "main"));
        assertRefused(subscribeAsEditor(site, "second", "other"));
        assertRefused(patchAsEditor("offered", EDITS.getFirst()));
        assertRefused(patchAsEditor("reserved", "{\"spec\": {\"name\": \"second\"}}"));
        try (Site neighbour = new Site(site.scratch())) {
            makeEditor(neighbour);
            assertRefused(subscribeAsEditor(neighbour, "offered", "main"));
        }
        site.policy("stricter", "allow: [{package: second}]");
        eventually(() ->
                assertRefused(patchAsEditor("offered", "{\"spec\": {\"channel\": \"" + UUID.randomUUID() + "\"}}")));
    }

    @Test
    void aLimitedInstallCreatesACrdOnlyIfPermittedAndThenKeepsItUpToDate() throws IOException {
        limit(site);
        makeEditor(site);
        eventually(() -> subscribeAsEditor(site, "ownitems", "main").successfulOutput());
        site.admin().annotate("ownitems", "olm4j.io/version=1.0.0");

        site.admin()
                .awaitCondition(
                        "ownitems",
                        "Ready",
                        "PreflightFailed",
                        "ownitems.v1.0.0",
                        "installer may not create",
                        "InstallPolicy");
        assertThat(site.tenant().names("crds")).doesNotContain("items.ownitems.e2e.olm4j.io");

        site.policy("allow", "allow: [{package: ownitems}]");
        site.tenant().awaitOnly("ownitems", "1.0.0");
        site.admin().annotate("ownitems", "olm4j.io/version=1.1.0");
        site.tenant().awaitOnly("ownitems", "1.1.0");
        site.awaitText("crd/items.ownitems.e2e.olm4j.io", "{.spec}", "colour");
    }

    @Test
    void aRefusedInstallLeavesNoCrdBehind() {
        limit(site);
        site.tenant().kubectl("delete", "clusterrolebinding", site.namespace());
        site.policy("allow", "allow: [{package: overreach}]");
        site.subscribe("overreach", "");

        site.admin().awaitCondition("overreach", "Ready", "PreflightFailed", "forbidden");
        assertThat(site.tenant().names("crds")).doesNotContain("items.overreach.e2e.olm4j.io");
    }

    @Test
    void aLimitedInstallUsesAnotherReleasesCrdButDoesNotChangeIt() {
        String crd = "crd/items.borrowed.e2e.olm4j.io";
        try (Site owner = new Site(site.scratch())) {
            owner.useCatalogOf(library);
            owner.subscribe("borrowed", "olm4j.io/version: 1.0.0");
            owner.tenant().awaitOnly("borrowed", "1.0.0");
            String before = owner.tenant().get(crd, "{.metadata.generation} {.metadata.annotations}");

            limit(site);
            site.subscribe("borrowed", "olm4j.io/version: 1.1.0");
            site.tenant().awaitOnly("borrowed", "1.1.0");
            site.subscribe("borrowed", "");

            site.admin()
                    .awaitCondition(
                            "borrowed",
                            "UpgradeHeld",
                            "OwnershipConflict",
                            owner.namespace(),
                            "colour",
                            "olm4j.io/adopt");
            assertThat(owner.tenant().get(crd, "{.metadata.generation} {.metadata.annotations}"))
                    .isEqualTo(before);

            owner.tenant().kubectl("annotate", crd, "olm4j.io/adopt=true");
            site.tenant().awaitOnly("borrowed", "1.2.0");
        }
    }

    @Test
    void aLimitedInstallDoesNotChangeAPersonsCrd() {
        apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: items.personal.e2e.olm4j.io}
                spec:
                  group: personal.e2e.olm4j.io
                  scope: Namespaced
                  names: {kind: Item, plural: items}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                """);
        limit(site);
        site.policy("allow", "allow: [{package: personal}]");
        site.subscribe("personal", "");

        site.admin().awaitCondition("personal", "Ready", "OwnershipConflict", "v2");
        assertThat(site.tenant().get("crd/items.personal.e2e.olm4j.io", "{.metadata.generation}"))
                .isEqualTo("1");
    }

    /** The account may do all that the operator needs, but nothing to CRDs. */
    private static void limit(Site site) {
        Tenant tenant = site.tenant();
        tenant.kubectl("create", "serviceaccount", "installer");
        apply("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %s}
                rules: [{apiGroups: ['', apps, rbac.authorization.k8s.io, operators.coreos.com], resources: ['*'], verbs: ['*']}]
                """, site.namespace());
        tenant.kubectl(
                "create",
                "clusterrolebinding",
                site.namespace(),
                "--clusterrole=" + site.namespace(),
                "--serviceaccount=" + site.namespace() + ":installer");
        tenant.patch("operatorgroup/group", "{'spec': {'serviceAccountName': 'installer'}}");
    }

    private static void makeEditor(Site site) {
        site.tenant().kubectl("create", "rolebinding", "editor", "--clusterrole=edit", "--user=editor");
        eventually(() -> site.tenant().kubectl("auth", "can-i", "create", "subscriptions", "--as=editor"));
    }

    private static Command subscribeAsEditor(Site site, String packageName, String catalog) throws IOException {
        Path manifest = Files.writeString(
                site.scratch().resolve("subscription.yaml"), """
                apiVersion: operators.coreos.com/v1alpha1
                kind: Subscription
                metadata: {name: %2$s, namespace: %1$s}
                spec: {name: %2$s, sourceNamespace: %1$s, source: %3$s}
                """.formatted(site.namespace(), packageName, catalog));
        return kubectl("create", "--as=editor", "-f", manifest);
    }

    private Command patchAsEditor(String subscription, String patch) {
        return kubectl(
                "patch",
                "--as=editor",
                "-n",
                site.namespace(),
                "subscription",
                subscription,
                "--type=merge",
                "-p",
                patch);
    }

    private static void assertRefused(Command attempt) {
        assertThat(attempt.output()).contains("forbidden", "spec.serviceAccountName", "InstallPolicy");
    }
}
