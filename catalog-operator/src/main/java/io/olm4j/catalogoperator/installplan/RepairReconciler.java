package io.olm4j.catalogoperator.installplan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.cache.References;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.checks.GroupCheck;
import io.olm4j.catalogoperator.installplan.steps.Outcome;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.subscription.planning.Plans;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.controller.Triggers;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Labels;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Puts back the built-in objects that a plan made for an installed operator when they are deleted. Edits are left alone. */
@Singleton
@ControllerConfiguration(name = "repair")
final class RepairReconciler extends CacheReconciler<InstallPlan> {
    private static final List<StepKind> KINDS = List.of(
            StepKind.SERVICE_ACCOUNT,
            StepKind.ROLE,
            StepKind.ROLE_BINDING,
            StepKind.CLUSTER_ROLE,
            StepKind.CLUSTER_ROLE_BINDING,
            StepKind.SERVICE,
            StepKind.CONFIG_MAP,
            StepKind.BUNDLE_SECRET);
    private static final Duration RETRY = Duration.ofSeconds(15);
    private static final Set<String> LEAVING = Set.of("Replacing", "Deleting");

    private final ResourceClient api;
    private final Caches caches;
    private final Subscribers subscribers;
    private final BundleFetchQueue bundles;
    private final Crds crds;
    private final Settings settings;
    private final Events events;
    private final Map<StepKind, Cache<Boolean>> present = new HashMap<>();
    private final Cache<InstallPlan>.Index<Part> plansByPart;
    private final Cache<InstallPlan>.Index<Key> plansByCsv;

    /** What this process has seen deleted. For a plan of the original OLM, anything else was missing before. */
    private final Set<Part> vanished = ConcurrentHashMap.newKeySet();

    private record Part(StepKind kind, Key key) {
        static Part of(InstallPlan plan, Step step) {
            StepKind kind = StepKind.of(step);
            return new Part(
                    kind,
                    new Key(
                            kind.namespaced() ? plan.getMetadata().getNamespace() : "",
                            step.resource().name()));
        }
    }

    RepairReconciler(
            ControllerRuntime cluster,
            Caches caches,
            Subscribers subscribers,
            BundleFetchQueue bundles,
            Crds crds,
            Settings settings,
            Events events) {
        super(cluster, InstallPlan::new, settings.resync());
        this.api = cluster.api();
        this.caches = caches;
        this.subscribers = subscribers;
        this.bundles = bundles;
        this.crds = crds;
        this.settings = settings;
        this.events = events;
        plansByPart = caches.installPlans()
                .index(plan -> repairable(plan).map(step -> Part.of(plan, step)).toList());
        plansByCsv = caches.installPlans()
                .index(plan -> repairable(plan)
                        .map(step -> new Key(plan.getMetadata().getNamespace(), step.resolving()))
                        .distinct()
                        .toList());
        for (StepKind kind : KINDS) {
            Kind watched = new Kind(kind.apiVersion(), kind.objectKind(), kind.plural());
            Cache<Boolean> cache = cluster.watch(watched)
                    .withLabel(Labels.MANAGED, "true")
                    .metadataOnly()
                    .as(_ -> true);
            cache.onChange((key, _, after) -> note(new Part(kind, key), after == null));
            present.put(kind, cache);
        }
    }

    private void note(Part part, boolean deleted) {
        if (deleted && !plansByPart.keys(part).isEmpty()) {
            vanished.add(part);
        } else {
            vanished.remove(part);
        }
    }

    @Override
    protected void watch(Triggers<InstallPlan> triggers) {
        triggers.on(caches.installPlans());
        triggers.on(
                subscribers.cache(), (key, subscriber) -> plansByCsv.keys(new Key(key.namespace(), subscriber.csv())));
        triggers.on(caches.operatorGroups(), (key, _) -> caches.installPlans().keysIn(key.namespace()));
        present.forEach((kind, cache) -> triggers.on(cache, (key, _) -> plansByPart.keys(new Part(kind, key))));
    }

    @Override
    protected Requeue reconcile(Key key) {
        InstallPlan plan = caches.installPlans().get(key).orElse(null);
        if (plan == null) {
            vanished.removeIf(part -> plansByPart.keys(part).isEmpty());
            return Requeue.NEVER;
        }
        List<OperatorGroup> groups = caches.operatorGroups().inNamespace(key.namespace());
        List<Step> missing = repairable(plan)
                .filter(step -> isMissing(plan, step) && isInUse(plan, step.resolving()))
                .toList();
        if (missing.isEmpty() || GroupCheck.objection(groups).isPresent()) {
            return Requeue.NEVER;
        }
        // The group's account comes first, since a tenant might be able to write the plan's status.
        ResourceClient scoped = GroupCheck.account(groups.getFirst())
                .or(() -> Optional.ofNullable(plan.status().attenuatedServiceAccountRef())
                        .map(ObjectReference::getName))
                .map(name -> api.asServiceAccount(new Key(key.namespace(), name)))
                .orElse(api);
        return restore(References.subject(Kind.INSTALL_PLAN, plan), missing, scoped);
    }

    private Requeue restore(Events.Subject plan, List<Step> missing, ResourceClient scoped) {
        String namespace = plan.key().namespace();
        StepManifests manifests = new StepManifests(namespace, api, bundles, settings);
        StepWriter writer = new StepWriter(namespace, api, scoped, crds);
        Requeue next = Requeue.NEVER;
        for (Step step : missing) {
            String subject = step.resource().kind() + " " + step.resource().name() + " of " + step.resolving();
            try {
                if (isStaying(writer.findCsv(step.resolving())) && writer.createIfAbsent(step, manifests.of(step))) {
                    events.warning(plan, "Restored", subject + " was deleted, and has been put back.");
                }
            } catch (ExecutionHaltedException | ApiException e) {
                boolean passing = e instanceof ApiException refusal
                        ? refusal.isPassing()
                        : ((ExecutionHaltedException) e).outcome().kind() == Outcome.Kind.WAITING;
                if (!passing) {
                    String name = plan.key().name() + "." + Hashes.fnv(subject);
                    events.standingWarning(
                            name, plan, "RestoreFailed", subject + " cannot be put back: " + e.getMessage());
                }
                next = Requeue.after(RETRY);
            }
        }
        return next;
    }

    private static Stream<Step> repairable(InstallPlan plan) {
        return plan.status().phase() == InstallPlanPhase.COMPLETE
                ? plan.status().plan().stream().filter(step -> KINDS.contains(StepKind.of(step)))
                : Stream.empty();
    }

    private boolean isMissing(InstallPlan plan, Step step) {
        Part part = Part.of(plan, step);
        return requireNonNull(present.get(part.kind())).get(part.key()).isEmpty()
                && (Plans.isOurs(plan) || vanished.contains(part));
    }

    /** Whether a Subscription has the operator installed, and this is the last plan to have installed it. */
    private boolean isInUse(InstallPlan plan, String csv) {
        String namespace = plan.getMetadata().getNamespace();
        return subscribers.keep(new Key(namespace, csv))
                && caches.installPlans().inNamespace(namespace).stream()
                        .filter(other ->
                                other.spec().clusterServiceVersionNames().contains(csv))
                        .noneMatch(other -> Plans.generation(other) > Plans.generation(plan));
    }

    private static boolean isStaying(JsonNode csv) {
        return !csv.isMissingNode()
                && !JsonTrees.isBeingDeleted(csv)
                && !LEAVING.contains(JsonTrees.text(csv, "/status/phase"));
    }
}
