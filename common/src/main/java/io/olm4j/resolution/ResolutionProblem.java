package io.olm4j.resolution;

import java.util.List;

/**
 * Everything that resolution depends on.
 *
 * @param requests in order of precedence: where two cannot both have their way, the earlier does
 * @param installed the namespace's ClusterServiceVersions, without those that another is replacing
 * @param serving the operators of other namespaces that serve this one
 */
public record ResolutionProblem(
        String namespace,
        List<SubscriptionRequest> requests,
        List<Bundle.Installed> installed,
        List<Bundle.Installed> serving,
        List<CatalogView> catalogs) {
    /** Where both are there already, the namespace's own operator goes on being upgraded. */
    public ResolutionProblem {
        serving = serving.stream()
                .filter(other -> installed.stream().noneMatch(other::isRivalOf))
                .toList();
    }

    public ResolutionProblem(
            String namespace,
            List<SubscriptionRequest> requests,
            List<Bundle.Installed> installed,
            List<CatalogView> catalogs) {
        this(namespace, requests, installed, List.of(), catalogs);
    }
}
