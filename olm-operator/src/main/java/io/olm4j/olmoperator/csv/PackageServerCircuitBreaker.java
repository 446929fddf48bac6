package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.diagnosis.ApiServices;
import io.olm4j.diagnosis.UnreadyCause;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.csv.objects.DesiredObject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Keeps a broken packageserver from harming the cluster. While any APIService fails, discovery fails and no namespace
 * can be deleted. So this one, which stores nothing, is registered only while a pod is ready, is withdrawn as soon as it
 * has failed for a few seconds, and is then given a short trial now and then.
 *
 * <p>The notice in the status message is the only record of a failed probe, and is written before the withdrawal. So a
 * new leader carries on where the last one stopped.
 */
@Singleton
final class PackageServerCircuitBreaker {
    private static final Key PACKAGES = Key.clusterScoped(Csv.PACKAGES_API);

    /** A little more than the API server waits for its probe. */
    private static final Duration TRIAL = Duration.ofSeconds(7);

    private final ControllerRuntime cluster;
    private final Cache<ComponentObject> apiServices;
    private final ComponentCaches components;
    private final Duration period;
    private volatile Instant withdrawnAt = Instant.EPOCH;

    PackageServerCircuitBreaker(
            ControllerRuntime cluster, Caches caches, ComponentCaches components, Settings settings) {
        this.cluster = cluster;
        this.apiServices = caches.apiServices();
        this.components = components;
        this.period = settings.withdrawalPeriod();
    }

    static boolean isAnnounced(Csv csv, String apiService) {
        return apiService.equals(PACKAGES.name()) && isAnnounced(csv);
    }

    static boolean isAnnounced(Csv csv) {
        return csv.servesPackageManifests()
                && CsvState.of(csv.status()).message().endsWith(ApiServices.WITHDRAWN);
    }

    /** Whether the object's absence is this class's concern, and no damage. */
    boolean covers(DesiredObject item) {
        return isPackages(item) && apiServices.get(PACKAGES).isEmpty();
    }

    /** Whether the object must not be created yet. */
    boolean withholds(Csv csv, DesiredObject item) {
        return covers(item) && !hasReadyPod(csv);
    }

    /** Whether an outage with ready pods has lasted long enough for the notice. */
    boolean isDue(Csv csv, String apiService, Instant podsReadySince, Instant now) {
        return apiService.equals(PACKAGES.name())
                && (isAnnounced(csv)
                        || (!now.isBefore(podsReadySince.plus(TRIAL))
                                && failing(csv)
                                        .filter(found -> hasFailedItsTrial(found, now))
                                        .isPresent()));
    }

    /** Whether it is registered and fails, so that every second counts. */
    boolean harms(Csv csv) {
        return csv.servesPackageManifests() && failing(csv).isPresent();
    }

    /** Withdraws what has failed for long enough. Returns whether it is time to register it. */
    boolean advance(Csv csv, Instant now) {
        if (!csv.servesPackageManifests()) {
            return false;
        }
        boolean absent = apiServices.get(PACKAGES).isEmpty();
        failing(csv)
                .filter(found -> hasFailedItsTrial(found, now))
                .filter(found -> isAnnounced(csv) || !ApiServices.failsProbe(found.tree()) || !isRolledOut(csv))
                .ifPresent(found -> {
                    withdrawnAt = hasReadyPod(csv) ? now : Instant.EPOCH;
                    cluster.api()
                            .delete(Kind.API_SERVICE, PACKAGES, found.meta().uid());
                });
        return absent && hasReadyPod(csv) && now.isAfter(withdrawnAt.plus(period));
    }

    private Optional<JsonNode> deployment(Csv csv) {
        return ServingDeployment.of(csv).stream()
                .flatMap(server -> components.find(Kind.DEPLOYMENT, new Key(csv.namespace(), server.name())).stream())
                .<JsonNode>map(ComponentObject::tree)
                .findFirst();
    }

    private boolean hasReadyPod(Csv csv) {
        return deployment(csv)
                .filter(found -> found.at("/status/availableReplicas").asInt() > 0)
                .isPresent();
    }

    /** Until then the status tells of the pods, and no notice will come. */
    private boolean isRolledOut(Csv csv) {
        return deployment(csv)
                .filter(found -> Workloads.ailment(found).isEmpty())
                .isPresent();
    }

    private Optional<ComponentObject> failing(Csv csv) {
        return apiServices
                .get(PACKAGES)
                .filter(found -> found.meta().isLabelledFor(csv.key())
                        && ApiServices.ailment(found.tree()).isPresent());
    }

    /** A first probe that times out is reported late, so a failure soon after the registration counts from that. */
    private static boolean hasFailedItsTrial(ComponentObject apiService, Instant now) {
        Instant created = JsonTrees.instant(apiService.tree().at("/metadata/creationTimestamp"));
        Instant since = ApiServices.ailment(apiService.tree())
                .map(UnreadyCause::downSince)
                .filter(down -> down.isAfter(created.plus(TRIAL)))
                .orElse(created);
        return !now.isBefore(since.plus(TRIAL));
    }

    private static boolean isPackages(DesiredObject item) {
        return item.kind().equals(Kind.API_SERVICE) && item.key().equals(PACKAGES);
    }
}
