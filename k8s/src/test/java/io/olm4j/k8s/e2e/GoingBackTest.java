package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Deadline;
import io.olm4j.k8s.e2e.support.MadeUpCatalog;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The version that is asked for is the version that runs, and a release that fails is undone. */
@Isolated
class GoingBackTest {
    private static final String SETTINGS =
            "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {version: %s}}";
    private static final String ROLLBACK = "olm4j.io/on-failure: rollback";

    private final Administrator admin = new Administrator().addGroup("group");
    private final Tenant tenant = admin.tenant();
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
    void thePinTakesTheOperatorUpThroughEveryHopAndOnRequestDownAgain() {
        catalog.publish(
                folder,
                version("pinned", "1.0.0").withItemFields("size"),
                version("pinned", "1.1.0").replaces("1.0.0").withItemFields("size"),
                version("pinned", "1.2.0").replaces("1.1.0").withItemFields("size", "backup"),
                version("pinned", "1.3.0").replaces("1.2.0"));
        catalog.install(admin, "pinned", "1.0.0");
        catalog.install(admin, "pinned", "1.2.0");
        assertThat(tenant.get("releases.olm4j.io/pinned", "{.spec.revisions[*].version}"))
                .isEqualTo("1.2.0 1.1.0 1.0.0");
        apply(
                "{apiVersion: pinned.e2e.olm4j.io/v1, kind: Item, metadata: {name: main, namespace: %s}, spec: {backup: nightly}}",
                admin.namespace());
        String deployment = tenant.get("deployment/pinned", "{.metadata.uid}");

        catalog.subscribe(admin, "pinned", "olm4j.io/version: 1.1.0");
        admin.awaitCondition("pinned", "Ready", "VersionOutOfRange", "olm4j.io/downgrade");
        catalog.install(admin, "pinned", "1.1.0", "olm4j.io/downgrade: allow");

        assertThat(tenant.get("items.pinned.e2e.olm4j.io/main", "{.spec.backup}"))
                .isEqualTo("nightly");
        assertThat(tenant.get("deployment/pinned", "{.metadata.uid}")).isEqualTo(deployment);
        awaitSettingsOf("1.1.0");
        catalog.install(admin, "pinned", "1.2.0");
        awaitSettingsOf("1.2.0");
    }

    @Test
    void aFailedReleaseIsRolledBackWithoutItsCatalogAndALaterOneIsTried() {
        MadeUpBundle broken = version("shaky", "2.0.0").replaces("1.0.0").withMissingImage();
        catalog.publish(folder, version("shaky", "1.0.0"));
        catalog.install(admin, "shaky", "1.0.0", ROLLBACK);
        List<String> pods = tenant.names("pods");
        catalog.publish(folder, broken);
        admin.awaitCondition("shaky", "UpgradeHeld", "VersionPinned", "shaky.v2.0.0");
        kubectl("delete", "pods", "-n", "olm", "--selector=app=catalog-operator")
                .successfulOutput();

        catalog.subscribe(admin, "shaky", ROLLBACK);
        awaitRollback("shaky", "1.0.0");

        assertThat(tenant.names("pods")).as("the pod that has run all along").containsAll(pods);
        String plans = tenant.get("installplans", "{.items[*].metadata.name}");
        kubectl("delete", "pods", "-n", "olm", "--selector=app=catalog-operator")
                .successfulOutput();
        admin.annotate("shaky", "olm4j.io/version=>=2.0.0");
        admin.awaitCondition("shaky", "Ready", "VersionOutOfRange", "was rolled back", "progress deadline");
        assertThat(tenant.get("installplans", "{.items[*].metadata.name}")).isEqualTo(plans);

        catalog.publish(folder, broken, version("shaky", "3.0.0").replaces("2.0.0"));
        tenant.awaitOnly("shaky", "3.0.0");
    }

    private void awaitRollback(String packageName, String version) {
        eventually(() -> assertThat(tenant.get("events", "{.items[*].reason}")).contains("InstallCheckFailed"));
        Deadline.within(Duration.ofSeconds(30), "The rollback", () -> {
            tenant.awaitOnly(packageName, version);
            admin.awaitCondition(packageName, "UpgradeHeld", "RolledBack");
        });
        awaitSettingsOf(version);
    }

    private void awaitSettingsOf(String version) {
        assertThat(tenant.get("configmap/settings", "{.data.version}")).isEqualTo(version);
        eventually(() -> assertThat(tenant.names("configmaps"))
                .filteredOn(name -> name.startsWith("only-"))
                .containsExactly("only-" + version));
    }

    private static MadeUpBundle version(String packageName, String version) {
        return release(packageName, version)
                .ships(SETTINGS.formatted("settings", version))
                .ships(SETTINGS.formatted("only-" + version, version));
    }
}
