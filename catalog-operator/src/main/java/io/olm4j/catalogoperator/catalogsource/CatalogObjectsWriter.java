package io.olm4j.catalogoperator.catalogsource;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogObjects;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the account, Service and NetworkPolicies of a catalog's pod as they should be. */
@Singleton
final class CatalogObjectsWriter {

    private final ResourceClient api;
    private final Cache<ObjectNode> accounts;
    private final Cache<ObjectNode> services;
    private final Cache<ObjectNode> policies;

    CatalogObjectsWriter(ControllerRuntime cluster) {
        api = cluster.api();
        accounts = cluster.watch(Kind.SERVICE_ACCOUNT)
                .withLabel(Labels.MANAGED, "true")
                .as(CatalogObjectsWriter::ifOwned);
        services = cluster.watch(Kind.SERVICE).withLabel(Labels.MANAGED, "true").as(CatalogObjectsWriter::ifOwned);
        policies = cluster.watch(Kind.NETWORK_POLICY)
                .withLabel(Labels.MANAGED, "true")
                .as(CatalogObjectsWriter::ifOwned);
    }

    void watch(ReconcileTriggers<CatalogSource> triggers) {
        for (Cache<ObjectNode> cache : List.of(accounts, services, policies)) {
            triggers.on(
                    cache,
                    (key, object) -> owners(object)
                            .map(name -> new Key(key.namespace(), name))
                            .toList());
        }
    }

    /** Returns the names of the pull secrets for the pod. */
    List<String> ensure(CatalogSource source) {
        JsonNode account = ensureAccount(source);
        CatalogObjects.networkPolicies(source).forEach(policy -> ensure(source, policies, policy));
        ensure(source, services, CatalogObjects.service(source));
        return Stream.concat(CatalogObjects.pullSecrets(account).stream(), CatalogSourceSpecs.secrets(source).stream())
                .distinct()
                .toList();
    }

    /** For a catalog that no longer has a pod. */
    void removeAll(CatalogSource source) {
        for (Cache<ObjectNode> cache : List.of(accounts, services, policies)) {
            cache.inNamespace(source.getMetadata().getNamespace()).stream()
                    .filter(object -> isOwnedBy(source, object))
                    .forEach(object ->
                            api.delete(cache.kind(), Key.of(object), JsonTrees.text(object, "/metadata/uid")));
        }
    }

    /** Somebody else's account of the same name, such as {@code default}, is used as it is. */
    private JsonNode ensureAccount(CatalogSource source) {
        Optional<ObjectNode> existing =
                find(accounts, new Key(source.getMetadata().getNamespace(), CatalogObjects.accountName(source)));
        if (existing.isEmpty()) {
            return api.create(Kind.SERVICE_ACCOUNT, CatalogObjects.account(source, MissingNode.getInstance()));
        }
        return isOwnedBy(source, existing.get())
                ? correct(Kind.SERVICE_ACCOUNT, existing.get(), CatalogObjects.account(source, existing.get()))
                : existing.get();
    }

    private void ensure(CatalogSource source, Cache<ObjectNode> cache, ObjectNode desired) {
        Optional<ObjectNode> existing = find(cache, Key.of(desired));
        if (existing.isEmpty()) {
            api.create(cache.kind(), desired);
        } else if (isOwnedBy(source, existing.get())) {
            correct(cache.kind(), existing.get(), desired);
        } else {
            throw new ApiException(
                    422,
                    "Invalid",
                    "the " + cache.kind().name() + " " + JsonTrees.name(desired)
                            + " belongs to something else; remove it, or give the CatalogSource another name");
        }
    }

    private ObjectNode correct(Kind kind, ObjectNode existing, ObjectNode desired) {
        ObjectNode owned = existing.deepCopy();
        desired.at("/metadata/ownerReferences").forEach(owner -> JsonTrees.addOwner(owned, owner));
        if (kind.equals(Kind.NETWORK_POLICY) && !JsonTrees.covers(desired.path("spec"), existing.path("spec"))) {
            // A field added to a rule or a selector narrows it, and a patch might leave it there.
            owned.set("spec", desired.path("spec"));
            return api.update(kind, owned);
        }
        JsonTrees.metadata(desired)
                .put("resourceVersion", JsonTrees.text(existing, "/metadata/resourceVersion"))
                .set("ownerReferences", owned.at("/metadata/ownerReferences"));
        return JsonTrees.covers(existing, desired) ? existing : api.patch(kind, Key.of(desired), desired);
    }

    /** An object that has lost its label or has another owner is not in the cache. */
    private Optional<ObjectNode> find(Cache<ObjectNode> cache, Key key) {
        return cache.get(key).or(() -> api.get(cache.kind(), key));
    }

    private static boolean isOwnedBy(CatalogSource source, JsonNode object) {
        return owners(object).anyMatch(source.getMetadata().getName()::equals);
    }

    private static @Nullable ObjectNode ifOwned(ObjectNode object) {
        return owners(object).findAny().isPresent() ? object : null;
    }

    private static Stream<String> owners(JsonNode object) {
        return object.at("/metadata/ownerReferences")
                .valueStream()
                .filter(owner -> JsonTrees.kind(owner).equals(CatalogSourceSpecs.KIND))
                .map(owner -> JsonTrees.text(owner, "/name"));
    }
}
