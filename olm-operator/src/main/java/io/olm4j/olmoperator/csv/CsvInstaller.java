package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ApiServiceDescription;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.Csv;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.DeploymentSpecs;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects;
import io.olm4j.olmoperator.csv.objects.DesiredObject;
import io.olm4j.olmoperator.csv.objects.OperatorConfig;
import io.olm4j.olmoperator.csv.objects.UpgradeOrder;
import io.olm4j.olmoperator.csv.phases.CsvFinding;
import io.olm4j.olmoperator.csv.phases.CsvFindings;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import io.olm4j.olmoperator.csv.requirements.OwnershipCheck;
import io.olm4j.olmoperator.operator.model.OperatorView;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Writes an operator's objects, with no more rights than its group's ServiceAccount has. */
@Singleton
final class CsvInstaller {
    private final ControllerRuntime cluster;
    private final Caches caches;
    private final ComponentCaches components;
    private final ConversionWriter conversions;
    private final PackageServerCircuitBreaker breaker;

    /** By uid, the objects that admission changed as we wrote them. Writing them again would give the same. */
    private final Map<String, List<Object>> bent = new ConcurrentHashMap<>();

    CsvInstaller(
            ControllerRuntime cluster,
            Caches caches,
            ComponentCaches components,
            ConversionWriter conversions,
            PackageServerCircuitBreaker breaker) {
        this.breaker = breaker;
        this.conversions = conversions;
        this.cluster = cluster;
        this.caches = caches;
        this.components = components;
    }

    DesiredCsvObjects blueprint(CsvLineage lineage, ResolvedGroup group, Map<String, Keyring> keyrings, Instant now) {
        Csv csv = lineage.csv();
        DeploymentOverrides overrides = OperatorConfig.of(
                        csv,
                        caches.subscriptions().inNamespace(csv.namespace()),
                        caches.releases().inNamespace(csv.namespace()))
                .under(caches.policies().of(csv.namespace()).images());
        DesiredCsvObjects all =
                DesiredCsvObjects.of(csv, keyrings, overrides, cluster.tree(group.namespaceSelector()), components);
        List<Key> predecessors = lineage.ancestors().stream().map(Csv::key).toList();
        return lineage.isTakingOver()
                ? new UpgradeOrder(
                                all,
                                predecessors,
                                components,
                                item -> isInPlace(item, csv),
                                crd -> conversions.awaits(crd, csv),
                                now)
                        .due()
                : all;
    }

    /** For an upgrade whose pods are not ready. */
    void helpToStart(DesiredCsvObjects blueprint, ResolvedGroup group, Instant now) {
        conversions.serveIfNeededToStart(scoped(group), blueprint, now);
    }

    CsvFindings drift(DesiredCsvObjects blueprint) {
        return blueprint.drift(components, item -> breaker.covers(item) || isInPlace(item, blueprint.csv()));
    }

    /**
     * Returns the outcome. An error that passes by itself is thrown instead, and leaves the phase as it is.
     *
     * @param stored the keyrings as they were read, before the blueprint was made from them
     */
    CsvFindings install(
            DesiredCsvObjects blueprint, Map<String, Keyring> stored, CsvLineage lineage, ResolvedGroup group) {
        ResourceClient api = scoped(group);
        String subject = "";
        try {
            Map<DesiredObject, Optional<ObjectNode>> due = new LinkedHashMap<>();
            for (DesiredObject item : blueprint.wanted()) {
                subject = item.toString();
                if (!isInPlace(item, blueprint.csv()) && !breaker.withholds(blueprint.csv(), item)) {
                    due.put(item, existing(item, blueprint.csv()));
                }
            }
            // Or the keys of a Secret that somebody has just deleted or replaced would be put back.
            if (!components.keyringsOf(blueprint.csv()).equals(stored)) {
                throw new ApiException(409, "Conflict", "a certificate's Secret has changed since it was read");
            }
            Optional<String> clash = due.values().stream()
                    .flatMap(Optional::stream)
                    .flatMap(found -> OwnershipCheck.clash(lineage, found).stream())
                    .findFirst();
            if (clash.isPresent()) {
                return CsvFindings.NONE.with(CsvFinding.APPLY_FAILED, clash);
            }
            subject = "what it no longer serves";
            blueprint.surplus().stream()
                    .filter(DesiredCsvObjects.Surplus::isRegistration)
                    .forEach(this::delete);
            for (Map.Entry<DesiredObject, Optional<ObjectNode>> item : due.entrySet()) {
                subject = item.getKey().toString();
                remember(
                        item.getKey(), write(api, item.getKey(), item.getValue().orElse(null), blueprint.csv()));
            }
            subject = "what it no longer defines";
            blueprint.surplus().stream()
                    .filter(extra -> !extra.isRegistration())
                    .forEach(this::delete);
            subject = "objects of older names";
            removeOlderNames(blueprint.csv());
            return CsvFindings.NONE.with(CsvFinding.APPLIED, "waiting for install components to report healthy");
        } catch (ApiException e) {
            if (e.isNotFound() || (e.isPassing() && e.code() < 500)) {
                throw e;
            }
            return CsvFindings.NONE.with(
                    e.isForbidden() ? CsvFinding.APPLY_FORBIDDEN : CsvFinding.APPLY_FAILED,
                    "cannot write " + subject + ": " + e.getMessage());
        }
    }

    private ResourceClient scoped(ResolvedGroup group) {
        return group.account().map(cluster.api()::asServiceAccount).orElseGet(cluster::api);
    }

    private void delete(DesiredCsvObjects.Surplus extra) {
        cluster.api().delete(extra.kind(), extra.meta().key(), extra.meta().uid());
    }

    private boolean isInPlace(DesiredObject item, Csv csv) {
        return components
                .find(item.kind(), item.key())
                .filter(_ -> !item.kind().equals(Kind.CRD)
                        || !conversions.awaits(item.key().name(), csv))
                .filter(found -> item.isMetBy(found.tree())
                        || trace(item, found.tree())
                                .equals(bent.get(found.meta().uid())))
                .isPresent();
    }

    /** In the operator's namespace it may lack the label that we watch by. Elsewhere such an object is another's. */
    private Optional<ObjectNode> existing(DesiredObject item, Csv csv) {
        return components
                .find(item.kind(), item.key())
                .map(ComponentObject::tree)
                .or(() -> item.key().namespace().equals(csv.namespace())
                        ? cluster.api().get(item.kind(), item.key())
                        : Optional.empty());
    }

    private ObjectNode write(ResourceClient api, DesiredObject item, @Nullable ObjectNode existing, Csv csv) {
        Kind kind = item.kind();
        if (kind.equals(Kind.CRD)) {
            return conversions.write(api, item, csv);
        }
        if (existing != null
                && kind.equals(Kind.DEPLOYMENT)
                && DeploymentSpecs.needsRecreation(existing, item.object())) {
            return new DeploymentRecreator(cluster.api(), api).replace(existing, item);
        }
        if (existing != null) {
            return api.update(kind, item.mergedInto(existing));
        }
        // Webhook configurations are not among an Operator's components.
        boolean isComponent = !kind.group().equals(Kind.VALIDATING_WEBHOOKS.group());
        return api.create(kind, isComponent ? OperatorView.adopted(item.object(), csv) : item.object());
    }

    private void remember(DesiredObject item, ObjectNode written) {
        String uid = Meta.of(written).uid();
        if (item.isMetBy(written)) {
            bent.remove(uid);
        } else {
            bent.put(uid, trace(item, written));
        }
    }

    private static List<Object> trace(DesiredObject item, JsonNode existing) {
        JsonNode metadata = existing.path("metadata");
        return List.of(
                item.essence(),
                item.kind().equals(Kind.CRD)
                        ? existing.at("/spec/conversion")
                        : metadata.path(metadata.has("generation") ? "generation" : "resourceVersion"));
    }

    /** Early releases of the original OLM named these objects after the APIService instead of the Deployment. */
    private void removeOlderNames(Csv csv) {
        List<String> current = ServingDeployment.of(csv).stream()
                .map(ServingDeployment::serviceName)
                .toList();
        for (ApiServiceDescription api : csv.spec().ownedApiServices()) {
            String name = api.apiServiceName();
            String service = name.replace('.', '-');
            if (!current.contains(service)) {
                removeIfLabelled(csv, Kind.SERVICE, new Key(csv.namespace(), service));
            }
            for (Kind kind : List.of(Kind.SECRET, Kind.ROLE, Kind.ROLE_BINDING)) {
                removeIfLabelled(csv, kind, new Key(csv.namespace(), name + "-cert"));
            }
            removeIfLabelled(
                    csv, Kind.CLUSTER_ROLE_BINDING, Key.clusterScoped(name + ServingDeployment.DELEGATOR_SUFFIX));
            removeIfLabelled(
                    csv,
                    Kind.ROLE_BINDING,
                    new Key(ServingDeployment.SYSTEM_NAMESPACE, name + ServingDeployment.READER_SUFFIX));
        }
    }

    private void removeIfLabelled(Csv csv, Kind kind, Key key) {
        cluster.api()
                .get(kind, key)
                .map(Meta::of)
                .filter(found -> found.isLabelledFor(csv.key()) && !found.hasOtherOwner())
                .ifPresent(found -> cluster.api().delete(kind, key, found.uid()));
    }
}
