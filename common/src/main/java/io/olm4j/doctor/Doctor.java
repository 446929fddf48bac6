package io.olm4j.doctor;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs every check, from the foundations up. All rely only on what the original OLM records too. */
public final class Doctor {
    /** How long something may be on its way, with no fault in sight, before it counts as stuck. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private Doctor() {}

    public static DoctorReport examine(ClusterRecords records, Instant now) {
        InstallationCheck installation = new InstallationCheck(records);
        AggregationCheck aggregation = new AggregationCheck(records, now);
        SubscriptionCheck subscriptions = new SubscriptionCheck(records, now);
        return DoctorReport.of(Stream.of(
                        check(Kind.CRD, installation::definitions),
                        check(Kind.DEPLOYMENT, installation::controllers),
                        check(Kind.API_SERVICE, aggregation::apiServices),
                        check(Kind.EVENT, aggregation::webhooks),
                        check(Kind.CATALOG_SOURCE, new CatalogCheck(records)::catalogs),
                        check(Kind.OPERATOR_GROUP, new GroupCheck(records)::groups),
                        check(Kind.INSTALL_PLAN, subscriptions::plans),
                        check(Kind.CSV, new CsvCheck(records, now)::csvs),
                        check(Kind.SUBSCRIPTION, subscriptions::subscriptions),
                        check(Kind.NAMESPACE, aggregation::stuckNamespaces))
                .flatMap(List::stream)
                .toList());
    }

    /** A check that is not allowed must neither pass for a clean bill nor stop the others. */
    private static List<DoctorFinding> check(Kind kind, Supplier<Stream<DoctorFinding>> check) {
        try {
            return check.get().toList();
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            return List.of(DoctorFinding.of(
                    new FindingSubject(kind, Key.clusterScoped("")),
                    "these could not be checked",
                    "Run the doctor as a user who may read this, or in olm-operator's pod",
                    String.valueOf(e.getMessage())));
        }
    }
}
