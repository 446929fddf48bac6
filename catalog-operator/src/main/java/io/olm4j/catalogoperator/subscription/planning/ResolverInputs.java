package io.olm4j.catalogoperator.subscription.planning;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.release.Revision;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionSpec;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.CatalogView;
import io.olm4j.resolution.LostCsv;
import io.olm4j.resolution.ResolutionProblem;
import io.olm4j.resolution.SubscriptionRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** States a namespace in the resolver's terms. */
final class ResolverInputs {

    private ResolverInputs() {}

    static ResolutionProblem of(NamespaceSnapshot snapshot, CsvLineage lineage, List<SubscriptionPosition> standings) {
        Map<String, Bundle.Installed> installed = new LinkedHashMap<>();
        List<SubscriptionRequest> requests = new ArrayList<>();
        for (SubscriptionPosition standing : standings) {
            InstalledCsv csv = standing.installed();
            String packageName = standing.subscription().spec().name();
            Bundle.Installed bundle = csv == null
                    ? null
                    : installed.computeIfAbsent(csv.name(), _ -> csv.asBundle(snapshot.namespace(), packageName));
            requests.add(request(snapshot, standing, bundle));
        }
        for (InstalledCsv csv : lineage.current()) {
            installed.computeIfAbsent(csv.name(), _ -> csv.asBundle(snapshot.namespace(), null));
        }
        List<CatalogView> catalogs =
                snapshot.catalogs().stream().map(VisibleCatalog::view).toList();
        List<Bundle.Installed> serving =
                snapshot.serving().stream().map(ServingCsv::asBundle).toList();
        return new ResolutionProblem(
                snapshot.namespace(), requests, List.copyOf(installed.values()), serving, catalogs);
    }

    private static SubscriptionRequest request(
            NamespaceSnapshot snapshot, SubscriptionPosition standing, Bundle.@Nullable Installed installed) {
        Subscription subscription = standing.subscription();
        SubscriptionSpec spec = subscription.spec();

        InstalledCsv lastWorking = standing.lastWorking();
        InstalledCsv csv = standing.installed();
        boolean failsForward = snapshot.failsForward() && csv != null && csv.phase() == CsvPhase.FAILED;
        return new SubscriptionRequest(
                standing.name(),
                snapshot.catalogOf(subscription),
                spec.name(),
                requireNonNullElse(spec.channel(), ""),
                requireNonNullElse(spec.startingCSV(), ""),
                installed,
                lastWorking == null || failsForward ? null : lastWorking.asBundle(snapshot.namespace(), spec.name()),
                standing.lostCsv()
                        .flatMap(name -> lost(snapshot, subscription, name))
                        .orElse(null),
                standing.annotations().versionPin(),
                standing.isPaused()
                        || standing.isAbandoned()
                        || standing.annotations().excess().isPresent(),
                standing.annotations().faults(),
                ReleaseHistory.retreats(snapshot, standing));
    }

    /** Empty if the Subscription has been changed to another package since. */
    private static Optional<LostCsv> lost(NamespaceSnapshot snapshot, Subscription subscription, String name) {
        Optional<Revision> revision = snapshot.revisionOf(name);
        if (!List.of("", subscription.spec().name())
                .contains(revision.map(Revisions::packageOf).orElse(""))) {
            return Optional.empty();
        }
        return Optional.of(revision.filter(found -> !found.catalog().isEmpty())
                .map(found -> new LostCsv(
                        name,
                        ReleaseHistory.bundleOf(snapshot, subscription, found).orElse(null),
                        !found.hasSucceeded()))
                .orElse(new LostCsv(name, null, false)));
    }
}
