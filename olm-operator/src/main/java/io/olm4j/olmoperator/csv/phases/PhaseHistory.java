package io.olm4j.olmoperator.csv.phases;

import io.olm4j.api.csv.ClusterServiceVersionStatus;
import io.olm4j.api.csv.ClusterServiceVersionStatus.Transition;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.csv.RequirementStatus;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a path through the phases into a status. */
public final class PhaseHistory {
    private static final int KEPT = 20;
    private static final int LONGEST_MESSAGE = 2000;

    private PhaseHistory() {}

    /** The steps that change the phase or the reason. A retry that fails as before is no change. */
    public static List<CsvState> transitions(CsvState start, List<CsvState> path) {
        if (PhaseTransitions.isInstallFailure(start) && path.getLast().isLike(start)) {
            return List.of();
        }
        List<CsvState> changes = new ArrayList<>();
        for (CsvState state : path) {
            if (!state.isLike(changes.isEmpty() ? start : changes.getLast())) {
                changes.add(state);
            }
        }
        return changes;
    }

    /** The status after the path. It equals {@code before} if nothing has changed. */
    public static ClusterServiceVersionStatus advance(
            ClusterServiceVersionStatus before,
            List<CsvState> path,
            List<RequirementStatus> requirements,
            @Nullable Instant certsLastUpdated,
            @Nullable Instant certsRotateAt,
            Instant time) {
        Instant now = time.truncatedTo(ChronoUnit.SECONDS);
        List<Transition> history = new ArrayList<>(before.conditions());
        CsvPhase phase = before.phase();
        Instant entered = before.lastTransitionTime();
        List<CsvState> changes = transitions(CsvState.of(before), path);
        for (CsvState state : changes) {
            entered = state.phase() == phase ? entered : now;
            phase = state.phase();
            history.add(new Transition(phase, state.reason(), shortened(state.message()), now, entered));
        }
        CsvState last = path.getLast();
        String message = shortened(last.message());
        boolean same = changes.isEmpty()
                && message.equals(before.message())
                && requirements.equals(before.requirementStatus());
        return new ClusterServiceVersionStatus(
                last.phase(),
                last.reason(),
                message,
                same ? before.lastUpdateTime() : now,
                entered,
                List.copyOf(history.subList(Math.max(0, history.size() - KEPT), history.size())),
                requirements,
                certsLastUpdated,
                certsRotateAt,
                before.cleanup());
    }

    /** Whether its objects have ever been written, as far back as the status tells. */
    public static boolean wasInstalled(Csv csv) {
        return Stream.concat(
                        Stream.ofNullable(csv.status().phase()),
                        csv.status().conditions().stream().map(Transition::phase))
                .anyMatch(phase -> phase == CsvPhase.INSTALLING || phase == CsvPhase.SUCCEEDED);
    }

    /** Whether it has been Replacing since it last succeeded. */
    static boolean hasMadeWay(Csv csv) {
        return csv.status().conditions().reversed().stream()
                .map(Transition::phase)
                .takeWhile(phase -> phase != CsvPhase.SUCCEEDED)
                .anyMatch(phase -> phase == CsvPhase.REPLACING);
    }

    private static String shortened(String message) {
        return message.length() <= LONGEST_MESSAGE
                ? message
                : message.substring(0, message.offsetByCodePoints(LONGEST_MESSAGE, -1)) + "…";
    }
}
