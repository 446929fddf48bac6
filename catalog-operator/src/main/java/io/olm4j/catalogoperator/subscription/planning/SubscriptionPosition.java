package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanSpec;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.release.InstalledCsv;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a Subscription stands, going by what exists rather than by what its status last said.
 *
 * @param installed its ClusterServiceVersion
 * @param lastWorking the version that {@code installed} has not finished replacing
 * @param lastPlan the plan that installed what it has
 * @param pendingPlan the unfinished plan that is to create its {@code currentCSV}
 */
public record SubscriptionPosition(
        Subscription subscription,
        @Nullable InstalledCsv installed,
        @Nullable InstalledCsv lastWorking,
        @Nullable InstallPlan lastPlan,
        @Nullable InstallPlan pendingPlan) {

    public String name() {
        return Metadata.name(subscription);
    }

    public boolean isManual() {
        return InstallPlanSpec.MANUAL.equals(subscription.spec().installPlanApproval());
    }

    public SubscriptionAnnotations annotations() {
        return new SubscriptionAnnotations(subscription);
    }

    /** Whether what it has is outside its pin. */
    public boolean isOffTarget() {
        return installed != null && annotations().excludes(installed.asBundle("", null));
    }

    public boolean isPaused() {
        return Metadata.isTrue(subscription, Annotations.PAUSED);
    }

    /** What its plan, or else its ClusterServiceVersion, says has gone wrong. */
    String failure() {
        if (lastPlan != null && InstallPlans.hasFailed(lastPlan)) {
            return InstallPlans.trouble(lastPlan);
        }
        return installed == null ? "" : installed.message();
    }

    boolean isUpgrading() {
        return lastWorking != null && installed != null && installed.phase() != CsvPhase.FAILED;
    }

    SubscriptionPosition afterUpgrade() {
        return isUpgrading() ? new SubscriptionPosition(subscription, installed, null, lastPlan, pendingPlan) : this;
    }

    Stream<InstallPlan> plans() {
        return Stream.concat(Stream.ofNullable(pendingPlan), Stream.ofNullable(lastPlan));
    }

    /**
     * The plan that installed its operator, if only other Subscriptions own that. A dependency's plan is older than its
     * Subscription, and would otherwise be deleted with the dependant.
     */
    public Optional<InstallPlan> planToAdopt() {
        return Optional.ofNullable(lastPlan)
                .filter(plan -> InstallPlans.isOurs(plan) && InstallPlans.isComplete(plan))
                .filter(plan ->
                        !plan.getMetadata().getOwnerReferences().isEmpty() && !plan.hasOwnerReferenceFor(subscription));
    }

    /** The ClusterServiceVersion that it had and somebody deleted. */
    public Optional<String> lostCsv() {
        return Optional.ofNullable(subscription.status().installedCSV())
                .filter(name -> installed == null && !name.isEmpty());
    }

    /** Its operator was gone before olm4j first looked, perhaps on purpose, so it is not put back. The original OLM
     * writes no Ready condition, which tells the two cases apart. */
    public boolean isAbandoned() {
        return lostCsv().isPresent()
                && pendingPlan == null
                && lastPlan != null
                && InstallPlans.isComplete(lastPlan)
                && SubscriptionConditions.find(subscription.status(), SubscriptionConditions.READY)
                        .map(ready -> SubscriptionConditions.CSV_MISSING.equals(ready.reason()))
                        .orElse(true);
    }
}
