package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Document;
import io.olm4j.document.Documents;
import io.olm4j.json.JsonTrees;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.MadeUpCatalog;
import io.olm4j.k8s.e2e.support.Plugin;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator's life through {@code kubectl olm}. */
class PluginTest {
    private static final String SETTINGS = "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {level: %s}}";
    private static final String KEYS =
            "{apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {password: %s}}";

    private static final String CRD = "items.mart.e2e.olm4j.io";

    private final Administrator admin = new Administrator();
    private final Tenant tenant = admin.tenant();
    private final Plugin plugin = new Plugin(admin.namespace());
    private final MadeUpCatalog catalog = new MadeUpCatalog(admin.namespace());

    @TempDir
    Path folder;

    @BeforeAll
    static void needPods() {
        Cluster.assumeRealPods();
    }

    @AfterEach
    void cleanUp() {
        catalog.close();
        admin.close();
    }

    @Test
    void anOperatorIsFoundInstalledReviewedUpgradedAndTakenBack() {
        catalog.publish(
                folder,
                release("ledger", "1.0.0")
                        .ships(KEYS.formatted("first-secret"))
                        .with("/metadata/annotations", "operatorhub.io/ui-metadata-max-k8s-version: '1.35'"),
                release("ledger", "1.1.0")
                        .replaces("1.0.0")
                        .reading("secrets")
                        .ships(KEYS.formatted("second-secret"))
                        .with("/metadata/annotations", "description: \"Keeps \\e[2Jbooks\""),
                release("unrunnable", "1.0.0").needs("absent"));
        plugin.awaitPackages("ledger");

        assertThat(plugin.succeeds("search books"))
                .containsPattern("ledger +1.1.0")
                .doesNotContain("\033", "unrunnable");
        assertThat(plugin.succeeds("show ledger@1.0.0"))
                .contains(
                        "stable (default): 1.1.0, 1.0.0",
                        "OwnNamespace",
                        "in its namespaces: configmaps: get",
                        "/pause:latest");
        assertThat(plugin.endsWith(4, "install ledger")).contains("+ OperatorGroup", "--yes");
        assertThat(tenant.names("operatorgroups")).isEmpty();
        assertThat(plugin.endsWith(3, "install ledger@1.0.0 --manual --yes")).contains("kubectl olm approve ledger");
        assertThat(plugin.succeeds("approve ledger --yes"))
                .contains("ledger.v1.0.0 is new", "ledger.v1.0.0 is running.");

        admin.awaitCondition("ledger", "UpgradeHeld", "VersionPinned");
        assertThat(plugin.succeeds("list")).containsPattern("ledger +1.0.0 +1.1.0 +True +VersionPinned");
        assertThat(plugin.endsWith(1, "diff ledger"))
                .contains("No upgrade is planned", "+ ServiceAccount ledger, in its namespaces: secrets: get");
        assertThat(plugin.endsWith(1, "doctor --kube-version 1.36"))
                .contains("declares Kubernetes 1.35", "Upgrade to ledger.v1.1.0");

        admin.annotate("ledger", "olm4j.io/version-");
        String plan = admin.awaitWaitingPlan("ledger.v1.1.0").getMetadata().getName();
        admin.awaitCondition("ledger", "InstallPlanPending", "RequiresApproval");
        assertThat(plugin.endsWith(1, "diff ledger --full"))
                .contains(plan, "secrets: get", "--- installed/ClusterServiceVersion", "+  version: 1.1.0")
                .doesNotContain("-secret");
        assertThat(plugin.endsWith(3, "approve ledger --yes --plan install-other"))
                .contains("nothing was approved");
        plugin.succeeds("approve ledger --yes --plan " + plan);
        tenant.awaitOnly("ledger", "1.1.0");

        eventually(() -> assertThat(plugin.succeeds("history ledger"))
                .containsPattern("(?s)1.1.0 +Succeeded.*1.0.0 +Succeeded"));
        tenant.patch("subscription/ledger", "{'spec': {'installPlanApproval': 'Automatic'}}");
        assertThat(plugin.succeeds("rollback ledger --yes"))
                .contains("from 1.1.0 to 1.0.0", "ledger.v1.0.0 is running.");

        assertThat(plugin.endsWith(3, "install unrunnable --yes")).contains("ResolutionFailed", "absent");
        assertThat(plugin.endsWith(1, "doctor")).contains("Subscription " + admin.namespace() + "/unrunnable");
    }

    @Test
    void anExportGivesTheSameVersionsAndAPurgeSparesWhatANeighbourUses() {
        MadeUpBundle mart = release("mart", "1.0.0")
                .withItems("v1")
                .needs("till")
                .ships(SETTINGS.formatted("edited", "low"))
                .ships(SETTINGS.formatted("plain", "low"));
        catalog.publish(folder, mart, release("till", "1.0.0"));
        plugin.awaitPackages("mart");
        tenant.kubectl("apply", "-f", plugin.writes("install mart --dry-run -o yaml", folder.resolve("install.yaml")));
        tenant.awaitSucceeded("mart", "1.0.0");
        eventually(() -> assertThat(plugin.succeeds("list")).containsPattern("till +1.0.0 +- +True"));
        Path exported = plugin.writes("export", folder.resolve("export.yaml"));
        admin.addItem("mart", "");
        tenant.patch("configmap/edited", "{'data': {'level': 'high'}}");

        catalog.publish(
                folder, mart, release("till", "1.0.0"), release("till", "1.1.0").replaces("1.0.0"));
        eventually(() -> assertThat(tenant.names("csv")).contains("till.v1.1.0").doesNotContain("till.v1.0.0"));

        try (Administrator neighbour = new Administrator()) {
            applyElsewhere(exported, neighbour.namespace());
            neighbour.tenant().awaitSucceeded("mart", "1.0.0");
            assertThat(neighbour.tenant().names("csv")).contains("till.v1.0.0").doesNotContain("till.v1.1.0");
            Plugin theirs = new Plugin(neighbour.namespace());
            assertThat(theirs.endsWith(3, "uninstall till --yes")).contains("is needed by");

            assertThat(theirs.succeeds("uninstall mart --purge --yes"))
                    .contains(CRD + ": " + admin.namespace() + "/mart.v1.0.0 uses it");
            assertThat(neighbour.tenant().names("subscriptions")).isEmpty();
            assertThat(tenant.names(CRD)).containsExactly("data");
        }

        assertThat(plugin.succeeds("uninstall mart --dry-run"))
                .contains(CRD + ": with its resources, unless you add --purge");
        assertThat(plugin.succeeds("uninstall mart --purge --yes"))
                .contains(
                        "- Item " + admin.namespace() + "/data",
                        "- ConfigMap " + admin.namespace() + "/plain",
                        "/till.v1.1.0",
                        "/edited: it holds values");
        assertThat(tenant.names("configmaps")).contains("edited").doesNotContain("plain");
        assertThat(tenant.operators()).isEmpty();
        eventually(() -> assertThat(tenant.names("crd")).doesNotContain(CRD));
    }

    /** An empty namespace stands for the empty cluster. The catalog is global, and has moved on since. */
    private void applyElsewhere(Path exported, String namespace) {
        List<JsonNode> objects =
                Documents.read(exported).stream().map(Document::content).toList();
        assertThat(objects)
                .extracting(JsonTrees::kind)
                .containsSubsequence("Namespace", "OperatorGroup", "Subscription", "Subscription", "CatalogSource");
        for (JsonNode object : objects) {
            if (Set.of("OperatorGroup", "Subscription").contains(JsonTrees.kind(object))) {
                apply(
                        "%s",
                        object.toString()
                                .replace("amespace\":\"" + admin.namespace(), "amespace\":\"" + namespace)
                                .replace("[\"" + admin.namespace(), "[\"" + namespace));
            }
        }
    }
}
