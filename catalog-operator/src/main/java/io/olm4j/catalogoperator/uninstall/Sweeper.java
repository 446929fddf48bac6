package io.olm4j.catalogoperator.uninstall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogoperator.uninstall.model.UninstallScope;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.stream.Stream;

/** Deletes what a bundle may ship and its ClusterServiceVersion does not own. CRDs are not among the kinds. */
record Sweeper(ResourceClient own, ResourceClient scoped, UninstallScope belongings) {

    private static final String CONSOLE = "console.openshift.io/v1";
    private static final List<Kind> NAMESPACED = List.of(Kind.ROLE_BINDING, Kind.ROLE, Kind.SERVICE_ACCOUNT);
    private static final List<Kind> CLUSTER_SCOPED = List.of(
            new Kind("scheduling.k8s.io/v1", "PriorityClass", "priorityclasses"),
            new Kind(CONSOLE, "ConsoleCLIDownload", "consoleclidownloads"),
            new Kind(CONSOLE, "ConsoleLink", "consolelinks"),
            new Kind(CONSOLE, "ConsolePlugin", "consoleplugins"),
            new Kind(CONSOLE, "ConsoleQuickStart", "consolequickstarts"),
            new Kind(CONSOLE, "ConsoleYAMLSample", "consoleyamlsamples"),
            Kind.CLUSTER_ROLE_BINDING,
            Kind.CLUSTER_ROLE);

    void sweep(String namespace) {
        CLUSTER_SCOPED.forEach(kind -> sweep(kind, ""));
        NAMESPACED.forEach(kind -> sweep(kind, namespace));
    }

    private void sweep(Kind kind, String namespace) {
        Stream<ObjectNode> claimed = belongings.claimed(kind.name()).stream()
                .filter(name -> !name.isEmpty())
                .flatMap(name -> own.get(kind, new Key(namespace, name)).stream());
        // If another operator's plan has written the object since it was judged, the deletion fails.
        Stream.concat(labelled(kind, namespace).stream(), claimed)
                .filter(belongings::includes)
                .forEach(object -> scoped.deleteUnchanged(
                        kind, Key.of(object), JsonTrees.text(object, "/metadata/resourceVersion")));
    }

    private List<ObjectNode> labelled(Kind kind, String namespace) {
        try {
            return own.list(kind, namespace, belongings.selector());
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return List.of();
            }
            throw e;
        }
    }
}
