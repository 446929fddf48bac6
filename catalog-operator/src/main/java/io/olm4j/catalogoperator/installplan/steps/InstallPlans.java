package io.olm4j.catalogoperator.installplan.steps;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.Condition;
import io.olm4j.api.installplan.BundleLookup;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanCondition;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.installplan.checks.DataLoss;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Metadata;
import io.olm4j.policy.ImageRules;
import io.olm4j.policy.Policies;
import io.olm4j.resolution.MoveDirection;
import io.olm4j.resolution.Resolution;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an InstallPlan's fields mean to the Subscriptions that it serves. */
public final class InstallPlans {

    /** On the plans made here: {@code name=digest} for each bundle, joined by commas. */
    public static final String BUNDLES = "olm4j.io/bundles";

    /** On the plans made here: for each bundle a hash of what resolution said of it, joined by commas. */
    public static final String ANSWERS = "olm4j.io/resolved";

    /** On a plan that goes back: {@code name=DOWNGRADE} or {@code name=ROLLBACK} for each such bundle, joined by commas. */
    public static final String DIRECTIONS = "olm4j.io/directions";

    /** On a rollback: what had gone wrong. What said so is deleted along the way. */
    public static final String FAILURE = "olm4j.io/failure";

    /** On a plan whose images were verified: a hash of the keys that were asked for. */
    public static final String VERIFIED = "olm4j.io/verified";

    /** On a plan that an InstallPolicy makes wait for approval: why. */
    public static final String POLICY_APPROVAL = "olm4j.io/approval-required";

    public static final Comparator<InstallPlan> NEWEST_FIRST = Comparator.comparingLong(InstallPlans::generation)
            .thenComparing(Metadata.BY_AGE)
            .reversed();

    private InstallPlans() {}

    public static long generation(InstallPlan plan) {
        return requireNonNullElse(plan.spec().generation(), 0L);
    }

    public static boolean installs(InstallPlan plan, @Nullable String csv) {
        return csv != null && plan.spec().clusterServiceVersionNames().contains(csv);
    }

    public static boolean isComplete(InstallPlan plan) {
        return plan.status().phase() == InstallPlanPhase.COMPLETE;
    }

    public static boolean hasFailed(InstallPlan plan) {
        return plan.status().phase() == InstallPlanPhase.FAILED;
    }

    /** It was created, but its steps were never written. */
    public static boolean isBlank(InstallPlan plan) {
        return plan.status().phase() == null && plan.status().plan().isEmpty();
    }

    public static boolean awaitsApproval(InstallPlan plan) {
        return plan.status().phase() == InstallPlanPhase.REQUIRES_APPROVAL
                && !plan.spec().approved();
    }

    /** Why it waits for a person to settle whose an object is, to accept a loss of data, or to supply what it needs. */
    public static Optional<InstallPlanCondition> safetyHold(InstallPlan plan) {
        return obstacle(plan)
                .filter(condition -> ExecutionOutcome.CLASH_REASON.equals(condition.reason())
                        || ExecutionOutcome.UNFIT_REASON.equals(condition.reason())
                        || Policies.REASON.equals(condition.reason())
                        || DataLoss.REASON.equals(condition.reason()));
    }

    /** A check, such as that of {@code Upgradeable}, has kept it from making its first write. */
    private static boolean isHeldAtStart(InstallPlan plan) {
        return obstacle(plan).isPresent() && !hasBegun(plan);
    }

    public static boolean hasBegun(InstallPlan plan) {
        return plan.status().plan().stream().anyMatch(step -> step.status() != StepStatus.UNKNOWN);
    }

    /** Whether something is known to keep it from its first write. */
    public static boolean cannotStart(InstallPlan plan) {
        return !trouble(plan).isEmpty()
                && plan.status().plan().stream()
                        .noneMatch(step -> PlanProgress.isDone(step) || step.status() == StepStatus.WAITING_FOR_API);
    }

    /** Its steps are being applied, so it is left to end. */
    public static boolean isRunning(InstallPlan plan) {
        return !(isComplete(plan) || hasFailed(plan) || isBlank(plan) || awaitsApproval(plan) || isHeldAtStart(plan));
    }

    /** It has yet to create the Subscription of a dependency. */
    public static boolean isSubscribing(InstallPlan plan) {
        return isRunning(plan)
                && plan.status().plan().stream()
                        .anyMatch(step -> StepKind.of(step) == StepKind.SUBSCRIPTION && !PlanProgress.isDone(step));
    }

    public static boolean isOurs(InstallPlan plan) {
        return !Metadata.annotation(plan, BUNDLES).isEmpty();
    }

    public static String contentOf(UnpackedBundle bundle) {
        return bundle.origin().name() + "=" + bundle.digest();
    }

    /** The digest of the manifests with which the plan installs a ClusterServiceVersion; empty if it does not say. */
    public static String digestOf(InstallPlan plan, String csv) {
        return valueFor(csv, plan, BUNDLES);
    }

    public static MoveDirection directionOf(InstallPlan plan, String csv) {
        String name = valueFor(csv, plan, DIRECTIONS);
        return Stream.of(MoveDirection.values())
                .filter(direction -> direction.name().equals(name))
                .findFirst()
                .orElse(MoveDirection.FORWARD);
    }

    /** Whether its images were verified with the keys that the rules ask for now. */
    public static boolean isVerifiedUnder(InstallPlan plan, ImageRules rules) {
        String wanted = rules.fingerprint(plan.status().bundleLookups().stream().map(BundleLookup::path));
        return wanted.isEmpty() || wanted.equals(Metadata.annotation(plan, VERIFIED));
    }

    /** Why a policy makes it wait for approval; empty if it does not wait, or for another cause. */
    public static String policyApproval(InstallPlan plan) {
        return awaitsApproval(plan) ? Metadata.annotation(plan, POLICY_APPROVAL) : "";
    }

    public static String failureBehind(InstallPlan rollback) {
        return Metadata.annotation(rollback, FAILURE);
    }

    private static String valueFor(String csv, InstallPlan plan, String annotation) {
        return Stream.of(Metadata.annotation(plan, annotation).split(","))
                .filter(content -> content.startsWith(csv + "="))
                .map(content -> content.substring(csv.length() + 1))
                .findFirst()
                .orElse("");
    }

    public static boolean holds(InstallPlan plan, UnpackedBundle bundle) {
        return List.of(Metadata.annotation(plan, BUNDLES).split(",")).contains(contentOf(bundle));
    }

    public static String answerOf(Resolution.Change change) {
        CatalogEntry entry = change.bundle().entry();
        return Hashes.fnv(String.join(
                "\n",
                change.bundle().catalog().toString(),
                entry.channel(),
                entry.name(),
                entry.bundlePath(),
                change.replaces() + (change.direction() == MoveDirection.FORWARD ? "" : " " + change.direction())));
    }

    public static boolean answers(InstallPlan plan, Resolution.Change change) {
        return List.of(Metadata.annotation(plan, ANSWERS).split(",")).contains(answerOf(change));
    }

    /** Why the plan has not been applied, if it says. */
    public static Optional<InstallPlanCondition> obstacle(InstallPlan plan) {
        return plan.status().conditions().stream()
                .filter(condition -> "Installed".equals(condition.type()) && Condition.FALSE.equals(condition.status()))
                .findFirst();
    }

    /** Its latest error; empty if none. */
    public static String trouble(InstallPlan plan) {
        return obstacle(plan)
                .map(InstallPlanCondition::message)
                .orElse(requireNonNullElse(plan.status().message(), ""));
    }
}
