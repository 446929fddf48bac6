package io.olm4j.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a component is not ready.
 *
 * @param downSince null while it still serves, as during a rollout
 * @param stalled whether Kubernetes has given up waiting for the rollout
 */
public record UnreadyCause(String message, @Nullable Instant downSince, boolean stalled) {
    public boolean isDownFor(Duration grace, Instant now) {
        return downSince != null && !now.isBefore(downSince.plus(grace));
    }

    public UnreadyCause because(Optional<String> cause) {
        return cause.map(text -> new UnreadyCause(message + ": " + text, downSince, stalled))
                .orElse(this);
    }
}
