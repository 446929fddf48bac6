package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.diagnosis.ApiServices;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.cache.model.Crd;
import io.olm4j.olmoperator.csv.requirements.RequirementContext;
import io.olm4j.rbac.Grants;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Answers from the caches, and asks the API server only what cannot be watched. */
@Singleton
final class LiveRequirementContext implements RequirementContext {
    private final ControllerRuntime cluster;
    private final Caches caches;

    LiveRequirementContext(ControllerRuntime cluster, Caches caches) {
        this.cluster = cluster;
        this.caches = caches;
    }

    @Override
    public String serverVersion() {
        return cluster.api()
                .get("/version")
                .map(version -> version.path("gitVersion").asText())
                .orElse("");
    }

    @Override
    public Optional<Crd> crd(String name) {
        return caches.crds().get(Key.clusterScoped(name));
    }

    @Override
    public Optional<ComponentObject> apiService(String name) {
        return caches.apiServices().get(Key.clusterScoped(name));
    }

    /** Only a group that is registered and available is asked, so no text of a manifest goes into a path unchecked. */
    @Override
    public boolean serves(String group, String version, String kind) {
        Optional<JsonNode> registration = apiService(version + "." + group)
                .filter(found -> ApiServices.ailment(found.tree()).isEmpty())
                .map(found -> found.tree().path("spec"));
        if (registration.isEmpty()
                || !registration.get().path("version").asText().equals(version)) {
            return false;
        }
        try {
            return cluster.api().get((group.isEmpty() ? "/api/" : "/apis/" + group + "/") + version).stream()
                    .flatMap(discovery -> discovery.path("resources").valueStream())
                    .anyMatch(resource -> resource.path("kind").asText().equals(kind));
        } catch (ApiException e) {
            if (registration.get().hasNonNull("service") && e.code() != 429) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public Optional<Meta> serviceAccount(Key account) {
        return caches.serviceAccounts().get(account);
    }

    @Override
    public Grants grants(Key account, String namespace) {
        return caches.grants(account, namespace);
    }
}
