package io.olm4j.controller;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installpolicy.InstallPolicy;
import io.olm4j.json.JsonTrees;
import io.olm4j.policy.Policies;
import io.olm4j.policy.Policy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows which InstallPolicies select each namespace. */
public final class PolicyCache {
    private final ResourceClient api;
    private final Cache<Policy> policies;
    private final Cache<Map<String, String>> labels;

    public PolicyCache(ControllerRuntime cluster) {
        api = cluster.api();
        policies =
                cluster.watch(Kind.INSTALL_POLICY).as(object -> Policy.of(cluster.read(object, InstallPolicy.class)));
        labels = cluster.watch(Kind.NAMESPACE).as(PolicyCache::labelsOf);
    }

    public Cache<Policy> all() {
        return policies;
    }

    public Policies of(String namespace) {
        List<Policy> all = policies.all();
        if (all.isEmpty()) {
            return Policies.NONE;
        }
        // A namespace can be so new that its objects are seen before it is.
        Key key = Key.clusterScoped(namespace);
        Map<String, String> found = labels.get(key)
                .or(() -> api.get(Kind.NAMESPACE, key).map(PolicyCache::labelsOf))
                .orElse(Map.of());
        return new Policies(all.stream().filter(policy -> policy.selects(found)).toList());
    }

    /** The names of the namespaces that the policy selects, in order. */
    public List<String> namespacesOf(Policy policy) {
        return labels.keys().stream()
                .filter(key -> selects(policy, labels.get(key).orElse(null)))
                .map(Key::name)
                .toList();
    }

    /** The listener hears of each namespace whose policies have changed. It must be quick. */
    public void onChange(Consumer<String> listener) {
        policies.onChange((_, before, after) -> Stream.of(before, after)
                .filter(Objects::nonNull)
                .flatMap(policy -> namespacesOf(policy).stream())
                .distinct()
                .forEach(listener));
        labels.onChange((key, before, after) -> {
            if (policies.all().stream().anyMatch(policy -> selects(policy, before) != selects(policy, after))) {
                listener.accept(key.name());
            }
        });
    }

    private static boolean selects(@Nullable Policy policy, @Nullable Map<String, String> namespaceLabels) {
        return policy != null && namespaceLabels != null && policy.selects(namespaceLabels);
    }

    private static Map<String, String> labelsOf(ObjectNode namespace) {
        return JsonTrees.textMap(namespace.at("/metadata/labels"));
    }
}
