package io.olm4j.olmoperator.cache;

import io.olm4j.api.Key;
import io.olm4j.controller.Cache;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * While many operators change at once, holds back the work that no install waits for, to do it once and in one go.
 *
 * <p>Kubernetes recomputes every aggregated ClusterRole whenever any ClusterRole changes. Roles that trickle in
 * throughout a large install keep it at that all the while, at a cost that grows with the square of their number.
 */
public final class BurstThrottle {
    /** So many different objects, changed within {@link #WINDOW}, are a rush. */
    static final int CROWD = 10;

    static final Duration WINDOW = Duration.ofSeconds(3);
    static final Duration CALM = Duration.ofSeconds(2);
    static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    /** In the order of resumption: a group's roles are aggregated only once if those that they gather come first. */
    public enum Chore {
        API_ROLES,
        OPERATOR_STATUS,
        GROUP_ROLES
    }

    private final InstantSource time;
    private final BiConsumer<Duration, Runnable> timer;
    private final SequencedMap<String, Instant> latestChanges = new LinkedHashMap<>();
    private final Map<Chore, Map<Key, Instant>> deadlines = new EnumMap<>(Chore.class);
    private final Map<Chore, Consumer<Key>> resumers = new EnumMap<>(Chore.class);
    private Instant end = Instant.MIN;
    private boolean underWay;

    /** The timer runs a task after a delay. */
    public BurstThrottle(InstantSource time, BiConsumer<Duration, Runnable> timer) {
        this.time = time;
        this.timer = timer;
    }

    /** Says what to do with each key that has waited, once the rush is over. */
    public synchronized void onEnd(Chore chore, Consumer<Key> resume) {
        resumers.put(chore, resume);
    }

    /** Counts an object when it appears or reaches another stage. Other changes may be the chores' own. */
    public <T> Cache.Listener<T> counter(Function<T, String> uid, Function<T, ?> stage) {
        return (_, before, after) -> {
            if (after != null && (before == null || !stage.apply(before).equals(stage.apply(after)))) {
                noteChange(uid.apply(after));
            }
        };
    }

    private synchronized void noteChange(String uid) {
        Instant now = time.instant();
        latestChanges.putLast(uid, now);
        if (latestChanges.size() > CROWD) {
            latestChanges.pollFirstEntry();
        }
        if (latestChanges.size() == CROWD
                && latestChanges.firstEntry().getValue().plus(WINDOW).isAfter(now)) {
            end = now.plus(CALM);
            if (!underWay) {
                underWay = true;
                timer.accept(CALM, this::endIfCalm);
            }
        }
    }

    /** How long the chore is to wait at most; empty if it may go ahead. */
    public synchronized Optional<Duration> delay(Chore chore, Key key) {
        if (!underWay) {
            return Optional.empty();
        }
        Instant now = time.instant();
        Instant deadline = deadlines
                .computeIfAbsent(chore, _ -> new LinkedHashMap<>())
                .computeIfAbsent(key, _ -> now.plus(LONGEST_WAIT));
        return Optional.of(Duration.between(now, deadline)).filter(Duration::isPositive);
    }

    private void endIfCalm() {
        Map<Chore, Map<Key, Instant>> waiting;
        Map<Chore, Consumer<Key>> resume;
        synchronized (this) {
            Duration left = Duration.between(time.instant(), end);
            if (left.isPositive()) {
                timer.accept(left, this::endIfCalm);
                return;
            }
            underWay = false;
            waiting = new EnumMap<>(deadlines);
            resume = Map.copyOf(resumers);
            deadlines.clear();
        }
        waiting.forEach((chore, keys) -> keys.keySet().forEach(resume.getOrDefault(chore, _ -> {})));
    }
}
