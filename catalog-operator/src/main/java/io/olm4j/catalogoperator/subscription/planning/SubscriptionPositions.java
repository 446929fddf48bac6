package io.olm4j.catalogoperator.subscription.planning;

import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.naming.Metadata;
import io.olm4j.release.InstalledCsv;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches a namespace's Subscriptions with their ClusterServiceVersions and plans. */
final class SubscriptionPositions {

    private final NamespaceSnapshot snapshot;
    private final CsvLineage lineage;

    SubscriptionPositions(NamespaceSnapshot snapshot, CsvLineage lineage) {
        this.snapshot = snapshot;
        this.lineage = lineage;
    }

    /** Oldest Subscription first. */
    List<SubscriptionPosition> all() {
        List<Subscription> subscriptions =
                snapshot.subscriptions().stream().sorted(Metadata.BY_AGE).toList();
        Map<String, InstalledCsv> claims = new HashMap<>();
        for (Subscription subscription : subscriptions) {
            recorded(subscription).ifPresent(csv -> claims.put(Metadata.name(subscription), csv));
        }
        for (Subscription subscription : subscriptions) {
            if (!claims.containsKey(Metadata.name(subscription))) {
                orphan(subscription, claims.values()).ifPresent(csv -> claims.put(Metadata.name(subscription), csv));
            }
        }
        return subscriptions.stream()
                .map(subscription -> standing(subscription, claims.get(Metadata.name(subscription))))
                .toList();
    }

    private Optional<InstalledCsv> recorded(Subscription subscription) {
        SubscriptionStatus status = subscription.status();
        return lineage.named(status.currentCSV())
                .or(() -> lineage.named(status.installedCSV()))
                .map(lineage::newest);
    }

    /** An operator of the Subscription's package that no other Subscription has. */
    private Optional<InstalledCsv> orphan(Subscription subscription, Collection<InstalledCsv> claimed) {
        return lineage.current().stream()
                .filter(csv -> !csv.terminating() && !claimed.contains(csv))
                .filter(csv -> csv.packageName().isEmpty()
                        ? snapshot.entriesOf(subscription)
                                .anyMatch(entry -> entry.name().equals(csv.name()))
                        : csv.packageName().equals(subscription.spec().name()))
                .findFirst();
    }

    private SubscriptionPosition standing(Subscription subscription, @Nullable InstalledCsv installed) {
        SubscriptionStatus status = subscription.status();
        Optional<InstallPlan> referenced = Optional.ofNullable(status.installPlanRef())
                .map(ObjectReference::getName)
                .flatMap(snapshot::plan);
        String current = status.currentCSV();
        Optional<InstallPlan> pending = referenced.filter(plan -> current != null
                && !snapshot.hasCsv(current)
                && InstallPlans.installs(plan, current)
                && !InstallPlans.isComplete(plan));
        String had = installed == null ? status.installedCSV() : installed.name();
        Optional<InstallPlan> last = snapshot.plans().stream()
                .filter(plan ->
                        InstallPlans.installs(plan, had) && (installed != null || InstallPlans.isComplete(plan)))
                .filter(plan -> !InstallPlans.isBlank(plan)
                        && (InstallPlans.hasBegun(plan) || !InstallPlans.awaitsApproval(plan)))
                .min(InstallPlans.NEWEST_FIRST);
        return new SubscriptionPosition(
                subscription,
                installed,
                installed == null ? null : lineage.lastWorking(installed).orElse(null),
                last.orElse(null),
                pending.orElse(null));
    }
}
