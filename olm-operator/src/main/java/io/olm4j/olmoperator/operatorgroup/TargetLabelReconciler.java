package io.olm4j.olmoperator.operatorgroup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Namespace;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import jakarta.inject.Singleton;
import java.util.List;

/** Labels a namespace for each group that targets it. Admission webhooks select their namespaces by these labels. */
@Singleton
@ControllerConfiguration(name = "target-labels")
public class TargetLabelReconciler extends CacheReconciler<Namespace> {
    private static final int NAMESPACES_AT_ONCE = 2;

    private final ControllerRuntime cluster;
    private final OperatorGroups groups;

    TargetLabelReconciler(ControllerRuntime cluster, OperatorGroups groups, Settings settings) {
        super(cluster, Namespace::new, settings.interval(), NAMESPACES_AT_ONCE);
        this.cluster = cluster;
        this.groups = groups;
    }

    @Override
    protected void watch(ReconcileTriggers<Namespace> triggers) {
        triggers.on(groups.namespaces(), (key, namespace) -> changes(namespace).isEmpty() ? List.of() : List.of(key));
        triggers.on(groups.cache(), (_, group) -> group.targets().isAll() ? List.of() : groups.targetsOf(group));
    }

    @Override
    protected Requeue reconcile(Key key) {
        groups.namespaces()
                .get(key)
                .map(this::changes)
                .filter(changes -> !changes.isEmpty())
                .ifPresent(changes -> {
                    ObjectNode patch = Kind.NAMESPACE.blank(key);
                    patch.withObjectProperty("metadata").set("labels", changes);
                    cluster.api().patch(Kind.NAMESPACE, key, patch);
                });
        return Requeue.NEVER;
    }

    /** A merge patch of the labels. */
    private ObjectNode changes(Meta namespace) {
        List<String> wanted = groups.targeting(namespace.key().name()).stream()
                .filter(group -> !group.targets().isAll())
                .map(ResolvedGroup::targetLabel)
                .toList();
        ObjectNode changes = JsonTrees.object();
        namespace.labels().keySet().stream()
                .filter(label -> label.startsWith(ResolvedGroup.TARGET_LABEL_PREFIX) && !wanted.contains(label))
                .forEach(changes::putNull);
        wanted.stream()
                .filter(label -> !"".equals(namespace.labels().get(label)))
                .forEach(label -> changes.put(label, ""));
        return changes;
    }
}
