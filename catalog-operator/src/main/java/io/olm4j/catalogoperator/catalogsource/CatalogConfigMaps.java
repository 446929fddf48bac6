package io.olm4j.catalogoperator.catalogsource;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Follows the ConfigMaps that hold catalogs. They are their users', so they get a label to be watched by and no owner. */
@Singleton
final class CatalogConfigMaps {
    private final ResourceClient api;
    private final Cache<CatalogSource> sources;
    private final Cache<ObjectNode> configMaps;

    CatalogConfigMaps(ControllerRuntime cluster, Caches caches) {
        api = cluster.api();
        sources = caches.catalogSources();
        configMaps = cluster.watch(Kind.CONFIG_MAP)
                .withLabel(Labels.MANAGED)
                .metadataOnly()
                .as(object -> {
                    // Not the annotations: kubectl keeps a copy of the whole catalog there.
                    JsonTrees.metadata(object)
                            .retain("name", "namespace", "uid", "resourceVersion", "labels", "ownerReferences");
                    return object;
                });
    }

    void watch(ReconcileTriggers<CatalogSource> triggers) {
        triggers.on(
                configMaps,
                (key, _) -> sources.inNamespace(key.namespace()).stream()
                        .filter(source -> CatalogSourceSpecs.isConfigMap(source)
                                && CatalogSourceSpecs.configMap(source).equals(key.name()))
                        .map(ObjectReferences::keyOf)
                        .toList());
    }

    /** Returns the metadata of the catalog's ConfigMap. */
    Optional<JsonNode> follow(CatalogSource source) {
        Key key = new Key(source.getMetadata().getNamespace(), CatalogSourceSpecs.configMap(source));
        return configMaps
                .get(key)
                .or(() -> api.get(Kind.CONFIG_MAP, key))
                .map(existing -> settle(source, existing).path("metadata"));
    }

    /** Earlier installers made a CatalogSource the owner of every ConfigMap that it has ever named. */
    void disownAll(CatalogSource source) {
        configMaps.inNamespace(source.getMetadata().getNamespace()).stream()
                .filter(configMap -> JsonTrees.label(configMap, Labels.MANAGED).equals("false"))
                .forEach(configMap -> settle(source, configMap));
    }

    /** A reference that somebody set on purpose has other fields than the one that OLM wrote. */
    private ObjectNode settle(CatalogSource source, ObjectNode existing) {
        ObjectNode metadata = JsonTrees.metadata(existing).objectNode().setAll(JsonTrees.metadata(existing));
        ObjectNode before = object("metadata", metadata.retain("labels", "ownerReferences", "resourceVersion"));
        ObjectNode after = before.deepCopy();
        JsonTrees.labels(after).putIfAbsent(Labels.MANAGED, after.textNode("false"));
        if (after.at("/metadata/ownerReferences") instanceof ArrayNode owners) {
            owners.removeIf(CatalogSourceSpecs.ownerReference(source, false)::equals);
        }
        return after.equals(before) ? existing : api.patch(Kind.CONFIG_MAP, Key.of(existing), after);
    }
}
