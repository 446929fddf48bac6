package io.olm4j.cli.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installpolicy.InstallPolicy;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.json.JsonTrees;
import io.olm4j.policy.Policy;
import java.util.List;
import java.util.Map;

/** Finds the InstallPolicies that select a namespace. */
public final class NamespacePolicies {
    private NamespacePolicies() {}

    /** None if the user may not read them. */
    public static List<ObjectNode> of(ClusterAccess cluster, String namespace) {
        return cluster.ifReadable(() -> {
                    List<ObjectNode> all = cluster.api().list(Kind.INSTALL_POLICY, "", "");
                    Map<String, String> labels = all.isEmpty()
                            ? Map.of()
                            : cluster.api()
                                    .get(Kind.NAMESPACE, Key.clusterScoped(namespace))
                                    .map(found -> JsonTrees.textMap(found.at("/metadata/labels")))
                                    .orElse(Map.of());
                    return all.stream()
                            .filter(policy -> Policy.of(cluster.runtime().read(policy, InstallPolicy.class))
                                    .selects(labels))
                            .toList();
                })
                .orElse(List.of());
    }
}
