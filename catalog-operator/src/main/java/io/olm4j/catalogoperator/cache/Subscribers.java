package io.olm4j.catalogoperator.cache;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ReleaseSpec;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionAnnotations;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.DeploymentPatches;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What plans and releases need to know of Subscriptions. */
@Singleton
public final class Subscribers {
    private final Cache<Subscriber> cache;

    /** A Subscription's latest plan and operator. It is {@code paused} while it is being deleted, too. */
    public record Subscriber(
            String packageName,
            String created,
            String plan,
            String csv,
            @Nullable ObjectNode config,
            String patches,
            String retry,
            boolean rollsBack,
            boolean paused) {

        /** The record with this one's config, and with its patches unless they cannot be read. */
        public ReleaseSpec recordedIn(ReleaseSpec spec) {
            String readable = DeploymentPatches.tryParse(patches).isPresent() ? patches : spec.patches();
            return spec.withOverrides(config, patches.isBlank() ? null : readable);
        }
    }

    Subscribers(ControllerRuntime cluster) {
        cache = cluster.watch(Kind.SUBSCRIPTION)
                .as(subscription -> new Subscriber(
                        JsonTrees.text(subscription, "/spec/name"),
                        JsonTrees.text(subscription, "/metadata/creationTimestamp"),
                        JsonTrees.text(subscription, "/status/installPlanRef/name"),
                        JsonTrees.text(subscription, "/status/installedCSV"),
                        subscription.at("/spec/config") instanceof ObjectNode config ? config : null,
                        JsonTrees.annotation(subscription, Annotations.PATCHES),
                        JsonTrees.annotation(subscription, Annotations.RETRY).strip(),
                        JsonTrees.annotation(subscription, Annotations.ON_FAILURE)
                                .strip()
                                .equals(SubscriptionAnnotations.ROLLBACK),
                        JsonTrees.isBeingDeleted(subscription)
                                || JsonTrees.annotation(subscription, Annotations.PAUSED)
                                        .strip()
                                        .equals("true")));
    }

    public Cache<Subscriber> cache() {
        return cache;
    }

    /** The Subscription that has one of these operators installed, or else one to the package. */
    public Optional<Subscriber> of(String namespace, String packageName, List<String> csvs) {
        List<Subscriber> all = cache.inNamespace(namespace);
        return all.stream()
                .filter(subscriber -> csvs.contains(subscriber.csv()))
                .findFirst()
                .or(() -> all.stream()
                        .filter(subscriber -> subscriber.packageName().equals(packageName))
                        .findFirst());
    }

    /** Whether a Subscription that is not paused has this operator installed. */
    public boolean keep(Key csv) {
        return cache.inNamespace(csv.namespace()).stream()
                .anyMatch(subscriber -> subscriber.csv().equals(csv.name()) && !subscriber.paused());
    }

    /** Whether some Subscription has this as its latest plan, and none that does is paused. */
    public boolean want(Key plan) {
        List<Subscriber> waiting = cache.inNamespace(plan.namespace()).stream()
                .filter(subscriber -> subscriber.plan().equals(plan.name()))
                .toList();
        return !waiting.isEmpty() && waiting.stream().noneMatch(Subscriber::paused);
    }
}
