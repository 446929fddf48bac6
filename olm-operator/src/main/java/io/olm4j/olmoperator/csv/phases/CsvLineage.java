package io.olm4j.olmoperator.csv.phases;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.csv.Csv;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A ClusterServiceVersion among the others of its namespace, as {@code spec.replaces} links them.
 *
 * @param ancestors nearest first
 * @param descendants nearest first
 * @param strangers those outside its chain
 */
public record CsvLineage(Csv csv, List<Csv> ancestors, List<Csv> descendants, List<Csv> strangers, boolean inCycle) {

    /** The links of a cycle count for nothing, since none of its members could be the oldest. */
    public static CsvLineage of(Csv csv, List<Csv> namespace) {
        Map<String, Csv> byName = new TreeMap<>();
        namespace.forEach(peer -> byName.put(peer.name(), peer));
        byName.put(csv.name(), csv);
        List<Csv> ancestors = ancestorsOf(csv, byName);
        List<Csv> descendants = byName.values().stream()
                .filter(peer -> names(ancestorsOf(peer, byName)).contains(csv.name()))
                .sorted(Comparator.comparingInt(
                        peer -> ancestorsOf(peer, byName).size()))
                .toList();
        Set<String> family = new HashSet<>(names(ancestors));
        family.addAll(names(descendants));
        family.add(csv.name());
        List<Csv> strangers = byName.values().stream()
                .filter(peer -> !family.contains(peer.name()))
                .toList();
        return new CsvLineage(csv, ancestors, descendants, strangers, isInCycle(csv, byName));
    }

    public Optional<Csv> predecessor() {
        return ancestors.stream().findFirst();
    }

    public Optional<Csv> successor() {
        return successors().findFirst();
    }

    /** The descendants that are not being deleted. */
    public Stream<Csv> successors() {
        return descendants.stream().filter(next -> !next.meta().deleting());
    }

    /** Whether another version's pods may be running: it is an upgrade, or its successor has been deleted. */
    public boolean isTakingOver() {
        return !csv.isIn(CsvPhase.SUCCEEDED) && (!ancestors.isEmpty() || PhaseHistory.hasMadeWay(csv));
    }

    /** Whether it is being deleted, and must first let its predecessor take back the objects that would go with it. */
    public boolean isHandingBack() {
        return successor().isEmpty()
                && ancestors.stream()
                        .filter(old -> !old.meta().deleting())
                        .limit(1)
                        .anyMatch(old -> old.isIn(CsvPhase.REPLACING));
    }

    /** What the chain implies. Unmet requirements may be the work of a successor's plan, so it must not wait for us. */
    public CsvFindings findings(boolean failsForward, boolean requirementsMet) {
        boolean installed = PhaseHistory.wasInstalled(csv);
        Optional<String> makingWay = successor().map(next -> "being replaced by csv: " + next.name());
        // After a failed upgrade, a successor is planned only if it also upgrades the version that last worked.
        boolean upgrading = !ancestors.isEmpty();
        boolean superseded = successors()
                        .anyMatch(next -> PhaseHistory.wasInstalled(next)
                                || (next.isLowerThan(csv) && !csv.isIn(CsvPhase.SUCCEEDED)))
                || ((installed || upgrading) && !requirementsMet);
        return CsvFindings.NONE
                .with(CsvFinding.SUCCESSOR_EXISTS, makingWay)
                .with(CsvFinding.FAILS_FORWARD, makingWay.filter(_ -> failsForward || upgrading))
                .with(CsvFinding.SUPERSEDED, makingWay.filter(_ -> superseded))
                .with(
                        CsvFinding.REPLACED,
                        successors()
                                .filter(next -> ancestors.isEmpty() && next.isIn(CsvPhase.SUCCEEDED))
                                .findFirst()
                                .map(next -> "has been replaced by " + next.name() + ", which has succeeded"))
                .with(
                        CsvFinding.PREDECESSOR_ACTIVE,
                        predecessor()
                                .filter(old -> !old.isIn(CsvPhase.REPLACING) && !old.isIn(CsvPhase.DELETING))
                                .map(CsvLineage::waitingFor))
                .with(
                        CsvFinding.REPLACES_ITSELF,
                        Optional.of("spec.replaces leads from " + csv.replaces()
                                        + " back to this ClusterServiceVersion; remove one of the links")
                                .filter(_ -> inCycle && !installed));
    }

    private static String waitingFor(Csv old) {
        return old.isIn(CsvPhase.FAILED)
                ? "waiting for " + old.name()
                        + ", which has failed: repair or delete it, or set the OperatorGroup's upgradeStrategy to TechPreviewUnsafeFailForward"
                : "waiting for " + old.name() + " to make way";
    }

    private static List<Csv> ancestorsOf(Csv csv, Map<String, Csv> byName) {
        List<Csv> ancestors = new ArrayList<>();
        Csv younger = csv;
        while (!isInCycle(younger, byName)) {
            Csv older = replacedBy(younger, byName);
            if (older == null) {
                break;
            }
            ancestors.add(older);
            younger = older;
        }
        return ancestors;
    }

    private static boolean isInCycle(Csv csv, Map<String, Csv> byName) {
        Csv older = replacedBy(csv, byName);
        for (int steps = 0; older != null && steps < byName.size(); steps++) {
            if (older.name().equals(csv.name())) {
                return true;
            }
            older = replacedBy(older, byName);
        }
        return false;
    }

    private static @Nullable Csv replacedBy(Csv csv, Map<String, Csv> byName) {
        return csv.replaces().equals(csv.name()) ? null : byName.get(csv.replaces());
    }

    private static List<String> names(List<Csv> csvs) {
        return csvs.stream().map(Csv::name).toList();
    }
}
