package io.olm4j.catalogoperator.subscription.status;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.subscription.planning.NamespaceDecision;
import io.olm4j.catalogoperator.subscription.planning.NamespaceResolution;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionPosition;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.UpgradeHold;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a Subscription's operator is running, and if not, the first thing in the chain that stands in the way. */
public record OperatorReadiness(boolean ready, String reason, String message) {

    /** Derives it from what exists and from the Subscription's other conditions. */
    static OperatorReadiness of(
            NamespaceDecision decision, SubscriptionPosition standing, SubscriptionConditionSet conditions) {
        InstalledCsv csv = standing.installed();
        Optional<UpgradeHold> unreached =
                decision.holdOf(standing).filter(hold -> hold.cause() == UpgradeHold.Cause.START_UNREACHED);
        if (unreached.isPresent()) {
            return not(SubscriptionConditions.NO_UPGRADE_PATH, unreached.get().message());
        }
        if (csv != null && csv.phase() == CsvPhase.SUCCEEDED) {
            return standing.isOffTarget()
                    ? offTarget(decision, standing, csv, conditions)
                    : new OperatorReadiness(true, SubscriptionConditions.SUCCEEDED, csv.name() + " is running.");
        }
        if (standing.isAbandoned()) {
            return not(
                    SubscriptionConditions.CSV_MISSING,
                    "ClusterServiceVersion %s was already gone when olm4j took over. Recreate the Subscription to install it again."
                            .formatted(standing.lostCsv().orElseThrow()));
        }
        NamespaceResolution.GroupFault fault = decision.agenda().groupFault();
        if (fault != null) {
            return not(fault.reason(), fault.message());
        }
        // That the next version awaits approval is not why this one does not run.
        return decision.planOf(standing)
                .filter(plan -> csv == null || !InstallPlans.awaitsApproval(plan))
                .or(() -> Optional.ofNullable(standing.lastPlan()))
                .flatMap(OperatorReadiness::ofPlan)
                .or(() -> csv == null ? Optional.empty() : Optional.of(ofCsv(csv, standing, conditions)))
                .or(() -> firstRaised(
                        conditions,
                        SubscriptionConditions.RESOLUTION_FAILED,
                        SubscriptionConditions.UNPACK_FAILED,
                        SubscriptionConditions.UNPACKING,
                        SubscriptionConditions.INVALID_ANNOTATION))
                .orElseGet(() -> withoutPlan(standing));
    }

    /** An operator that runs, at a version which the pin excludes. */
    private static OperatorReadiness offTarget(
            NamespaceDecision decision,
            SubscriptionPosition standing,
            InstalledCsv csv,
            SubscriptionConditionSet conditions) {
        String fact = csv.name() + " is running, and is outside the range "
                + standing.annotations().versionPin() + ". ";
        OperatorReadiness cause = firstRaised(
                        conditions, SubscriptionConditions.RESOLUTION_FAILED, SubscriptionConditions.UNPACK_FAILED)
                .or(() -> firstRaised(conditions, SubscriptionConditions.UPGRADE_HELD))
                .map(stuck -> not(SubscriptionConditions.OUT_OF_RANGE, stuck.message()))
                .or(() -> decision.planOf(standing).flatMap(OperatorReadiness::ofPlan))
                .orElse(not(SubscriptionConditions.INSTALLING, "It is about to be replaced."));
        return not(cause.reason(), fact + cause.message());
    }

    private static OperatorReadiness withoutPlan(SubscriptionPosition standing) {
        if (standing.isPaused()) {
            return not("Paused", "Remove the annotation " + Annotations.PAUSED + " to install the operator.");
        }
        return not(
                SubscriptionConditions.INSTALLING,
                standing.lostCsv()
                        .map(lost -> "ClusterServiceVersion " + lost + " was deleted, and is about to be put back.")
                        .orElse("Waiting for the InstallPlan of an operator that this one is tied to."));
    }

    private static Optional<OperatorReadiness> ofPlan(InstallPlan plan) {
        String name = Metadata.name(plan);
        if (InstallPlans.isComplete(plan)) {
            return Optional.empty();
        }
        if (InstallPlans.safetyHold(plan).isPresent()) {
            String reason = requireNonNull(InstallPlans.safetyHold(plan).get().reason());
            return Optional.of(not(reason, "InstallPlan " + name + " is held up: " + InstallPlans.trouble(plan)));
        }
        if (InstallPlans.awaitsApproval(plan)) {
            return Optional.of(not("RequiresApproval", askForApproval(plan)));
        }
        if (InstallPlans.hasFailed(plan)) {
            return Optional.of(not(
                    SubscriptionConditions.PLAN_FAILED,
                    "InstallPlan " + name + " failed: " + InstallPlans.trouble(plan)));
        }
        String trouble = InstallPlans.trouble(plan);
        return Optional.of(not(
                SubscriptionConditions.INSTALLING,
                "InstallPlan " + name + (trouble.isEmpty() ? " is being applied." : " is held up: " + trouble)));
    }

    static String askForApproval(InstallPlan plan) {
        return (InstallPlans.policyApproval(plan) + " Set spec.approved to true on InstallPlan " + Metadata.name(plan)
                        + ".")
                .strip();
    }

    private static OperatorReadiness ofCsv(
            InstalledCsv csv, SubscriptionPosition standing, SubscriptionConditionSet conditions) {
        // An operator that only passes through the early phases is not worth a write for each.
        boolean troubled = csv.phase() == CsvPhase.FAILED
                || csv.phase() == CsvPhase.UNKNOWN
                || !Set.of("", "RequirementsUnknown", "AllRequirementsMet", "InstallSucceeded")
                        .contains(csv.reason());
        if (!troubled) {
            return not(
                    SubscriptionConditions.INSTALLING,
                    "Waiting for ClusterServiceVersion " + csv.name() + " to succeed.");
        }
        String message =
                "ClusterServiceVersion %s is %s: %s".formatted(csv.name(), csv.phase(), sentence(csv.message()));
        InstalledCsv older = standing.lastWorking();
        if (csv.phase() == CsvPhase.FAILED && older != null) {
            message +=
                    " The upgrade goes on when the channel has a bundle that replaces or skips both %s and %s. Or delete %s to try it again, or set the OperatorGroup's upgradeStrategy to TechPreviewUnsafeFailForward to upgrade from it. To go back, set the annotation %s to rollback."
                            .formatted(older.name(), csv.name(), csv.name(), Annotations.ON_FAILURE);
        }
        message += conditions
                .get(SubscriptionConditions.RESOLUTION_FAILED)
                .map(failed -> " " + failed.message())
                .orElse("");
        return not(csv.reason().isEmpty() ? "ClusterServiceVersionFailed" : csv.reason(), message);
    }

    private static Optional<OperatorReadiness> firstRaised(SubscriptionConditionSet conditions, String... types) {
        return Stream.of(types)
                .flatMap(type -> conditions.get(type).stream())
                .map(condition -> not(condition.type(), requireNonNullElse(condition.message(), "")))
                .findFirst();
    }

    private static OperatorReadiness not(String reason, String message) {
        return new OperatorReadiness(false, reason, message);
    }

    /** A Subscription's conditions have no {@code observedGeneration}, and a new pin makes no new generation. */
    public String messageAt(String versionPin, long generation) {
        String range = versionPin.isEmpty() ? "" : " Observed range: " + versionPin + ".";
        return sentence(message) + range + " Observed generation: " + generation + ".";
    }

    private static String sentence(String text) {
        return text.endsWith(".") || text.endsWith("?") ? text : text + ".";
    }
}
