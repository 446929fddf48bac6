package io.olm4j.catalogoperator.uninstall;

import static io.olm4j.catalogoperator.cache.ObjectReferences.keyOf;
import static io.olm4j.catalogoperator.cache.ObjectReferences.subject;
import static io.olm4j.json.JsonTrees.object;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.Release;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.installplan.checks.OperatorGroupCheck;
import io.olm4j.catalogoperator.release.ReleasePruner;
import io.olm4j.catalogoperator.release.ReleaseRecovery;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.catalogoperator.uninstall.model.UninstallRules;
import io.olm4j.catalogoperator.uninstall.model.UninstallStage;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.controller.ResourceClient;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Finalizers;
import io.olm4j.naming.Hashes;
import io.olm4j.release.InstalledCsv;
import io.olm4j.uninstall.CustomResourceCounter;
import io.olm4j.uninstall.UninstallScope;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps a finalizer on each Subscription that asks for a cascade, and carries that out once it is deleted. */
@Singleton
@ControllerConfiguration(name = "uninstall")
final class UninstallReconciler extends CacheReconciler<Subscription> {

    private static final long SHORTEST_PAUSE_SECONDS = 1;
    private static final long LONGEST_PAUSE_SECONDS = 30;

    private final ControllerRuntime cluster;
    private final ResourceClient api;
    private final Caches caches;
    private final ReleaseStore releases;
    private final ReleaseRecovery recovery;
    private final ReleasePruner pruner;
    private final Events events;
    private final Clock clock;

    UninstallReconciler(
            ControllerRuntime cluster,
            Caches caches,
            ReleaseStore releases,
            ReleaseRecovery recovery,
            ReleasePruner pruner,
            Settings settings,
            Events events,
            Clock clock) {
        super(cluster, Subscription::new, settings.resync());
        this.cluster = cluster;
        this.api = cluster.api();
        this.caches = caches;
        this.releases = releases;
        this.recovery = recovery;
        this.pruner = pruner;
        this.events = events;
        this.clock = clock;
    }

    @Override
    protected void watch(ReconcileTriggers<Subscription> triggers) {
        triggers.on(
                caches.subscriptions(),
                (key, subscription) -> isHeld(subscription)
                                || !UninstallScope.modeOf(subscription).isEmpty()
                        ? List.of(key)
                        : List.of());
        triggers.on(caches.csvs(), (key, _) -> leaversIn(key.namespace()));
        triggers.on(caches.installPlans(), (key, _) -> leaversIn(key.namespace()));
        triggers.on(caches.operatorGroups(), (key, _) -> leaversIn(key.namespace()));
    }

    private List<Key> leaversIn(String namespace) {
        return caches.subscriptions().inNamespace(namespace).stream()
                .filter(subscription -> subscription.isMarkedForDeletion() && isHeld(subscription))
                .map(ObjectReferences::keyOf)
                .toList();
    }

    @Override
    protected Requeue reconcile(Key key) {
        Subscription subscription = caches.subscriptions().get(key).orElse(null);
        if (subscription == null) {
            return Requeue.NEVER;
        }
        boolean cascades = cascades(subscription);
        if (!subscription.isMarkedForDeletion()) {
            hold(subscription, cascades);
        } else if (isHeld(subscription) && cascades && !isNamespaceEnding(key.namespace())) {
            return uninstall(observe(subscription));
        } else {
            hold(subscription, false);
        }
        return Requeue.NEVER;
    }

    private boolean cascades(Subscription subscription) {
        String mode = UninstallScope.modeOf(subscription);
        if (!mode.isEmpty() && !mode.equals(UninstallScope.CASCADE) && !subscription.isMarkedForDeletion()) {
            String uid = subscription.getMetadata().getUid();
            events.standingWarning(
                    uid + "." + Hashes.fnv(mode),
                    subject(Kind.SUBSCRIPTION, subscription),
                    "InvalidAnnotation",
                    "The annotation %s is %s, and has no effect unless it is %s."
                            .formatted(Annotations.UNINSTALL, Printable.quote(mode), UninstallScope.CASCADE));
        }
        return mode.equals(UninstallScope.CASCADE);
    }

    private boolean isNamespaceEnding(String namespace) {
        return api.get(Kind.NAMESPACE, Key.clusterScoped(namespace))
                .map(JsonTrees::isBeingDeleted)
                .orElse(true);
    }

    private UninstallRules observe(Subscription leaver) {
        String namespace = leaver.getMetadata().getNamespace();
        // Plans before ClusterServiceVersions: whatever a finished plan has created must be seen.
        List<InstallPlan> plans = caches.installPlans().inNamespace(namespace);
        Map<String, List<InstalledCsv>> csvs = caches.csvs().keys().stream()
                .map(Key::namespace)
                .distinct()
                .collect(Collectors.toMap(home -> home, caches.csvs()::inNamespace));
        return new UninstallRules(
                leaver,
                caches.subscriptions().inNamespace(namespace),
                plans,
                csvs,
                csv -> CustomResourceCounter.of(api, namespace, csv));
    }

    private Requeue uninstall(UninstallRules uninstall) {
        Subscription leaver = uninstall.leaver();
        try {
            switch (uninstall.next()) {
                case UninstallStage.Wait wait -> {
                    report(uninstall, wait);
                    return pause(leaver);
                }
                case UninstallStage.Remove removal -> {
                    remove(uninstall, removal);
                    return pause(leaver);
                }
                case UninstallStage.Sweep _ -> {
                    if (!purge(leaver)) {
                        return Requeue.after(Duration.ofSeconds(SHORTEST_PAUSE_SECONDS));
                    }
                }
                case UninstallStage.Leave _ -> {}
            }
        } catch (ApiException e) {
            if (e.isConflict()) {
                throw e;
            }
            report(uninstall, new UninstallStage.Wait(true, "Cannot uninstall the operator: " + e.getMessage()));
            return pause(leaver);
        }
        hold(leaver, false);
        return Requeue.NEVER;
    }

    /** False if the release is busy. An operator that went before it had a record gets one first. */
    private boolean purge(Subscription leaver) {
        String csv = requireNonNull(leaver.status().installedCSV());
        Release seen = releases.findOrBegin(
                leaver.getMetadata().getNamespace(), List.of(csv), leaver.spec().name());
        Requeue next = releases.whenFree(seen, release -> {
            List<InstalledCsv> unrecorded = Stream.of(csv)
                    .filter(name -> release.spec().revision(name).isEmpty())
                    .map(InstalledCsv::gone)
                    .toList();
            pruner.purge(recovery.recover(release, unrecorded));
            return Requeue.NEVER;
        });
        return next instanceof Requeue.Never;
    }

    /** Dependencies go first, since only the ClusterServiceVersion says which they are. They wait until it is gone. */
    private void remove(UninstallRules uninstall, UninstallStage.Remove removal) {
        if (uninstall.leaver().status().installedCSV() == null) {
            report(uninstall, new UninstallStage.Wait(false, "Deleting " + String.join(", ", removal.csvs())));
        }
        ResourceClient scoped = scoped(uninstall);
        for (Subscription dependency : removal.dependencies()) {
            ObjectNode patch = finalizerPatch(dependency, true);
            JsonTrees.annotations(patch).put(Annotations.UNINSTALL, UninstallScope.CASCADE);
            scoped.patch(Kind.SUBSCRIPTION, keyOf(dependency), patch);
            scoped.delete(
                    Kind.SUBSCRIPTION,
                    keyOf(dependency),
                    dependency.getMetadata().getUid());
        }
        String namespace = uninstall.leaver().getMetadata().getNamespace();
        removal.csvs().forEach(csv -> scoped.delete(Kind.CSV, new Key(namespace, csv)));
    }

    /** The group's account comes first, since a tenant might be able to write a plan's status. */
    private ResourceClient scoped(UninstallRules uninstall) {
        String namespace = uninstall.leaver().getMetadata().getNamespace();
        Stream<String> ofGroups = caches.operatorGroups().inNamespace(namespace).stream()
                .flatMap(group -> OperatorGroupCheck.account(group).stream());
        Stream<String> ofPlans = uninstall.plans().stream()
                .filter(plan -> plan.hasOwnerReferenceFor(uninstall.leaver()))
                .map(plan -> plan.status().attenuatedServiceAccountRef())
                .filter(Objects::nonNull)
                .map(ObjectReference::getName);
        return Stream.concat(ofGroups, ofPlans)
                .filter(Objects::nonNull)
                .findFirst()
                .map(account -> api.asServiceAccount(new Key(namespace, account)))
                .orElse(api);
    }

    private void report(UninstallRules uninstall, UninstallStage.Wait wait) {
        Subscription leaver = uninstall.leaver();
        SubscriptionStatus status = uninstall.status(wait, clock.instant());
        if (!status.equals(leaver.status())) {
            api.replaceStatus(
                    Kind.SUBSCRIPTION, keyOf(leaver), leaver.getMetadata().getResourceVersion(), cluster.tree(status));
        }
    }

    /** Custom resources and permissions are not watched. The longer the wait has lasted, the rarer the looks. */
    private Requeue pause(Subscription leaver) {
        Duration waited = Duration.between(Instant.parse(leaver.getMetadata().getDeletionTimestamp()), clock.instant());
        return Requeue.after(
                Duration.ofSeconds(Math.clamp(waited.toSeconds() / 8, SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)));
    }

    private void hold(Subscription subscription, boolean wanted) {
        if (isHeld(subscription) != wanted) {
            api.patch(Kind.SUBSCRIPTION, keyOf(subscription), finalizerPatch(subscription, wanted));
        }
    }

    private static ObjectNode finalizerPatch(Subscription subscription, boolean wanted) {
        Stream<String> others = finalizers(subscription).stream().filter(name -> !name.equals(Finalizers.UNINSTALL));
        List<String> finalizers = Stream.concat(others, wanted ? Stream.of(Finalizers.UNINSTALL) : Stream.empty())
                .toList();
        String version = subscription.getMetadata().getResourceVersion();
        return object("metadata", object("resourceVersion", version, "finalizers", finalizers));
    }

    private static boolean isHeld(Subscription subscription) {
        return finalizers(subscription).contains(Finalizers.UNINSTALL);
    }

    private static List<String> finalizers(Subscription subscription) {
        return requireNonNullElse(subscription.getMetadata().getFinalizers(), List.of());
    }
}
