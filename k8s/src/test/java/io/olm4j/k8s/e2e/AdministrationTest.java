package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Administrator.addCatalog;
import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.existing;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ResourceAccessMode;
import org.junit.jupiter.api.parallel.ResourceLock;

/** What olm4j adds for administrators. The scenarios run at once, each in its own namespace. */
@Order(Integer.MAX_VALUE) // it restarts the catalog-operator, so the concurrent classes finish first
class AdministrationTest {

    private static final String SHARED = "olm/administration";
    private static final String AUTOMATIC = "Automatic";
    private static final String MANUAL = "Manual";
    private static final String FIRST_ONLY = "olm4j.io/version: 1.0.0";
    private static final String CASCADE = "olm4j.io/uninstall: cascade";
    private static final String READER =
            "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: %s-reader}}";

    /** A restart by one scenario would take from another the last good content of its catalog, or the sight of a deletion. */
    private static final String RESTARTS = "restarts of the catalog-operator";

    @TempDir
    static Path sharedFolder;

    private final Administrator admin = new Administrator();
    private final Tenant tenant = admin.tenant();

    @BeforeAll
    static void publishTheSharedCatalog() {
        Cluster.assumeRealPods();
        String image = Cluster.REGISTRY + "/administration/catalog:latest";
        IdleOperators.pushCatalog(
                sharedFolder,
                image,
                release("etcd", "1.0.0"),
                release("etcd", "1.1.0").replaces("1.0.0"),
                release("etcd", "2.0.0").replaces("1.1.0"),
                release("cache", "1.0.0").ships("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"),
                release("broken", "1.0.0").withMissingImage(),
                release("vault", "1.0.0").withItems("v1"),
                release("vault", "1.1.0")
                        .replaces("1.0.0")
                        .withItems("v1", "v2")
                        .reading("secrets"),
                release("market", "1.0.0")
                        .needs("queue")
                        .needs("store")
                        .withItems("v1")
                        .ships(READER.formatted("market")),
                release("queue", "1.0.0").ships(READER.formatted("queue")),
                release("store", "1.0.0").withItems("v1"),
                release("journal", "1.0.0").withItems("v1"));
        addCatalog("olm", "administration", image, 0);
        kubectl("wait", "-n", "olm", "--for=condition=Ready", "catalogsource/administration", "--timeout=240s")
                .successfulOutput();
    }

    @AfterAll
    static void removeTheSharedCatalog() {
        kubectl("delete", "-n", "olm", "catalogsource/administration", "--ignore-not-found")
                .successfulOutput();
    }

    @AfterEach
    void removeTheNamespace() {
        admin.close();
    }

    @Test
    @Execution(CONCURRENT)
    void aPinHoldsAVersionAndABadOneChangesNothing() {
        admin.addGroup("group").subscribe(SHARED, "etcd", AUTOMATIC, "olm4j.io/version: '<2.0.0'");
        tenant.awaitSucceeded("etcd", "1.1.0");
        admin.awaitCondition("etcd", "UpgradeHeld", "VersionPinned", "etcd.v2.0.0");

        admin.annotate("etcd", "olm4j.io/version=newest");
        admin.awaitCondition("etcd", "ResolutionFailed", "ErrorPreventedResolution", "newest");
        admin.annotate("etcd", "olm4j.io/version=1.0.0");
        admin.awaitCondition("etcd", "ResolutionFailed", "ConstraintsNotSatisfiable", "olm4j.io/downgrade");
        assertThat(tenant.names("installplans")).hasSize(1);

        admin.annotate("etcd", "olm4j.io/version=<3.0.0");
        tenant.awaitSucceeded("etcd", "2.0.0");
    }

    @Test
    @Execution(CONCURRENT)
    void readyCanBeWaitedForAndCarriesTheRootCause() {
        admin.addGroup("group").subscribe(SHARED, "cache", AUTOMATIC, "");
        admin.subscribe(SHARED, "broken", AUTOMATIC, "");

        tenant.kubectl("wait", "--for=condition=Ready", "subscription/cache", "--timeout=240s");

        assertThat(tenant.kubectl("get", "csv", "cache.v1.0.0")).contains("Succeeded");
        tenant.kubectl("patch", "subscription/cache", "--type=merge", "-p", "{\"spec\":{\"channel\":\"stable\"}}");
        admin.awaitCondition("cache", "Ready", "InstallSucceeded", "Observed generation: 2.");
        admin.awaitCondition("broken", "Ready", "InstallCheckFailed", "/missing:latest");
    }

    @Test
    @Execution(CONCURRENT)
    void aRecreatedSubscriptionAdoptsItsOperatorAndGoesOn() {
        admin.addGroup("group").subscribe(SHARED, "etcd", AUTOMATIC, FIRST_ONLY);
        tenant.awaitSucceeded("etcd", "1.0.0");
        String uid = uidOfCsv("etcd.v1.0.0");

        tenant.kubectl("delete", "subscription", "etcd");
        admin.subscribe(SHARED, "etcd", AUTOMATIC, FIRST_ONLY);

        admin.awaitCondition("etcd", "Ready", "InstallSucceeded");
        assertThat(uidOfCsv("etcd.v1.0.0")).isEqualTo(uid);
        admin.annotate("etcd", "olm4j.io/version-");
        tenant.awaitSucceeded("etcd", "2.0.0");
    }

    @Test
    @Execution(CONCURRENT)
    void aFailedUpgradeMovesOnToAReleaseWithEdgesFromBothVersions(@TempDir Path folder) {
        MadeUpBundle good = release("app", "1.0.0");
        MadeUpBundle bad = release("app", "1.0.1").replaces("1.0.0").withMissingImage();
        IdleOperators.pushCatalog(folder, tenant.image("before"), good, bad);
        addCatalog(admin.namespace(), "own", tenant.image("before"), 0);
        admin.addGroup("group").subscribe(admin.namespace() + "/own", "app", AUTOMATIC, FIRST_ONLY);
        tenant.awaitSucceeded("app", "1.0.0");
        admin.annotate("app", "olm4j.io/version-");
        admin.awaitCondition("app", "Ready", "InstallCheckFailed", "app.v1.0.1 is Failed", "FailForward");

        IdleOperators.pushCatalog(
                folder,
                tenant.image("after"),
                good,
                bad,
                release("app", "1.0.2").replaces("1.0.0").skips("1.0.1"));
        addCatalog(admin.namespace(), "own", tenant.image("after"), 0);

        tenant.awaitSucceeded("app", "1.0.2");
        eventually(() -> assertThat(operators()).containsExactly("app.v1.0.2"));
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(RESTARTS)
    void aCatalogThatIsDownHoldsUpOnlyWhatNeedsItEvenAfterARestart(@TempDir Path folder) {
        String namespace = admin.namespace();
        IdleOperators.pushCatalog(
                folder, tenant.image("own"), release("app", "1.0.0").needs("etcd"));
        addCatalog(namespace, "own", tenant.image("own"), 0);
        IdleOperators.pushCatalog(folder, tenant.image("best"), release("etcd", "9.0.0"));
        addCatalog(namespace, "best", tenant.image("best"), 10);
        admin.addGroup("group").subscribe(namespace + "/own", "app", MANUAL, "");
        InstallPlan plan = admin.awaitWaitingPlan("app.v1.0.0", "etcd.v9.0.0");

        admin.takeCatalogDown("best", 10);
        admin.subscribe(namespace + "/best", "etdc", AUTOMATIC, "");
        admin.awaitCondition("etdc", "ResolutionFailed", "ConstraintsNotSatisfiable", "did you mean etcd?");

        restartCatalogOperator();
        tenant.kubectl("delete", "installplan", plan.getMetadata().getName());
        admin.subscribe(SHARED, "cache", AUTOMATIC, "");
        tenant.awaitSucceeded("cache", "1.0.0");
        admin.awaitCondition("app", "Ready", "ResolutionFailed", "Waiting for CatalogSource " + namespace + "/best");
        assertThat(tenant.names("installplans")).hasSize(1);

        addCatalog(namespace, "best", tenant.image("best"), 10);
        admin.awaitWaitingPlan("app.v1.0.0", "etcd.v9.0.0");
    }

    @Test
    @Execution(CONCURRENT)
    void aMisspeltSubscriptionFailsAloneWithSuggestions() {
        admin.addGroup("group").subscribe(SHARED, "etdc", AUTOMATIC, "");
        admin.awaitCondition("etdc", "Ready", "ResolutionFailed", "did you mean etcd?");

        admin.subscribe(SHARED, "cache", AUTOMATIC, "");

        tenant.awaitSucceeded("cache", "1.0.0");
        assertThat(tenant.subscription("cache").conditions())
                .extracting(SubscriptionCondition::type)
                .doesNotContain("ResolutionFailed");
        tenant.kubectl(
                "patch",
                "subscription/etdc",
                "--type=merge",
                "-p",
                "{\"spec\":{\"name\":\"etcd\",\"channel\":\"fast\"}}");
        admin.awaitCondition("etdc", "Ready", "ResolutionFailed", "set spec.channel to stable");
    }

    @Test
    @Execution(CONCURRENT)
    void manualApprovalReachesOnlyItsOwnOperatorUnlessTheGroupSaysOtherwise() {
        admin.addGroup("group").subscribe(SHARED, "etcd", MANUAL, FIRST_ONLY);
        admin.subscribe(SHARED, "cache", AUTOMATIC, "");
        tenant.awaitSucceeded("cache", "1.0.0");
        admin.awaitWaitingPlan("etcd.v1.0.0");

        admin.annotate("etcd", "olm4j.io/version=1.1.0");
        admin.awaitWaitingPlan("etcd.v1.1.0");
        admin.awaitEvent("Superseded", "etcd.v1.0.0");

        tenant.kubectl("annotate", "operatorgroup/group", "olm4j.io/approval-scope=namespace");
        admin.subscribe(SHARED, "journal", AUTOMATIC, "");
        admin.approve(admin.awaitWaitingPlan("etcd.v1.1.0", "journal.v1.0.0"));
        tenant.awaitSucceeded("etcd", "1.1.0");
        tenant.awaitSucceeded("journal", "1.0.0");
    }

    @Test
    @Execution(CONCURRENT)
    void theSubscriptionTellsOfAMissingOrDoubledGroup() {
        admin.subscribe(SHARED, "cache", MANUAL, "");
        admin.awaitCondition("cache", "Ready", "NoOperatorGroup");

        admin.addGroup("one").addGroup("two");
        admin.awaitCondition("cache", "Ready", "TooManyOperatorGroups", "one, two");

        tenant.kubectl("delete", "operatorgroup/two");
        admin.approve(admin.awaitWaitingPlan("cache.v1.0.0"));
        admin.awaitCondition("cache", "Ready", "InstallSucceeded");
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(value = RESTARTS, mode = ResourceAccessMode.READ)
    void whatIsDeletedComesBackUnlessPausedAndEditsStay() {
        admin.addGroup("group").subscribe(SHARED, "cache", AUTOMATIC, "");
        tenant.awaitSucceeded("cache", "1.0.0");
        String role = tenant.names("roles").stream()
                .filter(name -> name.startsWith("cache.v1.0.0-"))
                .findFirst()
                .orElseThrow();
        tenant.kubectl("patch", "role", role, "--type=json", "-p", """
                [{"op": "add", "path": "/rules/0/verbs/-", "value": "list"}]""");

        tenant.kubectl("delete", "serviceaccount/cache", "rolebinding/" + role, "configmap/settings");
        kubectl("delete", "clusterroles", "-l", "olm.permissions.hash,olm.owner.namespace=" + admin.namespace())
                .successfulOutput();
        for (String kind : List.of("ServiceAccount", "RoleBinding", "ConfigMap", "ClusterRole")) {
            admin.awaitEvent("Restored", kind + " ");
        }
        tenant.awaitSucceeded("cache", "1.0.0");
        assertThat(existing(Role.class, admin.namespace(), role)
                        .getRules()
                        .getFirst()
                        .getVerbs())
                .containsExactly("get", "list");

        admin.annotate("cache", "olm4j.io/paused=true");
        admin.awaitCondition("cache", "UpgradeHeld", "Paused");
        tenant.kubectl("delete", "serviceaccount/cache");
        admin.awaitCondition("cache", "Ready", "RequirementsNotMet");
        assertThat(tenant.names("serviceaccounts")).doesNotContain("cache");
        admin.annotate("cache", "olm4j.io/paused-");
        eventually(() -> existing(ServiceAccount.class, admin.namespace(), "cache"));

        String uid = uidOfCsv("cache.v1.0.0");
        tenant.kubectl("delete", "csv", "cache.v1.0.0", "--wait=false");
        admin.awaitEvent("Restoring", "cache.v1.0.0");
        tenant.awaitSucceeded("cache", "1.0.0");
        assertThat(uidOfCsv("cache.v1.0.0")).isNotEqualTo(uid);
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(value = RESTARTS, mode = ResourceAccessMode.READ)
    void repairHasOnlyTheRightsOfTheAccountThatInstalled() {
        String namespace = admin.namespace();
        String account = "--serviceaccount=" + namespace + ":installer";
        tenant.kubectl("create", "serviceaccount", "installer");
        tenant.kubectl("create", "clusterrolebinding", namespace, "--clusterrole=cluster-admin", account);
        admin.addGroup("group");
        tenant.kubectl("patch", "operatorgroup/group", "--type=merge", "-p", """
                {"spec": {"serviceAccountName": "installer"}}""");
        admin.subscribe(SHARED, "cache", AUTOMATIC, "");
        tenant.awaitSucceeded("cache", "1.0.0");

        tenant.kubectl("delete", "clusterrolebinding", namespace);
        tenant.kubectl("delete", "configmap/settings");

        admin.awaitEvent("RestoreFailed", namespace + ":installer");
        assertThat(tenant.names("configmaps")).doesNotContain("settings");
        tenant.kubectl("create", "rolebinding", "installer", "--clusterrole=edit", account);
        admin.awaitEvent("Restored", "ConfigMap settings");
    }

    @Test
    @Execution(CONCURRENT)
    void aPausedSubscriptionIsNotUpgraded() {
        admin.addGroup("group").subscribe(SHARED, "etcd", AUTOMATIC, FIRST_ONLY);
        tenant.awaitSucceeded("etcd", "1.0.0");

        admin.subscribe(SHARED, "etcd", AUTOMATIC, "olm4j.io/paused: 'true'");

        admin.awaitCondition("etcd", "UpgradeHeld", "Paused");
        assertThat(tenant.names("installplans")).hasSize(1);
        admin.annotate("etcd", "olm4j.io/paused-");
        tenant.awaitSucceeded("etcd", "2.0.0");
    }

    @Test
    @Execution(CONCURRENT)
    @ResourceLock(RESTARTS)
    void aCascadeWaitsForFinalizersSurvivesARestartAndLeavesData() {
        String store = "store-stable-administration-olm";
        admin.addGroup("group").subscribe(SHARED, "market", AUTOMATIC, CASCADE);
        tenant.awaitSucceeded("market", "1.0.0");
        tenant.awaitSucceeded(store, "1.0.0");
        admin.awaitCascadeArmed("market");
        admin.addItem("market", "example.com/cleanup");
        admin.addItem("store", "");

        tenant.kubectl("delete", "subscription/market", "--cascade=foreground", "--wait=false");

        admin.awaitCondition("market", "Ready", "UninstallBlocked", "Item " + admin.namespace() + "/data");
        restartCatalogOperator();
        assertThat(operators()).hasSize(3);
        tenant.kubectl(
                "patch",
                "items.market.e2e.olm4j.io/data",
                "--type=merge",
                "-p",
                "{\"metadata\":{\"finalizers\":null}}");
        eventually(() -> {
            assertThat(tenant.names("subscriptions")).containsExactly(store);
            assertThat(operators()).containsExactly("store.v1.0.0");
            assertThat(tenant.names("deployments")).containsExactly("store");
            assertThat(tenant.names("serviceaccounts")).containsExactly("default", "store");
            assertThat(tenant.names("clusterroles"))
                    .noneMatch(name -> name.startsWith("market") || name.startsWith("queue"));
        });
        assertThat(tenant.names("items.market.e2e.olm4j.io,items.store.e2e.olm4j.io"))
                .containsExactly("data", "data");

        tenant.kubectl("delete", "serviceaccount/store");
        admin.awaitEvent("Restored", "ServiceAccount store");
    }

    @Test
    @Execution(CONCURRENT)
    void aCascadeDoesNotHoldUpItsNamespace() {
        admin.addGroup("group").subscribe(SHARED, "cache", AUTOMATIC, CASCADE);
        tenant.awaitSucceeded("cache", "1.0.0");
        admin.awaitCascadeArmed("cache");

        admin.close();

        eventually(
                () -> assertThat(CLIENT.namespaces().withName(admin.namespace()).get())
                        .isNull());
    }

    @Test
    @Execution(CONCURRENT)
    void anUpgradeCanBePreviewedAndItsWaitingPlanSaysWhatChanges() {
        Path program = Path.of(System.getenv("DIST"), "bin", "catalog-operator");
        Path catalog = sharedFolder.resolve("configs");
        assertThat(Command.run(program, "resolve", "--catalog", catalog, "--package=etcd", "--installed=etcd.v1.0.0")
                        .successfulOutput())
                .contains("etcd.v1.0.0 -> etcd.v1.1.0 -> etcd.v2.0.0");
        admin.addGroup("group").subscribe(SHARED, "vault", MANUAL, FIRST_ONLY);
        String address = CLIENT.pods()
                .inNamespace("olm")
                .withLabel("olm.catalogSource", "administration")
                .list()
                .getItems()
                .getFirst()
                .getStatus()
                .getPodIP();
        assertThat(Command.run(program, "resolve", "--catalog", address + ":50051", "--package=market", "-o", "json")
                        .successfulOutput())
                .contains("\"queue.v1.0.0\"", "\"store.v1.0.0\"");
        admin.approve(admin.awaitWaitingPlan("vault.v1.0.0"));
        tenant.awaitSucceeded("vault", "1.0.0");

        admin.annotate("vault", "olm4j.io/version-");

        assertThat(admin.awaitWaitingPlan("vault.v1.1.0").getMetadata().getAnnotations())
                .containsEntry("olm4j.io/summary", """
                        vault.v1.1.0 replaces vault.v1.0.0
                        + ServiceAccount vault, in its namespaces: secrets: get
                        + CRD items.vault.e2e.olm4j.io: served version v2
                        - ServiceAccount vault, in its namespaces: configmaps: get
                        """);
        admin.awaitCondition("vault", "InstallPlanPending", "RequiresApproval");
        admin.awaitCondition("vault", "Ready", "InstallSucceeded");
    }

    private List<String> operators() {
        return admin.tenant().operators().stream()
                .map(csv -> csv.getMetadata().getName())
                .toList();
    }

    private String uidOfCsv(String name) {
        return existing(ClusterServiceVersion.class, admin.namespace(), name)
                .getMetadata()
                .getUid();
    }

    /** The scenarios beside it must bear that too. */
    private static synchronized void restartCatalogOperator() {
        kubectl("delete", "pods", "-n", "olm", "-l", "app=catalog-operator").successfulOutput();
    }
}
