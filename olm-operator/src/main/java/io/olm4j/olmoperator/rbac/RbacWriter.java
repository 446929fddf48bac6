package io.olm4j.olmoperator.rbac;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.rbac.model.RbacObject;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Writes the difference between a wanted role or binding and the cached one. */
@Singleton
public final class RbacWriter {
    private final Caches caches;
    private final ResourceClient ownRights;

    RbacWriter(ControllerRuntime cluster, Caches caches) {
        this.caches = caches;
        this.ownRights = cluster.api();
    }

    /** Returns false, and writes nothing, if the name belongs to somebody else's object. */
    public boolean ensureIfOwn(RbacObject wanted) {
        boolean isOwn =
                find(wanted.kind(), wanted.key()).map(wanted::mayReplace).orElse(true);
        if (isOwn) {
            ensure(ownRights, wanted);
        }
        return isOwn;
    }

    void ensure(ResourceClient api, RbacObject wanted) {
        RbacObject actual = find(wanted.kind(), wanted.key()).orElse(null);
        if (actual == null) {
            api.create(wanted.kind(), wanted.tree());
        } else if (!actual.body().path("roleRef").equals(wanted.body().path("roleRef"))) {
            // A binding's role cannot be changed.
            delete(actual);
            api.create(wanted.kind(), wanted.tree());
        } else if (!wanted.isMetBy(actual)) {
            ObjectNode patch = wanted.tree();
            patch.withObjectProperty("metadata").put("uid", actual.meta().uid());
            api.patch(wanted.kind(), wanted.key(), patch);
        }
    }

    void delete(RbacObject actual) {
        ownRights.delete(actual.kind(), actual.key(), actual.meta().uid());
    }

    Optional<RbacObject> find(Kind kind, Key key) {
        boolean clusterWide = key.namespace().isEmpty();
        if (kind.equals(Kind.ROLE) || kind.equals(Kind.CLUSTER_ROLE)) {
            return (clusterWide ? caches.clusterRoles() : caches.roles())
                    .get(key)
                    .map(RbacObject::of);
        }
        return (clusterWide ? caches.clusterRoleBindings() : caches.roleBindings())
                .get(key)
                .map(RbacObject::of);
    }
}
