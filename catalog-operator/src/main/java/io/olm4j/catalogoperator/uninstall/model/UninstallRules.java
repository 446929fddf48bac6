package io.olm4j.catalogoperator.uninstall.model;

import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionAnnotations;
import io.olm4j.catalogoperator.subscription.status.OperatorReadiness;
import io.olm4j.catalogoperator.subscription.status.SubscriptionConditionSet;
import io.olm4j.naming.Metadata;
import io.olm4j.release.InstalledCsv;
import io.olm4j.uninstall.Operands;
import io.olm4j.uninstall.UninstallScope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Decides how the operator of a deleted Subscription goes.
 *
 * @param subscriptions all of the namespace, those being deleted too
 * @param plans those of the namespace
 * @param csvs those of the whole cluster, by namespace
 */
public record UninstallRules(
        Subscription leaver,
        List<Subscription> subscriptions,
        List<InstallPlan> plans,
        Map<String, List<InstalledCsv>> csvs,
        Function<InstalledCsv, Operands> operands) {

    public UninstallStage next() {
        List<InstalledCsv> own = scope().csvsOf(leaver);
        if (scope().isShared(leaver)) {
            return new UninstallStage.Leave();
        }
        Optional<InstallPlan> running = runningPlan(leaver);
        if (running.isPresent()) {
            String trouble = InstallPlans.trouble(running.get());
            return new UninstallStage.Wait(
                    !trouble.isEmpty(),
                    "Waiting for InstallPlan " + Metadata.name(running.get()) + " to end or be deleted. " + trouble);
        }
        if (own.isEmpty()) {
            // Only a status proves that something was installed: anyone who may subscribe can name a package.
            return leaver.status().installedCSV() == null ? new UninstallStage.Leave() : new UninstallStage.Sweep();
        }
        if (own.stream().allMatch(InstalledCsv::terminating)) {
            return new UninstallStage.Wait(
                    false, "Waiting for ClusterServiceVersion " + names(own) + " to be deleted.");
        }
        return finalizersLeft(own).orElseGet(() -> removal(own));
    }

    /** The Subscription's status while it waits. It goes on naming the operator, for the sake of the last stage. */
    public SubscriptionStatus status(UninstallStage.Wait wait, Instant now) {
        SubscriptionStatus before = leaver.status();
        OperatorReadiness readiness = new OperatorReadiness(
                false,
                wait.blocked() ? "UninstallBlocked" : "Uninstalling",
                wait.message().strip());
        SubscriptionConditionSet conditions = new SubscriptionConditionSet(before, now);
        conditions.keep(SubscriptionConditions.CATALOGS_UNHEALTHY);
        conditions.set(
                SubscriptionConditions.READY,
                false,
                readiness.reason(),
                readiness.messageAt(new SubscriptionAnnotations(leaver).versionPin(), Metadata.generation(leaver)));
        String installed = scope().csvsOf(leaver).stream()
                .map(InstalledCsv::name)
                .findFirst()
                .orElse(before.installedCSV());
        if (conditions.toList().equals(before.conditions()) && (installed == null || before.installedCSV() != null)) {
            return before;
        }
        return new SubscriptionStatus(
                before.currentCSV(),
                before.installedCSV() == null ? installed : before.installedCSV(),
                before.state(),
                before.reason(),
                before.installPlanRef(),
                before.installplan(),
                before.installPlanGeneration(),
                before.catalogHealth(),
                conditions.toList(),
                now);
    }

    private Optional<UninstallStage> finalizersLeft(List<InstalledCsv> own) {
        return own.stream()
                .map(operands)
                .filter(found -> found.finalizing() > 0)
                .findFirst()
                .map(found -> new UninstallStage.Wait(
                        true,
                        "The operator stays to handle the finalizers on %d of its resources, such as %s. Delete those first."
                                .formatted(found.finalizing(), String.join(", ", found.examples()))));
    }

    private UninstallStage removal(List<InstalledCsv> own) {
        List<Subscription> party = scope().party();
        List<String> dependants = scope().dependants(leaver, party).toList();
        if (!dependants.isEmpty()) {
            return new UninstallStage.Wait(
                    true, "The operator stays while it is needed by " + String.join(", ", dependants) + ".");
        }
        return new UninstallStage.Remove(
                party.stream().filter(member -> !member.isMarkedForDeletion()).toList(),
                own.stream().map(InstalledCsv::name).toList());
    }

    /** A plan that runs would create what has just been deleted. */
    private Optional<InstallPlan> runningPlan(Subscription subscription) {
        ObjectReference latest = subscription.status().installPlanRef();
        return plans.stream()
                .filter(plan -> InstallPlans.isRunning(plan) && !plan.isMarkedForDeletion())
                .filter(plan -> plan.hasOwnerReferenceFor(subscription)
                        || (latest != null && Metadata.name(plan).equals(latest.getName())))
                .findFirst();
    }

    private UninstallScope scope() {
        return new UninstallScope(
                leaver,
                subscriptions,
                csvs,
                operands,
                other -> runningPlan(other).isPresent());
    }

    private static String names(List<InstalledCsv> some) {
        return String.join(", ", some.stream().map(InstalledCsv::name).toList());
    }
}
