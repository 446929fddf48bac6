package io.olm4j.catalogoperator.installplan.checks;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.csv.CrdShape;
import io.olm4j.csv.CrdUpgrade;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Owners;
import io.olm4j.release.InstalledOperator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Decides between a bundle's definition of a CRD and the one in the cluster, so that it never goes backwards. Within a
 * package the versions say which is newer. Otherwise only the definitions themselves can.
 *
 * @param operator the version that is being installed
 * @param predecessors the versions in its namespace that it takes over from
 * @param others the other installed operators that have the CRD
 */
public record SharedCrd(
        JsonNode current,
        JsonNode next,
        InstalledOperator operator,
        List<InstalledOperator> predecessors,
        List<InstalledOperator> others) {

    /** Which definition is to be in the cluster. */
    public sealed interface Choice {
        record Replace() implements Choice {}

        record Keep() implements Choice {}

        record Clash(String message) implements Choice {}
    }

    /** {@code needed} are the versions of the API that the operator owns. */
    public Choice choose(List<String> needed) {
        if (Owners.isHandedOver(current)) {
            return new Choice.Replace();
        }
        Optional<InstalledOperator> newer = Stream.concat(
                        others.stream(), author().filter(this::isNoPredecessor).stream())
                .filter(other -> other.isOfSamePackage(operator) && other.isNewerThan(operator))
                .findFirst();
        if (newer.isPresent()) {
            return keep(needed, "version " + newer.get().version() + " of " + operator.packageName());
        }
        Optional<InstalledOperator> stranger = others.stream()
                .filter(other -> !other.isOfSamePackage(operator))
                .findFirst();
        if (stranger.isEmpty() && isOfThePackage()) {
            return new Choice.Replace();
        }
        CrdShape before = CrdShape.of(current);
        CrdShape after = CrdShape.of(next);
        List<String> removed = before.beyond(after);
        if (removed.isEmpty()) {
            return new Choice.Replace();
        }
        if (after.beyond(before).isEmpty()) {
            return keep(needed, stranger.map(InstalledOperator::toString).orElseGet(() -> Owners.describe(current)));
        }
        return stranger.<Choice>map(owner -> new Choice.Clash(
                        clash(owner.toString()) + " The bundle's definition lacks " + removed.getFirst() + "."))
                .orElse(new Choice.Replace());
    }

    /** For a tenant, which may use somebody else's CRD as it is, but neither change it nor convert for it. */
    public Choice chooseAsGuest(List<String> needed, boolean converts) {
        Optional<String> lack = Stream.of(
                        needed.stream()
                                .filter(version -> !CrdUpgrade.served(current).contains(version))
                                .map(version -> "version " + version),
                        CrdShape.of(next).beyond(CrdShape.of(current)).stream(),
                        Stream.of("its conversion webhook").filter(_ -> converts))
                .flatMap(Function.identity())
                .findFirst();
        String owner =
                others.stream().findFirst().map(InstalledOperator::toString).orElseGet(() -> Owners.describe(current));
        return lack.<Choice>map(what ->
                        new Choice.Clash(clash(owner) + " An install under a ServiceAccount may not add " + what + "."))
                .orElse(new Choice.Keep());
    }

    /** For a downgrade or a rollback, which leaves the CRD as it is unless that has been handed over. */
    public Choice chooseGoingBack(List<String> needed) {
        return Owners.isHandedOver(current)
                ? new Choice.Replace()
                : keep(needed, "a later version of " + operator.packageName());
    }

    /** Whether the definition in the cluster came from this package. Earlier installers left only their own annotation. */
    public boolean isOfThePackage() {
        return author().map(operator::isOfSamePackage)
                .orElseGet(() -> Stream.of(List.of(operator), predecessors, others)
                        .flatMap(List::stream)
                        .filter(operator::isOfSamePackage)
                        .anyMatch(kin -> !JsonTrees.annotation(
                                        current, Annotations.installedAlongside(kin.namespace(), kin.csv()))
                                .isEmpty()));
    }

    /** The versions of the API that others may still call, and that the bundle's definition no longer serves. */
    public List<DataLoss> withdrawnFromOthers() {
        return others.stream()
                .limit(1)
                .flatMap(other -> CrdUpgrade.served(current).stream()
                        .filter(version -> !CrdUpgrade.served(next).contains(version))
                        .map(version ->
                                new DataLoss(JsonTrees.name(current), "version " + version, other + " may still use")))
                .toList();
    }

    private Choice keep(List<String> needed, String owner) {
        return needed.stream()
                .filter(version -> !CrdUpgrade.served(current).contains(version))
                .findFirst()
                .<Choice>map(version -> new Choice.Clash(
                        clash(owner) + " That definition is newer, and no longer serves " + version + "."))
                .orElse(new Choice.Keep());
    }

    private String clash(String owner) {
        return "%s needs its own definition of the CustomResourceDefinition %s, which belongs to %s. Choose versions that agree, or annotate it with %s=true to hand it over."
                .formatted(operator, JsonTrees.name(current), owner, Annotations.ADOPT);
    }

    private Optional<InstalledOperator> author() {
        String author = JsonTrees.annotation(current, Annotations.DEFINED_BY);
        int slash = author.lastIndexOf('/');
        return slash < 0
                ? Optional.empty()
                : Optional.of(new InstalledOperator("", "", author.substring(0, slash), author.substring(slash + 1)));
    }

    /** An upgrade edge says what is newer, even where it leads to a lower number, as from 1.0.0 to 1.0.0-patch. */
    private boolean isNoPredecessor(InstalledOperator author) {
        return predecessors.stream().noneMatch(old -> old.version().equals(author.version()));
    }
}
