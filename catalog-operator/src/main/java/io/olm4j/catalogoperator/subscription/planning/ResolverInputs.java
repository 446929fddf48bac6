package io.olm4j.catalogoperator.subscription.planning;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionSpec;
import io.olm4j.catalogoperator.catalog.model.CatalogEntry;
import io.olm4j.catalogoperator.resolution.Bundle;
import io.olm4j.catalogoperator.resolution.CatalogView;
import io.olm4j.catalogoperator.resolution.Problem;
import io.olm4j.catalogoperator.resolution.Request;
import io.olm4j.naming.Annotations;
import io.olm4j.version.Version;
import io.olm4j.version.VersionRange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** States a namespace in the resolver's terms. */
final class ResolverInputs {

    private ResolverInputs() {}

    static Problem of(Snapshot snapshot, Lineage lineage, List<SubscriptionPosition> standings) {
        Map<String, Bundle.Installed> installed = new LinkedHashMap<>();
        List<Request> requests = new ArrayList<>();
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
        return new Problem(snapshot.namespace(), requests, List.copyOf(installed.values()), catalogs);
    }

    private static Request request(
            Snapshot snapshot, SubscriptionPosition standing, Bundle.@Nullable Installed installed) {
        Subscription subscription = standing.subscription();
        SubscriptionSpec spec = subscription.spec();
        String pin = Metadata.annotation(subscription, Annotations.VERSION);
        InstalledCsv lastWorking = standing.lastWorking();
        InstalledCsv csv = standing.installed();
        boolean failsForward = snapshot.failsForward() && csv != null && csv.phase() == CsvPhase.FAILED;
        String startingCsv = standing.lostCsv()
                .map(lost -> isStillOnOffer(snapshot, subscription, lost, pin) ? lost : "")
                .orElse(requireNonNullElse(spec.startingCSV(), ""));
        return new Request(
                standing.name(),
                snapshot.catalogOf(subscription),
                spec.name(),
                requireNonNullElse(spec.channel(), ""),
                startingCsv,
                installed,
                lastWorking == null || failsForward ? null : lastWorking.asBundle(snapshot.namespace(), spec.name()),
                pin,
                standing.isPaused() || standing.isAbandoned());
    }

    private static boolean isStillOnOffer(Snapshot snapshot, Subscription subscription, String csv, String pin) {
        return snapshot.entriesOf(subscription).anyMatch(entry -> entry.name().equals(csv) && isWithin(entry, pin));
    }

    private static boolean isWithin(CatalogEntry entry, String pin) {
        try {
            return pin.isEmpty()
                    || Version.parseLenient(entry.version())
                            .filter(VersionRange.parse(pin)::contains)
                            .isPresent();
        } catch (IllegalArgumentException e) {
            // The resolver reports the malformed pin.
            return false;
        }
    }
}
