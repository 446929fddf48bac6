package io.olm4j.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of object that a bundle may ship, and where today's clusters keep them. */
public final class BundleKinds {
    public static final String CSV = "ClusterServiceVersion";
    public static final String CRD = "CustomResourceDefinition";

    private static final String CONSOLE = "console.openshift.io/v1";
    private static final String MONITORING = "monitoring.coreos.com/v1";

    public static final List<Kind> NAMESPACED = List.of(
            Kind.CSV,
            Kind.CONFIG_MAP,
            Kind.NETWORK_POLICY,
            new Kind("policy/v1", "PodDisruptionBudget", "poddisruptionbudgets"),
            new Kind(MONITORING, "PrometheusRule", "prometheusrules"),
            Kind.ROLE,
            Kind.ROLE_BINDING,
            Kind.SECRET,
            Kind.SERVICE,
            Kind.SERVICE_ACCOUNT,
            new Kind(MONITORING, "ServiceMonitor", "servicemonitors"),
            new Kind("autoscaling.k8s.io/v1", "VerticalPodAutoscaler", "verticalpodautoscalers"));

    public static final List<Kind> CLUSTER_SCOPED = List.of(
            Kind.CRD,
            Kind.CLUSTER_ROLE,
            Kind.CLUSTER_ROLE_BINDING,
            new Kind(CONSOLE, "ConsoleCLIDownload", "consoleclidownloads"),
            new Kind(CONSOLE, "ConsoleLink", "consolelinks"),
            new Kind(CONSOLE, "ConsolePlugin", "consoleplugins"),
            new Kind(CONSOLE, "ConsoleQuickStart", "consolequickstarts"),
            new Kind(CONSOLE, "ConsoleYAMLSample", "consoleyamlsamples"),
            Kind.PRIORITY_CLASS);

    private BundleKinds() {}

    /** A manifest as it may be shown: a Secret keeps its keys, and loses their values. */
    public static ObjectNode withoutSecretValues(ObjectNode manifest) {
        if (!JsonTrees.kind(manifest).equals("Secret")) {
            return manifest;
        }
        ObjectNode shown = manifest.deepCopy();
        for (String field : List.of("/data", "/stringData", "/metadata/annotations")) {
            if (shown.at(field) instanceof ObjectNode values) {
                values.properties().forEach(value -> value.setValue(TextNode.valueOf("***")));
            }
        }
        return shown;
    }

    public static Stream<Kind> all() {
        return Stream.concat(NAMESPACED.stream(), CLUSTER_SCOPED.stream());
    }

    public static Optional<Kind> named(String kind) {
        return all().filter(known -> known.name().equals(kind)).findFirst();
    }

    public static boolean installable(String kind) {
        return named(kind).isPresent();
    }
}
