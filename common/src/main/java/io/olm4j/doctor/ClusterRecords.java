package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import io.olm4j.csv.Csv;
import io.olm4j.diagnosis.Workloads;
import java.util.List;
import java.util.Optional;

/** All that the checks can do to a cluster, which is to read it. A refusal is an {@link ApiException}. */
public interface ClusterRecords {
    /** An empty namespace or selector means all. A kind that the cluster lacks has no objects. */
    List<ObjectNode> list(Kind kind, String namespace, String selector);

    Optional<ObjectNode> get(Kind kind, Key key);

    /** The originals, without their copies. */
    List<Csv> csvs();

    /** The last lines of a container's log, or none if they cannot be had. */
    String log(Key pod, String container);

    default List<ObjectNode> all(Kind kind) {
        return list(kind, "", "");
    }

    default List<ObjectNode> podsOf(JsonNode deployment) {
        return list(Kind.POD, Key.of(deployment).namespace(), Workloads.selector(deployment));
    }

    default List<ObjectNode> podsBehind(Key service) {
        return get(Kind.SERVICE, service)
                .map(found -> Workloads.query(found.at("/spec/selector")))
                .filter(selector -> !selector.isEmpty())
                .map(selector -> list(Kind.POD, service.namespace(), selector))
                .orElse(List.of());
    }
}
