package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Watch;
import io.olm4j.csv.Csv;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.cache.model.Crd;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.objects.ApiRegistrations;
import io.olm4j.olmoperator.csv.objects.ExistingObjects;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The cached objects of the kinds that we make for an operator. */
@Singleton
final class ComponentCaches implements ExistingObjects {
    private record Shelf(Cache<ComponentObject> cache, Cache<ComponentObject>.Index<Key> byOwner) {}

    private final Map<Kind, Shelf> shelves = new LinkedHashMap<>();
    private final Cache<Keyring> keyrings;
    private final Cache<Crd> crds;

    ComponentCaches(ControllerRuntime cluster, Caches caches) {
        crds = caches.crds();
        List.of(caches.deployments(), caches.services(), caches.apiServices()).forEach(this::add);
        for (Kind kind : List.of(Kind.VALIDATING_WEBHOOKS, Kind.MUTATING_WEBHOOKS)) {
            add(cluster.watch(kind).withLabel(ApiRegistrations.WEBHOOK_NAME).as(ComponentObject::of));
        }
        for (Kind kind : List.of(Kind.ROLE, Kind.ROLE_BINDING, Kind.CLUSTER_ROLE_BINDING)) {
            add(cluster.watch(kind).as(object -> supportsServer(object) ? ComponentObject.of(object) : null));
        }
        Watch secrets = cluster.watch(Kind.SECRET).withLabel(Labels.MANAGED, "true");
        // Keyrings come first, so that they are current by the time that the Secret's change wakes a reconciler.
        keyrings = secrets.as(object -> supportsServer(object) ? Keyring.of(object) : null);
        add(secrets.as(object -> supportsServer(object) ? ComponentObject.of(object) : null));
    }

    List<Cache<ComponentObject>> caches() {
        return shelves.values().stream().map(Shelf::cache).toList();
    }

    /** By the name of their Deployment. A server whose Secret is missing has none. */
    Map<String, Keyring> keyringsOf(Csv csv) {
        Map<String, Keyring> found = new TreeMap<>();
        for (ServingDeployment server : ServingDeployment.of(csv)) {
            keyrings.get(server.secret()).ifPresent(keyring -> found.put(server.name(), keyring));
        }
        return found;
    }

    @Override
    public Optional<ComponentObject> find(Kind kind, Key key) {
        return kind.equals(Kind.CRD)
                ? crds.get(key).map(ComponentCaches::conversionOf)
                : shelf(kind).cache().get(key);
    }

    @Override
    public List<ComponentObject> labelledFor(Kind kind, Key csv) {
        return shelf(kind).byOwner().get(csv).stream()
                .filter(found -> isOurs(kind, found.meta()))
                .toList();
    }

    /** Labels are copied along with a manifest, and operators pass theirs on. So they are no proof by themselves. */
    private static boolean isOurs(Kind kind, Meta found) {
        if (kind.equals(Kind.DEPLOYMENT)) {
            return found.owningCsvs().stream().anyMatch(found::isLabelledFor);
        }
        String webhook = found.label(ApiRegistrations.WEBHOOK_NAME);
        // The API server cuts the prefix of a generated name to 58 characters.
        return !found.hasOtherOwner()
                && found.key().name().startsWith(webhook.substring(0, Math.min(webhook.length(), 58)));
    }

    private Shelf shelf(Kind kind) {
        return Objects.requireNonNull(shelves.get(kind), kind.name());
    }

    private void add(Cache<ComponentObject> cache) {
        shelves.put(
                cache.kind(),
                new Shelf(
                        cache,
                        cache.index(found -> found.meta().labelledCsv().stream().toList())));
    }

    private static boolean supportsServer(JsonNode object) {
        String name = Key.of(object).name();
        return name.endsWith(ServingDeployment.SECRET_SUFFIX)
                || name.contains(ServingDeployment.DELEGATOR_SUFFIX)
                || name.contains(ServingDeployment.READER_SUFFIX);
    }

    private static ComponentObject conversionOf(Crd crd) {
        ObjectNode tree = Kind.CRD.blank(crd.meta().key());
        tree.putObject("spec").set("conversion", crd.conversion());
        return new ComponentObject(crd.meta(), tree);
    }
}
