package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.Site;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What an InstallPolicy lets in, and when. */
@Execution(ExecutionMode.CONCURRENT)
class InstallPolicyTest {
    private static final String HELD = "UpgradeHeld";
    private static final String REASON = "InstallPolicy";

    private static Site library;

    private Site site;

    @BeforeAll
    static void publish(@TempDir Path folder) {
        Cluster.assumeRealPods();
        library = new Site(folder);
        library.publish(
                release("wall", "1.0.0").needs("brick"),
                release("wall", "2.0.0").replaces("1.0.0"),
                release("brick", "1.0.0"),
                release("veteran", "1.0.0"),
                release("base", "1.0.0"),
                release("base", "1.1.0").replaces("1.0.0"),
                release("tower", "1.0.0").needs("base"),
                release("belated", "1.0.0"),
                release("asks", "1.0.0"),
                release("asks", "1.1.0").replaces("1.0.0"),
                release("asks", "1.2.0").replaces("1.1.0").reading("secrets"),
                release("frail", "1.0.0"),
                release("frail", "2.0.0").replaces("1.0.0").withMissingImage(),
                release("waits", "1.0.0"));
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
    void onlyWhatEveryPolicyAllowsIsInstalledDependenciesIncluded() {
        site.policy("wide", "allow: [{catalog: %s}]", site.catalog());
        String narrow = site.policy("narrow", "allow: [{package: wall, version: 1.x}]");
        site.subscribe("wall", "");

        site.admin()
                .awaitCondition(
                        "wall", "ResolutionFailed", "ConstraintsNotSatisfiable", narrow + " does not allow brick");
        assertThat(site.tenant().operators()).isEmpty();

        site.policy("narrow", "allow: [{package: wall, version: 1.x}, {package: brick}]");
        site.tenant().awaitOnly("wall", "1.0.0");
        site.admin().awaitCondition("wall", HELD, REASON, narrow + " does not allow wall 2.0.0");
    }

    @Test
    void aNewPolicyListsWhatRunsAgainstItAndLetsThatBeRepaired() {
        site.subscribe("veteran", "");
        site.tenant().awaitOnly("veteran", "1.0.0");
        List<String> pods = site.tenant().names("pods");

        String policy = "installpolicy/"
                + site.policy(
                        "nothing",
                        "allow: [], requireApproval: [Always], windows: [%s]",
                        windowIn(Duration.ofHours(6)));

        site.awaitText(policy, "{.status}", "veteran.v1.0.0", site.namespace(), "does not allow", "Violations");
        assertThat(site.tenant().names("pods")).isEqualTo(pods);
        site.tenant().kubectl("delete", "csv/veteran.v1.0.0");
        site.tenant().awaitOnly("veteran", "1.0.0");
        site.policy("nothing", "allow: [{package: veteran}]");
        eventually(() -> assertThat(site.tenant().get(policy, "{.status.violations[*]}{.status.conditions[*].status}"))
                .isEqualTo("True True"));
    }

    @Test
    void aWindowHoldsUpgradesButNoInstallThatNeedsTheHeldOperator() {
        String policy = site.policy("night", "windows: [%s]", windowIn(Duration.ofHours(6)));
        site.subscribe("base", "olm4j.io/version: 1.0.0");
        site.tenant().awaitOnly("base", "1.0.0");

        site.subscribe("base", "");
        site.admin().awaitCondition("base", HELD, REASON, policy, ":00:00Z");
        site.subscribe("tower", "");
        site.tenant().awaitOnly("tower", "1.0.0");
        site.tenant().awaitOnly("base", "1.0.0");

        site.policy("night", "windows: [%s]", windowIn(Duration.ofHours(-1)));
        site.tenant().awaitOnly("base", "1.1.0");
    }

    @Test
    void aPlanThatIsApprovedAfterAPolicyForbadeItDoesNotStart() {
        site.admin().subscribe(site.catalog(), "belated", "Manual", "");
        InstallPlan plan = site.admin().awaitWaitingPlan("belated.v1.0.0");

        String policy = site.policy("nothing", "allow: []");
        site.admin().approve(plan);

        site.awaitText("installplan/" + plan.getMetadata().getName(), "{.status.message}", policy);
        assertThat(site.tenant().operators()).isEmpty();
    }

    @Test
    void newPermissionsNeedApprovalWhateverTheSubscriptionSays() {
        String policy = site.policy("review", "requireApproval: [NewPermissions]");
        site.subscribe("asks", "olm4j.io/version: 1.0.0");
        site.admin().approve(site.admin().awaitWaitingPlan("asks.v1.0.0"));
        site.tenant().awaitOnly("asks", "1.0.0");

        site.subscribe("asks", "");

        site.tenant().awaitOnly("asks", "1.1.0");
        site.admin().awaitCondition("asks", HELD, REASON, policy, "new permissions", "spec.approved");
        site.admin().approve(site.admin().awaitWaitingPlan("asks.v1.2.0"));
        site.tenant().awaitOnly("asks", "1.2.0");
    }

    @Test
    void aRollbackWaitsForNeitherApprovalNorAWindow() {
        site.subscribe("frail", "olm4j.io/version: 1.0.0");
        site.tenant().awaitOnly("frail", "1.0.0");
        site.policy("strict", "requireApproval: [Always]");
        site.subscribe("frail", "");
        site.admin().approve(site.admin().awaitWaitingPlan("frail.v2.0.0"));
        site.awaitText("csv", "{.items[*].status.phase}", "Failed");

        site.policy(
                "strict", "requireApproval: [Always], minimumAge: 168h, windows: [%s]", windowIn(Duration.ofHours(6)));
        site.subscribe("frail", "olm4j.io/on-failure: rollback");

        site.tenant().awaitOnly("frail", "1.0.0");
    }

    @Test
    void aMalformedPolicyIsRefusedOrHoldsOnlyWhatItSelects() {
        assertThatThrownBy(() -> site.policy("bad", "minimumAge: 7d")).hasMessageContaining("minimumAge");
        assertThatThrownBy(() -> site.policy("bad", "windows: [{days: [Sunday]}]"))
                .hasMessageContaining("days");
        String policy = site.policy("bad", "windows: [{timeZone: Europe/Berlim}]");
        site.subscribe("waits", "");

        site.awaitText(
                "installpolicy/" + policy, "{.status.conditions[0]}", "Malformed", "spec.windows[0]", "Europe/Berlim");
        site.admin().awaitCondition("waits", "ResolutionFailed", "ConstraintsNotSatisfiable", policy, "Europe/Berlim");
        try (Site neighbour = new Site(site.scratch())) {
            neighbour.useCatalogOf(library);
            neighbour.subscribe("waits", "");
            neighbour.tenant().awaitOnly("waits", "1.0.0");
        }
        site.policy("bad", "windows: [{timeZone: Europe/Berlin}]");
        site.tenant().awaitOnly("waits", "1.0.0");
    }

    @Test
    void mirrorsRedirectCatalogsBundlesContainersAndRelatedImages() {
        String gone = "gone.invalid";
        site.policy("mirror", "imageMirrors: [{source: %s, mirror: '%s'}]", gone, Cluster.REGISTRY);
        MadeUpBundle bundle =
                release("mirrored", "1.0.0").with("/spec/install/spec/deployments/0/spec/template/spec", """
                containers: [{name: idle, image: gone.invalid/pause:latest, env: [{name: RELATED_IMAGE_DB, value: gone.invalid/db:1}, {name: HOME_PAGE, value: gone.invalid/db}]}]
                """);
        bundle.pulledFrom(IdleOperators.pushBundle(bundle, site.scratch()).replace(Cluster.REGISTRY, gone));
        Administrator.addCatalog(site.namespace(), "far", site.push(bundle).replace(Cluster.REGISTRY, gone), 0);
        site.admin().subscribe(site.namespace() + "/far", "mirrored", "Automatic", "");

        site.tenant().awaitOnly("mirrored", "1.0.0");
        assertThat(site.tenant().get("deployment/mirrored", "{.spec.template.spec.containers[0].env[0,1].value}"))
                .isEqualTo(Cluster.REGISTRY + "/db:1 gone.invalid/db");
    }

    /** Three hours, from the full hour that lies about this far ahead. */
    private static String windowIn(Duration wait) {
        LocalTime from = LocalTime.now(ZoneOffset.UTC).plus(wait).truncatedTo(ChronoUnit.HOURS);
        return "{from: '%s', to: '%s'}".formatted(from, from.plusHours(3));
    }
}
