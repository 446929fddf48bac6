package io.olm4j.catalogoperator.subscription.planning;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.Revision;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalog.Property;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.naming.Annotations;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.BundleProperties;
import io.olm4j.resolution.RollbackTargets;
import io.olm4j.resolution.UpgradeHold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a Subscription's Release says of the ways back from what it has installed. */
public final class ReleaseHistory {
    /** An operator without a readiness probe succeeds before it first crashes. Later outages are seldom the release's. */
    private static final Duration PROBATION = Duration.ofMinutes(15);

    private ReleaseHistory() {}

    static RollbackTargets retreats(NamespaceSnapshot snapshot, SubscriptionPosition standing) {
        InstalledCsv csv = standing.installed();
        if (csv == null) {
            return RollbackTargets.NONE;
        }
        List<Revision> revisions = snapshot.releaseOf(csv.name())
                .map(release -> release.spec().revisions())
                .orElse(List.of());
        Function<Stream<Revision>, List<Bundle.Offered>> bundles =
                some -> some.flatMap(revision -> bundleOf(snapshot, standing.subscription(), revision).stream())
                        .toList();
        return new RollbackTargets(
                bundles.apply(lastGood(standing, csv, revisions).stream()).stream()
                        .findFirst()
                        .orElse(null),
                standing.annotations().allowsDowngrade(),
                bundles.apply(revisions.stream().filter(Revision::hasSucceeded)),
                bundles.apply(revisions.stream()
                        .dropWhile(revision -> !revision.csv().equals(csv.name()))
                        .skip(1)
                        .takeWhile(Revision::wasRolledBack)));
    }

    /** Why a bundle with this content is not tried again, if it is not. */
    public static Optional<UpgradeHold> rolledBack(
            NamespaceSnapshot snapshot, ChangeGroup group, String csv, String digest) {
        return snapshot.revisionOf(csv)
                .filter(revision ->
                        revision.wasRolledBack() && List.of("", digest).contains(revision.digest()))
                .filter(revision -> group.members().stream()
                        .filter(member ->
                                group.targetOf(member).filter(csv::equals).isPresent())
                        .noneMatch(member -> member.annotations().asksToRetry(revision)))
                .map(revision -> new UpgradeHold(
                        UpgradeHold.Cause.ROLLED_BACK,
                        "%s failed and was rolled back: %s. It is tried again if its content changes, or if you give the annotation %s a new value."
                                .formatted(
                                        csv,
                                        requireNonNullElse(revision.failure(), "no cause is on record"),
                                        Annotations.RETRY)));
    }

    /** The bundle as it was installed. If the record does not say where it came from, the channel may. */
    static Optional<Bundle.Offered> bundleOf(NamespaceSnapshot snapshot, Subscription subscription, Revision revision) {
        if (revision.catalog().isEmpty()) {
            return snapshot.entriesOf(subscription)
                    .filter(entry -> entry.name().equals(revision.csv()))
                    .findFirst()
                    .map(entry -> Bundle.Offered.recorded(snapshot.catalogOf(subscription), entry, ""));
        }
        List<Property> properties =
                BundleProperties.fromAnnotation(revision.properties()).orElse(List.of());
        return Optional.of(Bundle.Offered.recorded(
                new CatalogKey(revision.catalogNamespace(), revision.catalog()),
                new CatalogEntry(
                        subscription.spec().name(),
                        "",
                        revision.csv(),
                        revision.version(),
                        "",
                        List.of(),
                        "",
                        revision.image(),
                        properties,
                        null),
                revision.digest()));
    }

    private static Optional<Revision> lastGood(
            SubscriptionPosition standing, InstalledCsv csv, List<Revision> revisions) {
        InstalledCsv lastWorking = standing.lastWorking();
        String predecessor = lastWorking == null ? csv.replaces() : lastWorking.name();
        boolean due = standing.annotations().rollsBack()
                && revisions.stream().anyMatch(own -> own.csv().equals(csv.name()) && hasFailed(standing, csv, own));
        return revisions.stream()
                .filter(revision ->
                        due && revision.hasSucceeded() && revision.csv().equals(predecessor))
                .findFirst();
    }

    private static boolean hasFailed(SubscriptionPosition standing, InstalledCsv csv, Revision own) {
        InstallPlan plan = standing.lastPlan();
        boolean failed = csv.phase() == CsvPhase.FAILED
                || (csv.phase() != CsvPhase.SUCCEEDED && plan != null && InstallPlans.hasFailed(plan));
        if (!own.hasSucceeded() || standing.lastWorking() != null) {
            return failed || own.wasRolledBack();
        }
        Instant succeeded = own.succeededAt();
        return failed
                && csv.reason().equals("ComponentUnhealthy")
                && succeeded != null
                && csv.since().isBefore(succeeded.plus(PROBATION));
    }
}
