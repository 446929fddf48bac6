package io.olm4j.catalogoperator.installplan.steps;

import io.olm4j.api.release.ObjectId;
import io.olm4j.release.ObjectKinds;
import io.olm4j.retry.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * When each missing object is due to be put back. Whoever deletes an object to create their own must get there first,
 * so there is a pause, and it doubles for an object that keeps vanishing.
 */
public final class RepairSchedule {
    private static final Duration SHORT_GRACE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

    private record Restorations(int count, Instant last) {}

    private final Duration dataGrace;
    private final Map<ObjectId, Instant> missingSince = new HashMap<>();
    private final Map<ObjectId, Restorations> restorations = new HashMap<>();

    /** A Secret or ConfigMap waits for {@code dataGrace}, since a person may be typing its next value. */
    public RepairSchedule(Duration dataGrace) {
        this.dataGrace = dataGrace;
    }

    /** How long a missing object must yet be left. It is due if that is not positive. */
    public synchronized Duration pause(ObjectId id, Instant now) {
        restorations
                .values()
                .removeIf(
                        past -> past.last().plus(LONGEST_PAUSE.multipliedBy(2)).isBefore(now));
        Duration grace = ObjectKinds.holdsData(id) ? dataGrace : SHORT_GRACE;
        Duration pause = new Backoff(grace, LONGEST_PAUSE).after(timesRestored(id) + 1);
        return Duration.between(now, missingSince.computeIfAbsent(id, _ -> now).plus(pause));
    }

    public synchronized int timesRestored(ObjectId id) {
        return Optional.ofNullable(restorations.get(id))
                .map(Restorations::count)
                .orElse(0);
    }

    public synchronized void restored(ObjectId id, Instant now) {
        restorations.put(id, new Restorations(timesRestored(id) + 1, now));
        missingSince.remove(id);
    }

    public synchronized void notMissing(ObjectId id) {
        missingSince.remove(id);
    }
}
