package io.olm4j.catalogoperator.installplan.steps;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.Condition;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanCondition;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.InstallPlanSpec;
import io.olm4j.api.installplan.InstallPlanStatus;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalogoperator.installplan.checks.DataLoss;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Derives a plan's status, and the time of its next attempt, from the outcome of a pass. */
public record PlanProgress(InstallPlanStatus before, Instant now, Duration retryTimeout) {
    private static final String INSTALLED = "Installed";
    private static final int MAX_MESSAGE_LENGTH = 4096;
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final Duration LONGEST_PAUSE_AFTER_FAILURE = Duration.ofMinutes(5);

    public static boolean isDone(Step step) {
        return step.status() == StepStatus.CREATED || step.status() == StepStatus.PRESENT;
    }

    public static boolean awaitsApproval(InstallPlan plan) {
        InstallPlanSpec spec = plan.spec();
        InstallPlanStatus status = plan.status();
        boolean unstarted = status.phase() == null || status.phase() == InstallPlanPhase.PLANNING;
        return !spec.approved()
                && (status.phase() == InstallPlanPhase.REQUIRES_APPROVAL
                        || DataLoss.isAnnounced(plan)
                        || (unstarted && !InstallPlanSpec.AUTOMATIC.equals(spec.approval())));
    }

    /** A status that its author left without a phase is not ready to be offered for approval. */
    public InstallPlanStatus awaitingApproval() {
        if (before.phase() == null) {
            return before;
        }
        return new InstallPlanStatus(
                InstallPlanPhase.REQUIRES_APPROVAL,
                List.of(),
                before.catalogSources(),
                before.plan(),
                before.bundleLookups(),
                before.attenuatedServiceAccountRef(),
                before.startTime(),
                null);
    }

    /** The status with which to start writing. While a plan shows as held, its Subscriptions may withdraw it. */
    public InstallPlanStatus released() {
        boolean held = before.phase() != InstallPlanPhase.FAILED
                && !before.conditions().isEmpty();
        return held
                ? after(
                        new ExecutionOutcome(ExecutionOutcome.Kind.WAITING, ""),
                        before.plan(),
                        before.attenuatedServiceAccountRef())
                : before;
    }

    /** The status after a pass. A failed plan stays failed until a pass completes it. */
    public InstallPlanStatus after(ExecutionOutcome outcome, List<Step> steps, @Nullable ObjectReference account) {
        InstallPlanPhase phase = phase(outcome);
        String cause = outcome.message().substring(0, Math.min(outcome.message().length(), MAX_MESSAGE_LENGTH));
        Optional<String> hold = outcome.kind().holdReason();
        boolean failedBefore = before.phase() == InstallPlanPhase.FAILED;
        List<InstallPlanCondition> conditions = List.of();
        String message = null;
        if (phase == InstallPlanPhase.COMPLETE) {
            conditions = installed(Condition.TRUE, null, null);
        } else if (outcome.kind() == ExecutionOutcome.Kind.WAITING) {
            conditions = failedBefore ? before.conditions() : List.of();
            message = failedBefore ? before.message() : null;
        } else if (phase == InstallPlanPhase.FAILED) {
            conditions = installed(Condition.FALSE, "InstallComponentFailed", cause);
            message = cause;
        } else if (hold.isPresent()) {
            conditions = installed(Condition.FALSE, hold.get(), cause);
            message = cause;
        } else {
            message = "retrying execution due to error: " + cause;
        }
        // Time spent blocked does not count towards the retry timeout.
        Instant startTime = hold.isPresent() ? before.startTime() : startTime();
        return new InstallPlanStatus(
                phase, conditions, before.catalogSources(), steps, before.bundleLookups(), account, startTime, message);
    }

    /** The pause before the next pass, which grows with the time since the first. */
    public Optional<Duration> pause(ExecutionOutcome outcome) {
        return switch (outcome.kind()) {
            case COMPLETE, INVALID -> Optional.empty();
            case BLOCKED, CLASH, UNFIT, POLICY -> Optional.of(LONGEST_PAUSE);
            case NEEDS_APPROVAL -> Optional.of(LONGEST_PAUSE.multipliedBy(2));
            case WAITING, PASSING_ERROR, REFUSED -> {
                Duration longest =
                        phase(outcome) == InstallPlanPhase.FAILED ? LONGEST_PAUSE_AFTER_FAILURE : LONGEST_PAUSE;
                Duration pause = Duration.between(startTime(), now).dividedBy(8);
                yield Optional.of(Collections.min(List.of(longest, Collections.max(List.of(SHORTEST_PAUSE, pause)))));
            }
        };
    }

    private InstallPlanPhase phase(ExecutionOutcome outcome) {
        if (outcome.kind() == ExecutionOutcome.Kind.COMPLETE) {
            return InstallPlanPhase.COMPLETE;
        }
        if (outcome.kind() == ExecutionOutcome.Kind.NEEDS_APPROVAL) {
            return InstallPlanPhase.REQUIRES_APPROVAL;
        }
        boolean failed = before.phase() == InstallPlanPhase.FAILED
                || outcome.kind() == ExecutionOutcome.Kind.INVALID
                || (outcome.kind() == ExecutionOutcome.Kind.REFUSED
                        && !now.isBefore(startTime().plus(retryTimeout)));
        return failed ? InstallPlanPhase.FAILED : InstallPlanPhase.INSTALLING;
    }

    private Instant startTime() {
        return requireNonNullElse(before.startTime(), now);
    }

    private List<InstallPlanCondition> installed(String status, @Nullable String reason, @Nullable String message) {
        Optional<InstallPlanCondition> old = before.conditions().stream()
                .filter(condition -> INSTALLED.equals(condition.type()) && status.equals(condition.status()))
                .findFirst();
        Instant since = old.map(InstallPlanCondition::lastTransitionTime).orElse(now);
        return List.of(
                old.filter(same -> Objects.equals(same.reason(), reason) && Objects.equals(same.message(), message))
                        .orElse(new InstallPlanCondition(INSTALLED, status, reason, message, now, since)));
    }
}
