package io.olm4j.olmoperator.csv;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Requeue;
import io.olm4j.csv.Csv;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Finalizers;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.csv.objects.ApiRegistrations;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import io.olm4j.olmoperator.csv.phases.PhaseHistory;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes what Kubernetes cannot collect by owner reference. CRDs and custom resources always stay. */
@Singleton
final class CsvCleanup {

    /** Counted from a time in whole seconds, so at least one of them passes. */
    private static final Duration TIME_TO_STOP_CALLING = Duration.ofSeconds(2);

    private final ControllerRuntime cluster;
    private final Caches caches;
    private final ComponentCaches components;
    private final SuppliedClusterObjects supplies;

    CsvCleanup(ControllerRuntime cluster, Caches caches, ComponentCaches components, SuppliedClusterObjects supplies) {
        this.cluster = cluster;
        this.caches = caches;
        this.components = components;
        this.supplies = supplies;
    }

    /** Deletes one that has been replaced, once the API server has stopped calling what goes with it. */
    Requeue retire(Csv csv, Instant now) {
        withdrawWebhooks(csv);
        Duration left = Duration.between(
                now,
                requireNonNullElse(csv.status().lastTransitionTime(), Instant.EPOCH)
                        .plus(TIME_TO_STOP_CALLING));
        if (left.isPositive()
                && left.compareTo(TIME_TO_STOP_CALLING) <= 0
                && !ServingDeployment.of(csv).isEmpty()) {
            return Requeue.after(left);
        }
        cluster.api().delete(Kind.CSV, csv.key(), csv.meta().uid());
        return Requeue.RESYNC;
    }

    /** Cleans up after a ClusterServiceVersion that is being deleted, and lets it go. */
    void release(CsvLineage lineage) {
        Csv csv = lineage.csv();
        if (!csv.finalizers().contains(Finalizers.CSV_CLEANUP)) {
            return;
        }
        if (lineage.isHandingBack()) {
            withdrawWebhooks(csv);
            return;
        }
        if (lineage.successor().isEmpty()) {
            ServingDeployment.of(csv).forEach(server -> resetConversions(server, lineage));
        }
        withOurOwn(csv.key(), supplies.of(csv.key())).forEach(this::delete);
        ObjectNode patch = JsonTrees.object();
        patch.putObject("metadata")
                .put("resourceVersion", csv.resourceVersion())
                .set(
                        "finalizers",
                        JsonTrees.array(csv.finalizers().stream()
                                .filter(name -> !name.equals(Finalizers.CSV_CLEANUP))
                                .toList()));
        cluster.api().patch(Kind.CSV, csv.key(), patch);
    }

    /** Cleans up after one that is missing: it went without our finalizer, or has yet to come. */
    Requeue afterVanished(Key csv, Instant now) {
        if (csv.namespace().isEmpty() || csv.name().isEmpty()) {
            return Requeue.NEVER;
        }
        List<DesiredCsvObjects.Surplus> supplied = supplies.of(csv);
        List<DesiredCsvObjects.Surplus> expired = supplied.stream()
                .filter(supply -> !supplies.expiry(supply, now).isAfter(now))
                .toList();
        Requeue next = supplied.stream()
                .map(supply -> Duration.between(now, supplies.expiry(supply, now)))
                .filter(Duration::isPositive)
                .min(Comparator.naturalOrder())
                .map(Requeue::after)
                .orElse(Requeue.NEVER);
        List<DesiredCsvObjects.Surplus> left = withOurOwn(csv, expired);
        // The cache may have yet to see it.
        if (!left.isEmpty() && cluster.api().get(Kind.CSV, csv).isEmpty()) {
            left.forEach(this::delete);
        }
        return next;
    }

    void stopDeployments(Csv csv) {
        DesiredCsvObjects.madeFor(csv.key(), components).stream()
                .filter(made -> made.kind().equals(Kind.DEPLOYMENT))
                .forEach(this::delete);
    }

    /** An APIService stays, since the other version takes that over in place. */
    private void withdrawWebhooks(Csv csv) {
        withOurOwn(csv.key(), List.of()).stream()
                .filter(made -> made.isRegistration() && !made.kind().equals(Kind.API_SERVICE))
                .forEach(this::delete);
    }

    private List<DesiredCsvObjects.Surplus> withOurOwn(Key csv, List<DesiredCsvObjects.Surplus> supplied) {
        return Stream.concat(
                        DesiredCsvObjects.madeFor(csv, components).stream()
                                .filter(made -> !made.kind().equals(Kind.DEPLOYMENT)),
                        supplied.stream())
                .filter(left -> !left.meta().deleting())
                .distinct()
                .toList();
    }

    /** Only where the CRD really calls this operator, and no other version of it is left to answer. */
    private void resetConversions(ServingDeployment server, CsvLineage lineage) {
        Set<String> stillConverted = Stream.concat(lineage.ancestors().stream(), lineage.strangers().stream())
                .filter(other -> !other.meta().deleting() && PhaseHistory.wasInstalled(other))
                .flatMap(other -> other.spec().webhookdefinitions().stream())
                .flatMap(webhook -> webhook.conversionCRDs().stream())
                .collect(Collectors.toSet());
        ObjectNode patch = JsonTrees.object();
        patch.withObject("/spec/conversion").put("strategy", "None").putNull("webhook");
        server.webhooks().stream()
                .flatMap(webhook -> webhook.conversionCRDs().stream())
                .filter(name -> !stillConverted.contains(name))
                .flatMap(name -> caches.crds().get(Key.clusterScoped(name)).stream())
                .filter(crd -> ApiRegistrations.calls(crd.conversion().at("/webhook/clientConfig"), server))
                .forEach(crd -> cluster.api().patch(Kind.CRD, crd.meta().key(), patch));
    }

    private void delete(DesiredCsvObjects.Surplus object) {
        cluster.api().delete(object.kind(), object.meta().key(), object.meta().uid());
    }
}
