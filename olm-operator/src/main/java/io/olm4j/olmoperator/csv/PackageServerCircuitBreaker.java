package io.olm4j.olmoperator.csv;

import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.Component;
import io.olm4j.olmoperator.cache.model.Csv;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.csv.diagnosis.ApiServices;
import io.olm4j.olmoperator.csv.diagnosis.UnreadyCause;
import io.olm4j.olmoperator.csv.objects.DesiredObject;
import io.olm4j.olmoperator.csv.phases.State;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Keeps a broken packageserver from harming the cluster. While any APIService fails, discovery fails and no namespace
 * can be deleted. So this one, which stores nothing, is registered only for a short trial now and then.
 *
 * <p>The notice in the status message is the only record, and is written before the first withdrawal. So a new leader
 * carries on where the last one stopped.
 */
@Singleton
final class PackageServerCircuitBreaker {
    private static final Key PACKAGES = Key.clusterScoped("v1.packages.operators.coreos.com");

    /** A little more than the API server waits for its probe. */
    private static final Duration TRIAL = Duration.ofSeconds(7);

    private final ControllerRuntime cluster;
    private final Cache<Component> apiServices;
    private final Duration period;
    private volatile Instant withdrawnAt = Instant.EPOCH;

    PackageServerCircuitBreaker(ControllerRuntime cluster, Caches caches, Settings settings) {
        this.cluster = cluster;
        this.apiServices = caches.apiServices();
        this.period = settings.withdrawalPeriod();
    }

    static boolean isAnnounced(Csv csv, String apiService) {
        return apiService.equals(PACKAGES.name()) && isAnnounced(csv);
    }

    static boolean isAnnounced(Csv csv) {
        return State.of(csv.status()).message().endsWith(ApiServices.WITHDRAWN)
                && csv.spec().ownedApiServices().stream()
                        .anyMatch(api -> api.apiServiceName().equals(PACKAGES.name()));
    }

    /** Whether the object's absence is intended. */
    static boolean covers(Csv csv, DesiredObject item) {
        return item.kind().equals(Kind.API_SERVICE)
                && isAnnounced(csv, item.key().name());
    }

    /** Adds the notice to an outage with ready pods, once that has lasted. */
    UnreadyCause announceIfDue(Csv csv, String apiService, UnreadyCause outage, Instant now) {
        boolean due = apiService.equals(PACKAGES.name()) && (isAnnounced(csv) || outage.isDownFor(period, now));
        return due ? new UnreadyCause(outage.message() + ApiServices.WITHDRAWN, outage.downSince(), false) : outage;
    }

    /** Ends a trial that has failed. Returns whether it is time for the next. */
    boolean endTrial(Csv csv, Instant now) {
        Optional<Component> registered = apiServices.get(PACKAGES);
        registered
                .filter(found -> found.meta().isLabelledFor(csv.key())
                        && ApiServices.ailment(found.tree()).isPresent())
                .filter(found -> now.isAfter(JsonTrees.instant(found.tree().at("/metadata/creationTimestamp"))
                        .plus(TRIAL)))
                .ifPresent(found -> {
                    withdrawnAt = now;
                    cluster.api()
                            .delete(Kind.API_SERVICE, PACKAGES, found.meta().uid());
                });
        return registered.isEmpty() && now.isAfter(withdrawnAt.plus(period));
    }
}
