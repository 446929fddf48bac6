package io.olm4j.catalogoperator.policy;

import static java.util.Objects.requireNonNullElse;

import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Condition;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installpolicy.InstallPolicy;
import io.olm4j.api.installpolicy.InstallPolicyStatus;
import io.olm4j.api.release.Revision;
import io.olm4j.catalogoperator.bundle.ImageVerifier;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.policy.ImageRules;
import io.olm4j.policy.Policies;
import io.olm4j.policy.Policy;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Says on each InstallPolicy whether it can be understood, and what runs against it. It changes nothing that runs. */
@Singleton
@ControllerConfiguration(name = "installpolicy")
final class InstallPolicyReconciler extends CacheReconciler<InstallPolicy> {
    /** A signature can be added without any event. */
    private static final Duration RECHECK = Duration.ofMinutes(5);

    private static final int MOST_VIOLATIONS = 500;

    private final ControllerRuntime cluster;
    private final Caches caches;
    private final Cache<InstallPolicy> resources;
    private final ImageVerifier verifier;
    private final Clock clock;

    InstallPolicyReconciler(ControllerRuntime cluster, Caches caches, ImageVerifier verifier, Clock clock) {
        super(cluster, InstallPolicy::new, RECHECK);
        this.cluster = cluster;
        this.resources = cluster.watch(Kind.INSTALL_POLICY).as(InstallPolicy.class);
        this.caches = caches;
        this.verifier = verifier;
        this.clock = clock;
    }

    @Override
    protected void watch(ReconcileTriggers<InstallPolicy> triggers) {
        Runnable wakeAll = () -> resources.keys().forEach(triggers::fire);
        triggers.on(resources);
        caches.releases().onChange((_, _, _) -> wakeAll.run());
        caches.csvs().onChange((_, before, after) -> {
            if (before == null || after == null) {
                wakeAll.run();
            }
        });
        caches.policies().onChange(_ -> wakeAll.run());
    }

    @Override
    protected Requeue reconcile(Key key) {
        InstallPolicy resource = resources.get(key).orElse(null);
        if (resource == null) {
            return Requeue.NEVER;
        }
        Policy policy = Policy.of(resource);
        List<InstallPolicyStatus.Violation> violations = violations(policy);
        InstallPolicyStatus status = new InstallPolicyStatus(
                List.of(
                        condition(resource, "Valid", policy.malformation(), "Malformed"),
                        condition(
                                resource,
                                "Compliant",
                                Optional.of("Operators that run against this policy: " + violations.size()
                                                + ". They stay until you remove them.")
                                        .filter(_ -> !violations.isEmpty()),
                                "Violations")),
                violations.stream().limit(MOST_VIOLATIONS).toList());
        if (!status.equals(resource.status())) {
            String version = resource.getMetadata().getResourceVersion();
            cluster.api().replaceStatus(Kind.INSTALL_POLICY, key, version, cluster.tree(status));
        }
        return Requeue.RESYNC;
    }

    private List<InstallPolicyStatus.Violation> violations(Policy policy) {
        return caches.policies().namespacesOf(policy).stream()
                .flatMap(namespace -> caches.releases().inNamespace(namespace).stream()
                        .flatMap(release -> release.spec().revisions().stream())
                        .filter(revision ->
                                caches.csvs().get(namespace, revision.csv()).isPresent())
                        .flatMap(revision -> objection(policy, namespace, revision)
                                .map(message -> new InstallPolicyStatus.Violation(namespace, revision.csv(), message))
                                .stream()))
                .toList();
    }

    private Optional<String> objection(Policy policy, String namespace, Revision revision) {
        String image = requireNonNullElse(revision.image(), "");
        ImageRules rules = new ImageRules(
                new Policies(List.of(policy)).images().keys(),
                caches.policies().of(namespace).images().mirrors());
        return policy.refusal(
                        revision.catalogNamespace() + "/" + revision.catalog(),
                        Revisions.packageOf(revision),
                        revision.version())
                .or(() -> caches.catalogSources()
                        .get(revision.catalogNamespace(), revision.catalog())
                        .flatMap(source ->
                                verifier.refusal(source, image, image.substring(image.indexOf('@') + 1), rules)));
    }

    private Condition condition(InstallPolicy resource, String type, Optional<String> against, String reasonAgainst) {
        Instant since = Condition.find(resource.status().conditions(), type)
                .filter(old -> old.holds() == against.isEmpty())
                .map(Condition::lastTransitionTime)
                .orElse(clock.instant());
        String message = against.orElse("");
        return new Condition(
                type,
                against.isEmpty() ? Condition.TRUE : Condition.FALSE,
                against.isEmpty() ? type : reasonAgainst,
                message.substring(0, Math.min(message.length(), Condition.MAX_MESSAGE_LENGTH)),
                resource.getMetadata().getGeneration(),
                since);
    }
}
