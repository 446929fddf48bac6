package io.olm4j.doctor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.CopyMarks;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the API server, for each list only once. */
public final class LiveRecords implements ClusterRecords {
    private record Query(Kind kind, String namespace, String selector) {}

    private final ControllerRuntime cluster;
    private final Map<Query, List<ObjectNode>> lists = new HashMap<>();
    private @Nullable List<Csv> csvs;

    public LiveRecords(ControllerRuntime cluster) {
        this.cluster = cluster;
    }

    @Override
    public List<ObjectNode> list(Kind kind, String namespace, String selector) {
        return lists.computeIfAbsent(new Query(kind, namespace, selector), this::fetch);
    }

    @Override
    public Optional<ObjectNode> get(Kind kind, Key key) {
        return key.name().isEmpty() ? Optional.empty() : cluster.api().get(kind, key);
    }

    @Override
    public List<Csv> csvs() {
        if (csvs == null) {
            csvs = fetch(new Query(Kind.CSV, "", "!" + Labels.COPIED_FROM)).stream()
                    .filter(csv -> !CopyMarks.isCopy(csv))
                    .map(csv -> Csv.of(csv, cluster::read))
                    .toList();
        }
        return csvs;
    }

    @Override
    public String log(Key pod, String container) {
        try {
            return cluster.api().recentLog(pod, container);
        } catch (ApiException unreadable) {
            return "";
        }
    }

    private List<ObjectNode> fetch(Query query) {
        try {
            return cluster.api().list(query.kind(), query.namespace(), query.selector());
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return List.of();
            }
            throw e;
        }
    }
}
