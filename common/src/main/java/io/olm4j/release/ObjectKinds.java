package io.olm4j.release;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import java.util.stream.Stream;

/** What an object's kind means for whose content it has. */
public final class ObjectKinds {
    private ObjectKinds() {}

    /** Bundles ship these to be filled, and what is in them may exist nowhere else. */
    public static boolean holdsData(ObjectId id) {
        return id.hasType(Kind.SECRET) || id.hasType(Kind.CONFIG_MAP);
    }

    public static boolean isAccount(ObjectId id) {
        return id.hasType(Kind.SERVICE_ACCOUNT);
    }

    public static boolean grants(String kind) {
        return Stream.of(Kind.ROLE, Kind.ROLE_BINDING, Kind.CLUSTER_ROLE, Kind.CLUSTER_ROLE_BINDING)
                .map(Kind::name)
                .anyMatch(kind::equals);
    }

    /** Whether it is a role or binding for a ClusterServiceVersion's permissions, named by a hash of its content. */
    public static boolean isGenerated(JsonNode object) {
        return grants(JsonTrees.kind(object))
                && !JsonTrees.label(object, Labels.PERMISSIONS_HASH).isEmpty();
    }
}
