package io.olm4j.olmoperator.csv;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.Csv;
import io.olm4j.csv.PendingVersions;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.Crd;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects;
import io.olm4j.olmoperator.csv.objects.DesiredObject;
import jakarta.inject.Singleton;
import java.time.Instant;

/** Points CRDs at the operator that converts them, and lets their {@link PendingVersions} take effect. */
@Singleton
final class ConversionWriter {
    private final ResourceClient own;
    private final Cache<Crd> crds;

    ConversionWriter(ControllerRuntime cluster, Caches caches) {
        this.own = cluster.api();
        this.crds = caches.crds();
    }

    boolean awaits(String crd, Csv csv) {
        return crds.get(Key.clusterScoped(crd))
                .filter(found -> found.awaitedCsv().equals(csv.key().toString()))
                .isPresent();
    }

    ObjectNode write(ResourceClient scoped, DesiredObject conversion, Csv csv) {
        ObjectNode crd = scoped.patch(Kind.CRD, conversion.key(), conversion.object());
        if (!PendingVersions.awaited(crd).equals(csv.key().toString())) {
            return crd;
        }
        PendingVersions.complete(crd);
        return own.update(Kind.CRD, crd);
    }

    /**
     * Some operators do not start until the version that they watch is served. Calls in that version fail until the
     * pods are ready. They are never answered unconverted, and what is stored stays in the old version.
     */
    void serveIfNeededToStart(ResourceClient scoped, DesiredCsvObjects objects, Instant now) {
        Csv csv = objects.csv();
        for (DesiredObject item : objects.postponed()) {
            if (item.kind().equals(Kind.CRD) && awaits(item.key().name(), csv) && failsToStart(csv, now)) {
                own.get(Kind.CRD, item.key()).ifPresent(crd -> serve(scoped, item, crd));
            }
        }
    }

    private void serve(ResourceClient scoped, DesiredObject conversion, ObjectNode crd) {
        ObjectNode converted = JsonTrees.text(crd, "/spec/conversion/strategy").equals("Webhook")
                ? crd
                : scoped.patch(Kind.CRD, conversion.key(), conversion.object());
        ObjectNode next = converted.deepCopy();
        PendingVersions.serve(next);
        if (!next.equals(converted)) {
            own.update(Kind.CRD, next);
        }
    }

    private boolean failsToStart(Csv csv, Instant now) {
        return csv.spec().install().deployments().stream()
                .map(listed -> Workloads.selector(object("spec", listed.spec())))
                .flatMap(selector -> own.list(Kind.POD, csv.namespace(), selector).stream())
                .anyMatch(pod -> Workloads.runsInVain(pod, now));
    }
}
