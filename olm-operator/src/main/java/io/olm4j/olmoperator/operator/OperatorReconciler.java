package io.olm4j.olmoperator.operator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.operator.Operator;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.IndependentWrites;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.BurstThrottle;
import io.olm4j.olmoperator.cache.BurstThrottle.Chore;
import io.olm4j.olmoperator.cache.ReconcileCounts;
import io.olm4j.olmoperator.cache.ReconcileCounts.Work;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.operator.model.OperatorComponent;
import io.olm4j.olmoperator.operator.model.OperatorView;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Labels the components of one Operator, and lists them in its status. */
@Singleton
@ControllerConfiguration(name = "operator")
public class OperatorReconciler extends CacheReconciler<Operator> {
    /** An install changes many components at once. Gathering them saves writes, and conflicts with the installer's. */
    private static final Duration GATHERING = Duration.ofSeconds(3);

    private record Shown(Key key, String version, String status) {
        static Shown of(JsonNode operator) {
            return new Shown(
                    Key.of(operator), operator.at("/metadata/resourceVersion").asText(), text(operator.path("status")));
        }
    }

    private final ResourceClient api;
    private final OperatorComponents parts;
    private final ComponentAdoption adoption;
    private final BurstThrottle rush;
    private final ReconcileCounts counts;
    private final Cache<Shown> operators;
    private final Cache<Shown>.Index<String> operatorsByLabel;
    private final Map<Key, Long> gatheringSince = new ConcurrentHashMap<>();

    OperatorReconciler(
            ControllerRuntime cluster,
            OperatorComponents parts,
            ComponentAdoption adoption,
            BurstThrottle rush,
            Settings settings,
            ReconcileCounts counts) {
        super(cluster, Operator::new, settings.interval());
        this.api = cluster.api();
        this.parts = parts;
        this.adoption = adoption;
        this.rush = rush;
        this.counts = counts;
        this.operators = cluster.watch(Kind.OPERATOR).as(Shown::of);
        this.operatorsByLabel = operators.index(
                shown -> List.of(OperatorView.labelFor(shown.key().name())));
    }

    @Override
    protected void watch(ReconcileTriggers<Operator> triggers) {
        triggers.on(operators);
        counts.endWith(operators, Work.OPERATOR);
        rush.onEnd(Chore.OPERATOR_STATUS, triggers::fire);
        // Names beyond a label's length share their label with the Operator that has the shortened name.
        parts.trigger(
                triggers,
                part -> adoption.labelsConcerning(part).stream()
                        .flatMap(label -> Stream.concat(
                                Stream.of(OperatorView.named(label)), operatorsByLabel.keys(label).stream()))
                        .toList());
    }

    @Override
    protected Requeue reconcile(Key key) {
        String label = OperatorView.labelFor(key.name());
        long now = System.nanoTime();
        Duration gathering = GATHERING.minusNanos(now - gatheringSince.computeIfAbsent(key, _ -> now));
        Duration wait = rush.delay(Chore.OPERATOR_STATUS, key).orElse(gathering);
        if (wait.isPositive() && adoption.isSubscribed(label)) {
            // An install may end before the gathering does, and clients expect its Operator by then.
            createIfAbsent(key, label);
            return Requeue.after(wait);
        }
        gatheringSince.remove(key);
        IndependentWrites attempts = new IndependentWrites();
        adoption.spread(label, attempts);
        attempts.make(() -> show(key, label, parts.labelled(label)));
        operators.get(key).ifPresent(_ -> counts.count(Work.OPERATOR, key));
        attempts.throwFirstRefusal();
        return operators.get(key).isPresent() ? Requeue.RESYNC : Requeue.NEVER;
    }

    private void show(Key key, String label, List<OperatorComponent> components) {
        if (!components.isEmpty()) {
            createIfAbsent(key, label);
        }
        ObjectNode status = OperatorView.status(label, components);
        operators
                .get(key)
                .filter(shown -> !text(status).equals(shown.status()))
                .ifPresent(shown -> api.replaceStatus(Kind.OPERATOR, key, shown.version(), status));
    }

    private void createIfAbsent(Key key, String label) {
        if (operators.get(key).isEmpty() && key.equals(OperatorView.named(label))) {
            api.create(Kind.OPERATOR, Kind.OPERATOR.blank(key).set("spec", JsonTrees.object()));
        }
    }

    private static String text(JsonNode status) {
        return JsonTrees.sorted(status).toString();
    }
}
