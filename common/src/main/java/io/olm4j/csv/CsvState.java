package io.olm4j.csv;

import io.olm4j.api.csv.ClusterServiceVersionStatus;
import io.olm4j.api.csv.CsvPhase;
import java.util.Objects;

/** What {@code kubectl get csv} and {@code describe} show. */
public record CsvState(CsvPhase phase, String reason, String message) {
    /** A ClusterServiceVersion with no status is taken to be Unknown. */
    public static CsvState of(ClusterServiceVersionStatus status) {
        return new CsvState(
                Objects.requireNonNullElse(status.phase(), CsvPhase.UNKNOWN),
                Objects.requireNonNullElse(status.reason(), ""),
                Objects.requireNonNullElse(status.message(), ""));
    }

    /** Whether the two differ in nothing but their message. */
    public boolean isLike(CsvState other) {
        return phase == other.phase && reason.equals(other.reason);
    }
}
