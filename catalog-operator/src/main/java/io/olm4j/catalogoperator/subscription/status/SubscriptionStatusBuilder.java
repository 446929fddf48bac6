package io.olm4j.catalogoperator.subscription.status;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanCondition;
import io.olm4j.api.release.ReleaseStatus;
import io.olm4j.api.release.Revision;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionState;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.api.subscription.SubscriptionStatus.PlanReference;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.subscription.planning.NamespaceDecision;
import io.olm4j.catalogoperator.subscription.planning.NamespaceResolution;
import io.olm4j.catalogoperator.subscription.planning.NamespaceSnapshot;
import io.olm4j.catalogoperator.subscription.planning.PlanningOutcome;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionPosition;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.policy.Policies;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.ResolutionFailure;
import io.olm4j.resolution.UpgradeHold;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Assembles a Subscription's status. */
public final class SubscriptionStatusBuilder {

    private static final String RESOLUTION_ERROR = "ErrorPreventedResolution";

    private final NamespaceDecision decision;
    private final NamespaceSnapshot snapshot;
    private final SubscriptionPosition standing;
    private final SubscriptionStatus before;
    private final Instant now;

    private SubscriptionStatusBuilder(NamespaceDecision decision, SubscriptionPosition standing, Instant now) {
        this.decision = decision;
        this.snapshot = decision.agenda().snapshot();
        this.standing = standing;
        this.before = standing.subscription().status();
        this.now = now.truncatedTo(ChronoUnit.SECONDS);
    }

    /** The status that the Subscription should have: one equal to its present status if there is nothing new. */
    public static SubscriptionStatus of(NamespaceDecision decision, SubscriptionPosition standing, Instant now) {
        SubscriptionStatusBuilder statuses = new SubscriptionStatusBuilder(decision, standing, now);
        SubscriptionStatus before = statuses.before;
        return statuses.assemble(before.lastUpdated()).equals(before) ? before : statuses.assemble(statuses.now);
    }

    private SubscriptionStatus assemble(@Nullable Instant lastUpdated) {
        InstalledCsv csv = standing.installed();
        String installed = csv != null ? csv.name() : standing.lostCsv().orElse(null);
        String current =
                decision.moveOf(standing).map(NamespaceDecision.Move::csv).orElse(installed);
        Optional<InstallPlan> plan = decision.planOf(standing);
        ObjectReference reference = plan.map(this::referenceTo).orElseGet(this::referenceToMissingPlan);
        CatalogReport catalogs = new CatalogReport(snapshot, standing, now);

        SubscriptionConditionSet conditions = new SubscriptionConditionSet(before, now);
        catalogs.addHealth(conditions);
        addResolution(conditions);
        addAnnotations(conditions);
        decision.courseOf(standing).ifPresent(course -> addUnpacking(conditions, course));
        plan.ifPresent(found -> addPlan(conditions, found));
        if (plan.isEmpty() && reference != null) {
            conditions.raise(
                    SubscriptionConditions.PLAN_MISSING,
                    "ReferencedInstallPlanNotFound",
                    "InstallPlan " + reference.getName() + " has been deleted.");
        }
        if (csv != null) {
            snapshot.releaseOf(csv.name()).ifPresent(release -> addRelease(conditions, release.status()));
        }
        catalogs.addDeprecations(conditions);
        OperatorReadiness readiness = OperatorReadiness.of(decision, standing, conditions);
        long generation = Metadata.generation(standing.subscription());
        conditions.set(
                SubscriptionConditions.READY,
                readiness.ready(),
                readiness.reason(),
                readiness.messageAt(standing.annotations().versionPin(), generation));

        return new SubscriptionStatus(
                current,
                installed,
                current == null
                        ? null
                        : state(current, plan.filter(InstallPlans::hasFailed).isPresent()),
                null,
                reference,
                reference == null ? null : inOlderShape(reference),
                plan.map(InstallPlans::generation).orElse(before.installPlanGeneration()),
                catalogs.health(),
                conditions.toList(),
                lastUpdated);
    }

    private SubscriptionState state(String current, boolean planFailed) {
        if (snapshot.hasCsv(current)) {
            if (decision.holdOf(standing).filter(UpgradeHold::lacksPath).isPresent()) {
                return SubscriptionState.UPGRADE_AVAILABLE;
            }
            boolean announced =
                    before.state() == SubscriptionState.AT_LATEST_KNOWN && current.equals(before.currentCSV());
            boolean underWay = isPassingThrough() || awaitsDependencies();
            return underWay && !announced ? SubscriptionState.UPGRADE_PENDING : SubscriptionState.AT_LATEST_KNOWN;
        }
        return planFailed && snapshot.failsForward()
                ? SubscriptionState.UPGRADE_FAILED
                : SubscriptionState.UPGRADE_PENDING;
    }

    /** Whoever sees AtLatestKnown goes on to wait for that CSV, so it must not be one that is about to be replaced. */
    private boolean isPassingThrough() {
        boolean movesOn = decision.courseOf(standing)
                .map(course -> !(course instanceof PlanningOutcome.Blocked))
                .orElse(decision.agenda().stopovers().contains(standing.name()));
        return movesOn && !standing.isManual();
    }

    /** AtLatestKnown promises the Subscriptions of dependencies, which a plan creates after the CSV. */
    private boolean awaitsDependencies() {
        return decision.planOf(standing).filter(InstallPlans::isSubscribing).isPresent();
    }

    private void addResolution(SubscriptionConditionSet conditions) {
        NamespaceResolution agenda = decision.agenda();
        ResolutionFailure failure = agenda.resolution().failures().get(standing.name());
        UpgradeHold hold = agenda.resolution().holds().get(standing.name());
        NamespaceResolution.GroupFault fault = agenda.groupFault();
        if (fault != null) {
            conditions.raise(SubscriptionConditions.RESOLUTION_FAILED, RESOLUTION_ERROR, fault.message());
        } else if (failure != null && isOnlyStartingUp(failure)) {
            conditions.keep(SubscriptionConditions.RESOLUTION_FAILED);
            conditions.keep(SubscriptionConditions.UPGRADE_HELD);
        } else if (failure != null) {
            boolean unsatisfiable = failure.kind() == ResolutionFailure.Kind.UNSATISFIABLE;
            conditions.raise(
                    SubscriptionConditions.RESOLUTION_FAILED,
                    unsatisfiable ? "ConstraintsNotSatisfiable" : RESOLUTION_ERROR,
                    failure.message());
        } else if (hold != null && !standing.isAbandoned()) {
            String reason = switch (hold.cause()) {
                case PINNED -> "VersionPinned";
                case PAUSED -> "Paused";
                case INVALID_ANNOTATION -> SubscriptionConditions.INVALID_ANNOTATION;
                case UNFIT -> ExecutionOutcome.UNFIT_REASON;
                case POLICY -> Policies.REASON;
                case ROLLED_BACK -> Revision.ROLLED_BACK;
                case CONFLICT -> "ConstraintsNotSatisfiable";
                case NO_PATH, START_UNREACHED -> SubscriptionConditions.NO_UPGRADE_PATH;
            };
            conditions.raise(SubscriptionConditions.UPGRADE_HELD, reason, hold.message());
        }
    }

    private void addAnnotations(SubscriptionConditionSet conditions) {
        String faults = standing.annotations().faults();
        if (!faults.isEmpty()) {
            conditions.raise(SubscriptionConditions.INVALID_ANNOTATION, "NotUnderstood", faults);
        }
        InstalledCsv csv = standing.installed();
        List<String> unmatched =
                csv == null ? List.of() : standing.annotations().patches().unmatched(csv.containers());
        if (!unmatched.isEmpty()) {
            conditions.raise(
                    SubscriptionConditions.PATCH_UNMATCHED,
                    "TargetNotFound",
                    "Correct the annotation " + Annotations.PATCHES + ". " + String.join(" ", unmatched));
        }
    }

    /** A restart must not announce, and then take back, that every catalog is unread. */
    private boolean isOnlyStartingUp(ResolutionFailure failure) {
        return failure.kind() == ResolutionFailure.Kind.CATALOG_UNREAD
                && before.currentCSV() != null
                && snapshot.catalogs().stream().anyMatch(catalog -> !catalog.tried());
    }

    private static void addUnpacking(SubscriptionConditionSet conditions, PlanningOutcome course) {
        if (course instanceof PlanningOutcome.Unpacking(String message)) {
            conditions.raise(SubscriptionConditions.UNPACKING, "UnpackingInProgress", message);
        } else if (course instanceof PlanningOutcome.Blocked(String reason, String message)) {
            conditions.raise(SubscriptionConditions.UNPACK_FAILED, reason, message);
        }
    }

    private static void addRelease(SubscriptionConditionSet conditions, ReleaseStatus status) {
        if (!status.missing().isEmpty()) {
            conditions.raise(
                    SubscriptionConditions.OBJECTS_MISSING,
                    status.missing().stream().anyMatch(ReleaseStatus.MissingObject::changed)
                            ? "ContentChanged"
                            : "RestoreFailed",
                    status.missing().stream()
                            .map(ReleaseStatus.MissingObject::message)
                            .collect(Collectors.joining(" ")));
        }
        if (!status.unpruned().isEmpty()) {
            conditions.raise(
                    SubscriptionConditions.PRUNE_FAILED, "DeletionRefused", String.join("; ", status.unpruned()));
        }
    }

    private void addPlan(SubscriptionConditionSet conditions, InstallPlan plan) {
        if (standing.installed() != null
                && (InstallPlans.safetyHold(plan).isPresent() || InstallPlans.cannotStart(plan))) {
            String reason = InstallPlans.safetyHold(plan)
                    .map(InstallPlanCondition::reason)
                    .orElse(ExecutionOutcome.UNFIT_REASON);
            conditions.raise(SubscriptionConditions.UPGRADE_HELD, reason, InstallPlans.trouble(plan));
        }
        if (standing.installed() != null
                && !InstallPlans.policyApproval(plan).isEmpty()
                && InstallPlans.safetyHold(plan).isEmpty()) {
            conditions.raise(
                    SubscriptionConditions.UPGRADE_HELD, Policies.REASON, OperatorReadiness.askForApproval(plan));
        }
        if (InstallPlans.hasFailed(plan)) {
            String reason = InstallPlans.obstacle(plan)
                    .map(InstallPlanCondition::reason)
                    .orElse(SubscriptionConditions.PLAN_FAILED);
            conditions.raise(SubscriptionConditions.PLAN_FAILED, reason, InstallPlans.trouble(plan));
        } else if (!InstallPlans.isComplete(plan)) {
            String reason = Objects.toString(plan.status().phase(), "InstallPlanNotYetReconciled");
            conditions.raise(SubscriptionConditions.PLAN_PENDING, reason, InstallPlans.trouble(plan));
        }
    }

    private ObjectReference referenceTo(InstallPlan plan) {
        ObjectReference old = before.installPlanRef();
        if (old != null && plan.getMetadata().getUid().equals(old.getUid())) {
            return old;
        }
        return new ObjectReferenceBuilder()
                .withApiVersion(plan.getApiVersion())
                .withKind(plan.getKind())
                .withNamespace(snapshot.namespace())
                .withName(Metadata.name(plan))
                .withUid(plan.getMetadata().getUid())
                .build();
    }

    /** A plan that is deleted after it has done its work is missed; one deleted before that is forgotten. */
    private @Nullable ObjectReference referenceToMissingPlan() {
        ObjectReference old = before.installPlanRef();
        InstalledCsv csv = standing.installed();
        boolean didItsWork = csv != null && csv.name().equals(before.currentCSV());
        return old != null
                        && didItsWork
                        && snapshot.plan(requireNonNullElse(old.getName(), "")).isEmpty()
                ? old
                : null;
    }

    private static PlanReference inOlderShape(ObjectReference plan) {
        return new PlanReference(
                HasMetadata.getApiVersion(InstallPlan.class),
                "InstallPlan",
                requireNonNullElse(plan.getName(), ""),
                requireNonNullElse(plan.getUid(), ""));
    }
}
