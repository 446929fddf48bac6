package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Administrator.addCatalog;
import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.MadeUpCatalog;
import io.olm4j.k8s.e2e.support.Tenant;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** olm4j changes and deletes only what is its own. The scenarios run at once, each with packages of its own. */
class ReleasesTest {
    private static final MadeUpCatalog CATALOG = new MadeUpCatalog("releases");
    private static final String SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {%s}}";
    private static final String SETTINGS = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {%s}}";
    private static final String PRIORITY =
            "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: releases}, value: 5, description: %s}";
    private static final String BINDING = """
            {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: dropped},
             roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}, subjects: [{kind: User, name: robot}]}""";
    private static final String EXPORTED_ROLE = """
            {apiVersion: rbac.authorization.k8s.io/v1, kind: Role,
             metadata: {name: exported, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: gone, uid: 0000-1}]}}""";

    private final Administrator admin = new Administrator();
    private final Tenant tenant = admin.tenant();

    @BeforeAll
    static void publishTheCatalog(@TempDir Path folder) {
        Cluster.assumeRealPods();
        CATALOG.publish(
                folder,
                release("db", "1.0.0").withItemFields("size"),
                release("db", "2.0.0").replaces("1.0.0").withItemFields("size", "backup"),
                release("db", "3.0.0").replaces("2.0.0").withItemFields("size"),
                release("web", "1.0.0")
                        .ships(SECRET.formatted("login", ""))
                        .ships(SETTINGS.formatted("a: old, b: old"))
                        .ships(BINDING),
                release("web", "2.0.0")
                        .replaces("1.0.0")
                        .ships(SECRET.formatted("login", ""))
                        .ships(SETTINGS.formatted("a: new, b: new")),
                release("mail", "1.0.0")
                        .ships(SECRET.formatted("login", "password: shipped"))
                        .ships(PRIORITY.formatted("shipped")),
                release("safe", "1.0.0").in("old"),
                release("safe", "3.0.0")
                        .ships(SECRET.formatted("replaced", "password: shipped"))
                        .ships(SECRET.formatted("changed", "password: shipped"))
                        .ships(SETTINGS.formatted("a: b")),
                release("plain", "1.0.0").exportedFrom("author").ships(EXPORTED_ROLE),
                release("everywhere", "1.0.0"),
                release("needy", "1.0.0").needs("everywhere"));
    }

    @AfterAll
    static void removeTheCatalog() {
        CATALOG.close();
    }

    @AfterEach
    void removeTheNamespace() {
        admin.close();
    }

    @Test
    @Execution(CONCURRENT)
    void aSharedCrdNeverGoesBackwardsAndLosesAFieldOnlyWithAnApproval() {
        try (Administrator older = new Administrator()) {
            install(admin.addGroup("group"), "db", "2.0.0");
            eventually(() -> apply("""
                    {apiVersion: db.e2e.olm4j.io/v1, kind: Item, metadata: {name: main, namespace: %s}, spec: {backup: nightly}}
                    """, admin.namespace()));

            install(older.addGroup("group"), "db", "1.0.0");
            deleteAndAwaitCsv(older, "db", "1.0.0");
            assertThat(tenant.get("items.db.e2e.olm4j.io/main", "{.spec.backup}"))
                    .isEqualTo("nightly");

            admin.annotate("db", "olm4j.io/version-");
            admin.awaitCondition("db", "UpgradeHeld", "DataLoss", "spec.backup", "Item " + admin.namespace() + "/main");
            assertThat(tenant.get("items.db.e2e.olm4j.io/main", "{.spec.backup}"))
                    .isEqualTo("nightly");
            admin.approve(admin.awaitWaitingPlan("db.v3.0.0"));
            tenant.awaitSucceeded("db", "3.0.0");
        }
    }

    @Test
    @Execution(CONCURRENT)
    void anUpgradeKeepsUsersValuesAndPrunesWhatItDropped() {
        install(admin.addGroup("group"), "web", "1.0.0");
        tenant.patch("secret/login", "{'stringData': {'password': 'mine'}}");
        tenant.patch("configmap/settings", "{'data': {'a': 'mine', 'c': 'mine'}}");
        assertThat(tenant.names("rolebindings")).contains("dropped");

        install(admin, "web", "2.0.0");
        eventually(() -> assertThat(tenant.names("rolebindings")).doesNotContain("dropped"));
        deleteAndAwaitCsv(admin, "web", "2.0.0");

        assertThat(password("login")).isEqualTo("mine");
        assertThat(tenant.get("configmap/settings", "{.data.a} {.data.b} {.data.c}"))
                .isEqualTo("mine new mine");
    }

    @Test
    @Execution(CONCURRENT)
    void usersObjectsAreUsedOrStopTheInstallAndAreNeverDeleted() {
        tenant.kubectl("create", "secret", "generic", "login", "--from-literal=password=mine");
        tenant.kubectl("create", "serviceaccount", "mail");
        tenant.kubectl("create", "deployment", "mail", "--image=" + Cluster.REGISTRY + "/pause:latest", "--replicas=0");
        apply(PRIORITY, "mine");
        CATALOG.subscribe(admin.addGroup("group"), "mail", "olm4j.io/uninstall: cascade");
        admin.awaitCondition(
                "mail",
                "Ready",
                "OwnershipConflict",
                "mail.v1.0.0",
                "PriorityClass releases",
                "/mail, which belongs to whoever wrote it with kubectl");
        assertThat(tenant.operators()).isEmpty();

        tenant.kubectl("annotate", "deployment/mail", "olm4j.io/adopt=true");
        apply(PRIORITY, "shipped");
        tenant.awaitSucceeded("mail", "1.0.0");
        admin.awaitCascadeArmed("mail");
        tenant.kubectl("delete", "subscription/mail", "--timeout=240s");

        eventually(
                () -> assertThat(tenant.names("deployments,releases.olm4j.io")).isEmpty());
        assertThat(password("login")).isEqualTo("mine");
        tenant.kubectl("delete", "serviceaccount/mail", "priorityclass/releases");
    }

    @Test
    @Execution(CONCURRENT)
    void repairKeepsTheVersionAndNeverBringsBackAShippedPassword() {
        install(admin.addGroup("group"), "safe", "3.0.0");
        tenant.kubectl("delete", "subscription/safe");
        install(admin, "safe", "3.0.0");

        tenant.patch("secret/changed", "{'stringData': {'password': 'mine'}}");
        tenant.kubectl("delete", "secret/replaced", "secret/changed", "configmap/settings");
        tenant.kubectl("create", "secret", "generic", "replaced", "--from-literal=password=mine");
        admin.awaitEvent("Restored", "ConfigMap settings");
        tenant.patch("subscription/safe", "{'spec': {'channel': 'old'}}");
        deleteAndAwaitCsv(admin, "safe", "3.0.0");

        admin.awaitCondition("safe", "ObjectsMissing", "ContentChanged", "Secret " + admin.namespace() + "/changed");
        assertThat(tenant.names("secrets"))
                .filteredOn(name -> !name.startsWith("olm4j-bundle-"))
                .containsExactly("replaced");
        assertThat(password("replaced")).isEqualTo("mine");
    }

    @Test
    @Execution(CONCURRENT)
    void anExportedBundleInstallsAndKeepsItsConfigAndItsNeighboursWithoutASubscription(@TempDir Path folder) {
        install(admin.addGroup("group"), "plain", "1.0.0");
        String role = tenant.get("role/exported", "{.metadata.uid}");
        tenant.patch("subscription/plain", "{'spec': {'config': {'env': [{'name': 'MODE', 'value': 'quiet'}]}}}");
        eventually(() -> assertThat(tenant.get("deployment/plain", "{..env[0].value}")
                        + tenant.get("releases.olm4j.io/plain", "{..env[0].value}"))
                .isEqualTo("quietquiet"));
        String generation = tenant.get("deployment/plain", "{.metadata.generation}");
        tenant.kubectl("create", "deployment", "operand", "--image=none", "--replicas=0");
        tenant.patch(
                "deployment/operand",
                "{'metadata': {'labels': %s, 'ownerReferences': [{'apiVersion': 'rbac.authorization.k8s.io/v1', 'kind': 'Role', 'name': 'exported', 'uid': '%s'}]}}"
                        .formatted(tenant.get("deployment/plain", "{.metadata.labels}"), role));

        tenant.kubectl("delete", "subscription/plain");
        IdleOperators.pushCatalog(folder, tenant.image("other"), release("plain", "7.0.0"));
        addCatalog(admin.namespace(), "other", tenant.image("other"), 0);
        tenant.kubectl("wait", "--for=condition=Ready", "catalogsource/other", "--timeout=240s");
        assertThat(tenant.get("deployment/plain", "{.metadata.generation}")).isEqualTo(generation);

        apply("""
                {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: plain, namespace: %1$s},
                 spec: {name: plain, source: other, sourceNamespace: %1$s, startingCSV: plain.v7.0.0}}
                """, admin.namespace());
        admin.awaitCondition("plain", "Ready", "NoUpgradePath", "plain.v7.0.0", "plain.v1.0.0");
        assertThat(tenant.names("deployments")).containsExactly("operand", "plain");
        assertThat(tenant.get("role/exported", "{.metadata.uid}")).isEqualTo(role);
    }

    @Test
    @Execution(CONCURRENT)
    void aGlobalInstallMeetsADependencyAndIsNotDuplicated() {
        try (Tenant home = new Administrator().tenant()) {
            home.addGroupForAllNamespaces();
            install(new Administrator(home), "everywhere", "1.0.0");

            install(admin.addGroup("group"), "needy", "1.0.0");
            CATALOG.subscribe(admin, "everywhere", "");

            admin.awaitCondition(
                    "everywhere",
                    "Ready",
                    "ResolutionFailed",
                    "everywhere.v1.0.0 is installed in namespace " + home.namespace());
            assertThat(tenant.names("installplans")).hasSize(1);
        }
    }

    @Test
    @Execution(CONCURRENT)
    void aConfigMapOutlivesTheCatalogThatServesIt() {
        tenant.kubectl("create", "configmap", "content", "--from-literal=packages=[]");
        apply("""
                {apiVersion: operators.coreos.com/v1alpha1, kind: CatalogSource, metadata: {name: own, namespace: %s},
                 spec: {sourceType: configmap, configMap: content}}
                """, admin.namespace());
        eventually(() -> assertThat(tenant.names("pods")).isNotEmpty());

        tenant.kubectl("delete", "catalogsource/own");

        eventually(() -> assertThat(tenant.names("pods,services")).isEmpty());
        assertThat(tenant.names("configmaps")).contains("content");
    }

    private static void install(Administrator someone, String packageName, String version) {
        CATALOG.subscribe(someone, packageName, "olm4j.io/version: <=" + version);
        someone.tenant().awaitSucceeded(packageName, version);
    }

    /** Only once its predecessor has gone, which would otherwise take over again. */
    private static void deleteAndAwaitCsv(Administrator someone, String packageName, String version) {
        eventually(() -> assertThat(someone.tenant().operators()).hasSize(1));
        someone.tenant().kubectl("delete", "csv", packageName + ".v" + version);
        someone.tenant().awaitSucceeded(packageName, version);
    }

    private String password(String secret) {
        return new String(Base64.getDecoder().decode(tenant.get("secret/" + secret, "{.data.password}")), UTF_8);
    }
}
