package io.olm4j.catalogoperator.catalogsource.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.catalogoperator.catalogsource.pod.PodView;
import io.olm4j.catalogoperator.catalogsource.pod.PodView.Stage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What runs for a catalog after a reconciliation.
 *
 * @param successor the pod that is to replace an outdated serving one
 * @param configMap the metadata of the catalog's ConfigMap
 * @param polled whether a poll has just begun
 * @param problem why its objects could not be brought about
 */
public record CatalogWorkload(
        @Nullable PodView serving,
        @Nullable PodView successor,
        @Nullable JsonNode configMap,
        boolean polled,
        @Nullable CatalogSourceProblem problem) {
    public static final CatalogWorkload NONE = new CatalogWorkload(null, null, null, false, null);

    public static CatalogWorkload hindered(CatalogSourceProblem problem, @Nullable PodView stillServing) {
        return new CatalogWorkload(stillServing, null, null, false, problem);
    }

    public boolean serves() {
        return serving != null && serving.stage() == Stage.READY;
    }

    /** The problem with its objects, or else with the newest of its pods. */
    public Optional<CatalogSourceProblem> fault() {
        PodView newest = successor == null ? serving : successor;
        if (problem == null && newest != null && (newest.stage() == Stage.FAILING || newest.stage() == Stage.LOST)) {
            return Optional.of(CatalogSourceProblem.server("pod " + newest.name() + ": " + newest.detail()));
        }
        return Optional.ofNullable(problem);
    }

    /** Why it does not serve. */
    public String absence() {
        return fault().map(CatalogSourceProblem::message)
                .orElse(serving == null ? "the pod is starting" : serving.detail());
    }
}
