package io.olm4j.catalogoperator.subscription.planning;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.InstallPlanSpec;
import io.olm4j.api.installplan.InstallPlanStatus;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.release.Release;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionSpec;
import io.olm4j.api.subscription.SubscriptionState;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.BundleState;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.subscription.status.SubscriptionStatusBuilder;
import io.olm4j.naming.Metadata;
import io.olm4j.policy.Policies;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.CatalogIndex;
import io.olm4j.resolution.CatalogView;
import io.olm4j.resolution.Veto;
import io.olm4j.testing.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds a snapshot of the namespace "ns", which has one OperatorGroup and sees the catalog "olm/main". */
public final class Fixture {

    static final CatalogKey MAIN = new CatalogKey("olm", "main");
    public static final Instant NOW = Instant.parse("2026-01-02T03:04:05Z");

    final OperatorGroup group = named(new OperatorGroup(), "group");
    public final List<Subscription> subscriptions = new ArrayList<>();
    public final List<InstallPlan> plans = new ArrayList<>();
    public final List<InstalledCsv> csvs = new ArrayList<>();
    final List<Release> releases = new ArrayList<>();
    final List<ServingCsv> serving = new ArrayList<>();
    final List<String> fetched = new ArrayList<>();
    public VisibleCatalog catalog;
    String digest = "aaaa";

    public Fixture(Entry... entries) {
        catalog = offering(Entry.content(entries));
    }

    public static VisibleCatalog offering(CatalogContent content) {
        return new VisibleCatalog(
                new CatalogView(MAIN, 0, new CatalogIndex(MAIN, content), ""), "uid", true, true, false);
    }

    public static VisibleCatalog unread(boolean tried) {
        return new VisibleCatalog(new CatalogView(MAIN, 0, null, "connection refused"), "uid", true, tried, false);
    }

    public Subscription subscribe(String packageName, String approval) {
        Subscription subscription = named(new Subscription(), packageName);
        subscription.setSpec(new SubscriptionSpec(packageName, "main", "olm", "stable", null, approval, null));
        subscriptions.add(subscription);
        return subscription;
    }

    /** Gives a Subscription the status that the original OLM leaves. */
    public static void inherit(Subscription subscription, String current, String installed, InstallPlan plan) {
        ObjectReference reference = new ObjectReferenceBuilder()
                .withName(Metadata.name(plan))
                .withUid(plan.getMetadata().getUid())
                .build();
        subscription.setStatus(new SubscriptionStatus(
                current,
                installed,
                SubscriptionState.AT_LATEST_KNOWN,
                null,
                reference,
                null,
                plan.spec().generation(),
                List.of(),
                List.of(),
                NOW));
    }

    public void csv(Entry entry, CsvPhase phase) {
        CatalogEntry built = entry.build();
        csvs.add(new InstalledCsv(
                built.name(),
                built.version(),
                built.replaces(),
                built.properties(),
                phase,
                "",
                "",
                false,
                List.of(),
                "ns",
                NOW,
                Map.of()));
    }

    /** A plan that olm4j did not make. */
    public InstallPlan plan(long generation, InstallPlanPhase phase, String... csvNames) {
        InstallPlan plan = named(new InstallPlan(), "install-" + generation);
        boolean approved = phase != InstallPlanPhase.REQUIRES_APPROVAL;
        plan.setSpec(new InstallPlanSpec(
                List.of(csvNames), approved ? "Automatic" : "Manual", approved, generation, null, null));
        setPhase(plan, phase);
        plans.add(plan);
        return plan;
    }

    /** Adds the plan that the only proposal calls for, as it is before its status is written. */
    public InstallPlan createBlankPlan() {
        InstallPlan plan = new NewPlan(snapshot(), (PlanningOutcome.Draft) course()).withoutStatus();
        plan.getMetadata().setName("install-" + plan.spec().generation());
        plan.getMetadata().setUid("uid-" + Metadata.name(plan));
        plans.add(plan);
        return plan;
    }

    public static void setPhase(InstallPlan plan, InstallPlanPhase phase, Step... steps) {
        plan.setStatus(
                new InstallPlanStatus(phase, List.of(), List.of("main"), List.of(steps), List.of(), null, null, null));
    }

    public NamespaceSnapshot snapshot() {
        return new NamespaceSnapshot(
                "ns", subscriptions, List.of(group), plans, csvs, releases, serving, List.of(catalog), Policies.NONE);
    }

    public NamespaceDecision decide() {
        return InstallPlanner.decide(NamespaceResolution.of(snapshot(), Map.of(), Veto.NONE), change -> {
            CatalogEntry entry = change.bundle().entry();
            fetched.add(entry.name());
            BundleOrigin origin = new BundleOrigin(
                    MAIN, entry.packageName(), entry.channel(), entry.name(), entry.bundlePath(), digest);
            return new BundleState.Ready(new UnpackedBundle(origin, List.of()));
        });
    }

    PlanningOutcome course() {
        List<NamespaceDecision.Item> items = decide().items();
        assertThat(items).hasSize(1);
        return items.getFirst().course();
    }

    List<String> proposed() {
        return decide().agenda().proposals().stream()
                .flatMap(proposal -> proposal.csvNames().stream())
                .toList();
    }

    public SubscriptionStatus statusOf(Subscription subscription, Instant now) {
        NamespaceDecision decision = decide();
        SubscriptionPosition standing = decision.agenda().standings().stream()
                .filter(any -> any.subscription().equals(subscription))
                .findFirst()
                .orElseThrow();
        return SubscriptionStatusBuilder.of(decision, standing, now);
    }

    /** Gives the Subscription the status that it should have. */
    public SubscriptionStatus report(Subscription subscription) {
        subscription.setStatus(statusOf(subscription, NOW));
        return subscription.status();
    }

    private static <T extends HasMetadata> T named(T object, String name) {
        object.setMetadata(new ObjectMetaBuilder()
                .withNamespace("ns")
                .withName(name)
                .withUid("uid-" + name)
                .withGeneration(1L)
                .build());
        return object;
    }
}
