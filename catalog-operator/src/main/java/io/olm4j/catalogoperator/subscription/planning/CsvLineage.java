package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.release.InstalledCsv;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ClusterServiceVersions of a namespace, linked by {@code replaces}. Cycles are cut where they close. */
final class CsvLineage {

    private final Map<String, InstalledCsv> byName = new LinkedHashMap<>();
    private final Map<String, InstalledCsv> successors = new HashMap<>();

    /** An upgrade that is being deleted has been given up, and its predecessor is what is installed. */
    CsvLineage(List<InstalledCsv> all) {
        List<InstalledCsv> csvs = all.stream()
                .filter(csv -> !csv.terminating()
                        || all.stream()
                                .noneMatch(
                                        old -> !old.terminating() && old.name().equals(csv.replaces())))
                .toList();
        csvs.forEach(csv -> byName.put(csv.name(), csv));
        for (InstalledCsv csv : csvs) {
            if (byName.containsKey(csv.replaces()) && !newest(csv).name().equals(csv.replaces())) {
                successors.putIfAbsent(csv.replaces(), csv);
            }
        }
    }

    Optional<InstalledCsv> named(@Nullable String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Those that nothing replaces. */
    List<InstalledCsv> current() {
        return byName.values().stream()
                .filter(csv -> !successors.containsKey(csv.name()))
                .toList();
    }

    InstalledCsv newest(InstalledCsv csv) {
        InstalledCsv newest = csv;
        for (InstalledCsv next = csv; next != null; next = successors.get(next.name())) {
            newest = next;
        }
        return newest;
    }

    /** The start of an upgrade that has not finished: the version that was running before it. */
    Optional<InstalledCsv> lastWorking(InstalledCsv csv) {
        InstalledCsv oldest = csv;
        while (oldest.phase() != CsvPhase.SUCCEEDED && oldest.equals(successors.get(oldest.replaces()))) {
            oldest = named(oldest.replaces()).orElseThrow();
        }
        return oldest.equals(csv) ? Optional.empty() : Optional.of(oldest);
    }
}
