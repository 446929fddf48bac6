package io.olm4j.uninstall;

import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.Dependencies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which operators go when one is uninstalled, and which keep it from going.
 *
 * @param subscriptions all of the namespace, those being deleted too
 * @param csvs those of the whole cluster, by namespace
 */
public record UninstallScope(
        Subscription leaver,
        List<Subscription> subscriptions,
        Map<String, List<InstalledCsv>> csvs,
        Function<InstalledCsv, Operands> operands,
        Predicate<Subscription> isBeingInstalled) {
    public static final String CASCADE = "cascade";

    /** The value of the annotation; empty if there is none. */
    public static String modeOf(Subscription subscription) {
        return Metadata.annotation(subscription, Annotations.UNINSTALL);
    }

    /** The leaver, and those of its direct and indirect dependencies that can go with it. */
    public List<Subscription> party() {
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

    public boolean providesFor(Subscription provider, List<InstalledCsv> dependants) {
        return csvsOf(provider).stream()
                .anyMatch(csv -> dependants.stream().anyMatch(dependant -> needs(dependant, csv, provider, List.of())));
    }

    private boolean isDispensable(Subscription dependency) {
        Stream<Operands> found = csvsOf(dependency).stream().map(operands);
        if (isShared(dependency) || isBeingInstalled.test(dependency)) {
            return false;
        }
        if (dependency.isMarkedForDeletion()) {
            return modeOf(dependency).equals(CASCADE) && found.allMatch(resources -> resources.finalizing() == 0);
        }
        return !Metadata.annotation(dependency, Annotations.GENERATED_BY).isEmpty()
                && !Metadata.isTrue(dependency, Annotations.PAUSED)
                && found.allMatch(resources -> resources.count() == 0);
    }

    /** The operators outside the party that need this one, in any namespace that it serves. */
    public Stream<String> dependants(Subscription provider, List<Subscription> party) {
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
    public boolean isShared(Subscription subscription) {
        List<InstalledCsv> own = csvsOf(subscription);
        return subscriptions.stream()
                .filter(other -> !other.isMarkedForDeletion() && !contains(List.of(subscription), other))
                .anyMatch(
                        other -> other.spec().name().equals(subscription.spec().name())
                                || csvsOf(other).stream().anyMatch(own::contains));
    }

    /** Several while an upgrade is under way. */
    public List<InstalledCsv> csvsOf(Subscription subscription) {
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
}
