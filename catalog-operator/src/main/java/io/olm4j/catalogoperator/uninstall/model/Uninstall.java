package io.olm4j.catalogoperator.uninstall.model;

import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalogoperator.subscription.planning.NewPlan;
import io.olm4j.catalogoperator.subscription.planning.Plans;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionAnnotations;
import io.olm4j.catalogoperator.subscription.status.Conditions;
import io.olm4j.catalogoperator.subscription.status.Readiness;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.Dependencies;
import io.olm4j.uninstall.Operands;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Decides how the operator of a deleted Subscription goes.
 *
 * @param subscriptions all of the namespace, those being deleted too
 * @param plans those of the namespace
 * @param csvs those of the whole cluster, by namespace
 */
public record Uninstall(
        Subscription leaver,
        List<Subscription> subscriptions,
        List<InstallPlan> plans,
        Map<String, List<InstalledCsv>> csvs,
        Function<InstalledCsv, Operands> operands) {

    public static final String CASCADE = "cascade";

    /** The value of the annotation; empty if there is none. */
    public static String modeOf(Subscription subscription) {
        return Metadata.annotation(subscription, Annotations.UNINSTALL);
    }

    public UninstallStage next() {
        List<InstalledCsv> own = csvsOf(leaver);
        if (isShared(leaver)) {
            return new UninstallStage.Leave();
        }
        Optional<InstallPlan> running = runningPlan(leaver);
        if (running.isPresent()) {
            String trouble = Plans.trouble(running.get());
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
        Readiness readiness = new Readiness(
                false,
                wait.blocked() ? "UninstallBlocked" : "Uninstalling",
                wait.message().strip());
        Conditions conditions = new Conditions(before, now);
        conditions.keep(SubscriptionConditions.CATALOGS_UNHEALTHY);
        conditions.set(
                SubscriptionConditions.READY,
                false,
                readiness.reason(),
                readiness.messageAt(new SubscriptionAnnotations(leaver).versionPin(), Metadata.generation(leaver)));
        String installed =
                csvsOf(leaver).stream().map(InstalledCsv::name).findFirst().orElse(before.installedCSV());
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
        List<Subscription> party = party();
        List<String> dependants = dependants(leaver, party).toList();
        if (!dependants.isEmpty()) {
            return new UninstallStage.Wait(
                    true, "The operator stays while it is needed by " + String.join(", ", dependants) + ".");
        }
        return new UninstallStage.Remove(
                party.stream().filter(member -> !member.isMarkedForDeletion()).toList(),
                own.stream().map(InstalledCsv::name).toList());
    }

    /** The leaver, and those of its direct and indirect dependencies that can go with it. */
    private List<Subscription> party() {
        List<Subscription> party = new ArrayList<>(List.of(leaver));
        for (int i = 0; i < party.size(); i++) {
            List<InstalledCsv> dependants = csvsOf(party.get(i));
            for (Subscription other : subscriptions) {
                if (!contains(party, other) && providesFor(other, dependants) && isDispensable(other)) {
                    party.add(other);
                }
            }
        }
        // Each that must stay may keep others in its turn.
        for (int size = 0; size != party.size(); ) {
            size = party.size();
            List<Subscription> before = List.copyOf(party);
            party.subList(1, size)
                    .removeIf(member -> dependants(member, before).findAny().isPresent());
        }
        return party;
    }

    private boolean providesFor(Subscription provider, List<InstalledCsv> dependants) {
        return csvsOf(provider).stream()
                .anyMatch(csv -> dependants.stream().anyMatch(dependant -> needs(dependant, csv, provider, List.of())));
    }

    private boolean isDispensable(Subscription dependency) {
        Stream<Operands> found = csvsOf(dependency).stream().map(operands);
        if (isShared(dependency) || runningPlan(dependency).isPresent()) {
            return false;
        }
        if (dependency.isMarkedForDeletion()) {
            return modeOf(dependency).equals(CASCADE) && found.allMatch(resources -> resources.finalizing() == 0);
        }
        return !Metadata.annotation(dependency, NewPlan.GENERATED_BY).isEmpty()
                && !Metadata.isTrue(dependency, Annotations.PAUSED)
                && found.allMatch(resources -> resources.count() == 0);
    }

    /** The operators outside the party that need this one, in any namespace that it serves. */
    private Stream<String> dependants(Subscription provider, List<Subscription> party) {
        List<InstalledCsv> leaving =
                party.stream().flatMap(member -> csvsOf(member).stream()).toList();
        List<String> found = new ArrayList<>();
        csvs.forEach((home, all) -> {
            List<InstalledCsv> staying = all.stream()
                    .filter(csv -> !home.equals(namespace()) || !leaving.contains(csv))
                    .toList();
            List<InstalledCsv> providers = csvsOf(provider).stream()
                    .filter(csv -> home.equals(namespace()) || csv.serves(home))
                    .toList();
            staying.stream()
                    .filter(dependant -> providers.stream().anyMatch(csv -> needs(dependant, csv, provider, staying)))
                    .forEach(dependant -> found.add(home + "/" + dependant.name()));
        });
        return found.stream().sorted();
    }

    private boolean needs(InstalledCsv dependant, InstalledCsv csv, Subscription provider, List<InstalledCsv> others) {
        List<Bundle.Installed> substitutes = others.stream()
                .filter(other -> !other.terminating())
                .map(other -> other.asBundle(namespace(), null))
                .toList();
        return Dependencies.needs(
                dependant.asBundle(namespace(), null),
                csv.asBundle(namespace(), provider.spec().name()),
                substitutes);
    }

    /** Whether another Subscription, which stays, has the same operator. */
    private boolean isShared(Subscription subscription) {
        List<InstalledCsv> own = csvsOf(subscription);
        return subscriptions.stream()
                .filter(other -> !other.isMarkedForDeletion() && !contains(List.of(subscription), other))
                .anyMatch(
                        other -> other.spec().name().equals(subscription.spec().name())
                                || csvsOf(other).stream().anyMatch(own::contains));
    }

    /** A plan that runs would create what has just been deleted. */
    private Optional<InstallPlan> runningPlan(Subscription subscription) {
        ObjectReference latest = subscription.status().installPlanRef();
        return plans.stream()
                .filter(plan -> Plans.isRunning(plan) && !plan.isMarkedForDeletion())
                .filter(plan -> plan.hasOwnerReferenceFor(subscription)
                        || (latest != null && Metadata.name(plan).equals(latest.getName())))
                .findFirst();
    }

    /** Several while an upgrade is under way. */
    private List<InstalledCsv> csvsOf(Subscription subscription) {
        SubscriptionStatus status = subscription.status();
        return csvs.getOrDefault(namespace(), List.of()).stream()
                .filter(csv -> csv.name().equals(status.installedCSV())
                        || csv.name().equals(status.currentCSV())
                        || (!csv.packageName().isEmpty()
                                && csv.packageName().equals(subscription.spec().name())))
                .toList();
    }

    private String namespace() {
        return leaver.getMetadata().getNamespace();
    }

    private static boolean contains(List<Subscription> some, Subscription subscription) {
        return some.stream().map(Metadata::name).anyMatch(Metadata.name(subscription)::equals);
    }

    private static String names(List<InstalledCsv> some) {
        return String.join(", ", some.stream().map(InstalledCsv::name).toList());
    }
}
