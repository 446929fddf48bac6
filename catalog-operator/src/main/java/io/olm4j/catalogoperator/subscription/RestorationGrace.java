package io.olm4j.catalogoperator.subscription;

import io.olm4j.catalogoperator.subscription.planning.NamespaceDecision;
import io.olm4j.catalogoperator.subscription.planning.PlanningOutcome;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds back the plan that follows the deletion of a ClusterServiceVersion. Whoever uninstalls an operator deletes its
 * Subscription at about the same time, and a plan made in between would leave the operator behind with none.
 */
final class RestorationGrace {

    static final Duration PERIOD = Duration.ofSeconds(3);

    private final InstantSource clock;
    private final Map<String, Instant> noticedByNamespace = new ConcurrentHashMap<>();

    RestorationGrace(InstantSource clock) {
        this.clock = clock;
    }

    /** The decision without the plans whose time has not come. */
    NamespaceDecision withoutHastyRestorations(NamespaceDecision decision) {
        String namespace = decision.agenda().snapshot().namespace();
        List<NamespaceDecision.Item> others = decision.items().stream()
                .filter(item -> !(item.course() instanceof PlanningOutcome.Draft
                        && item.proposal().followsDeletion()))
                .toList();
        if (others.size() == decision.items().size()) {
            noticedByNamespace.remove(namespace);
            return decision;
        }
        Instant now = clock.instant();
        Instant noticed = noticedByNamespace.computeIfAbsent(namespace, _ -> now);
        return now.isBefore(noticed.plus(PERIOD)) ? new NamespaceDecision(decision.agenda(), others) : decision;
    }
}
