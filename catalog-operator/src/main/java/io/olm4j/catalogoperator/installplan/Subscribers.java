package io.olm4j.catalogoperator.installplan;

import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import jakarta.inject.Singleton;
import java.util.List;

/** What the carrying out of plans needs to know of Subscriptions. */
@Singleton
final class Subscribers {
    private final Cache<Subscriber> cache;

    /** A Subscription's latest plan and operator. It is {@code paused} while it is being deleted, too. */
    record Subscriber(String plan, String csv, boolean paused) {}

    Subscribers(ControllerRuntime cluster) {
        cache = cluster.watch(Kind.SUBSCRIPTION)
                .as(subscription -> new Subscriber(
                        JsonTrees.text(subscription, "/status/installPlanRef/name"),
                        JsonTrees.text(subscription, "/status/installedCSV"),
                        JsonTrees.isBeingDeleted(subscription)
                                || subscription
                                        .at("/metadata/annotations")
                                        .path(Annotations.PAUSED)
                                        .asText()
                                        .equals("true")));
    }

    Cache<Subscriber> cache() {
        return cache;
    }

    /** Whether a Subscription that is not paused has this operator installed. */
    boolean keep(Key csv) {
        return cache.inNamespace(csv.namespace()).stream()
                .anyMatch(subscriber -> subscriber.csv().equals(csv.name()) && !subscriber.paused());
    }

    /** Whether some Subscription has this as its latest plan, and none that does is paused. */
    boolean want(Key plan) {
        List<Subscriber> waiting = cache.inNamespace(plan.namespace()).stream()
                .filter(subscriber -> subscriber.plan().equals(plan.name()))
                .toList();
        return !waiting.isEmpty() && waiting.stream().noneMatch(Subscriber::paused);
    }
}
