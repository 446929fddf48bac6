package io.olm4j.naming;

import java.util.Map;

/** Label keys that more than one service reads or writes. */
public final class Labels {

    /** Set to {@code true} on what OLM creates; watches are narrowed by it. */
    public static final String MANAGED = "olm.managed";

    public static final String OWNER = "olm.owner";
    public static final String OWNER_NAMESPACE = "olm.owner.namespace";
    public static final String OWNER_KIND = "olm.owner.kind";

    /** On the roles and bindings that are generated from a ClusterServiceVersion's permissions. */
    public static final String PERMISSIONS_HASH = "olm.permissions.hash";

    /** On a copied ClusterServiceVersion: the namespace of the original. */
    public static final String COPIED_FROM = "olm.copiedFrom";

    /** On the ConfigMaps that say when each release was first offered. */
    public static final String FIRST_SEEN = "olm4j.io/first-seen";

    private Labels() {}

    /** The labels that stand in for an owner reference where Kubernetes allows none. */
    public static Map<String, String> ownedBy(String kind, String namespace, String name) {
        return Map.of(OWNER, name, OWNER_NAMESPACE, namespace, OWNER_KIND, kind);
    }
}
