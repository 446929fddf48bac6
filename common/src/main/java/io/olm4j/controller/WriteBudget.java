package io.olm4j.controller;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jboss.logging.Logger;

/**
 * Bounds how often one object is written, whichever reconciler asks, so that no fight with another controller and no
 * odd state makes a loop of writes. Each object has an allowance that refills with time.
 */
final class WriteBudget {
    private static final Logger LOG = Logger.getLogger(WriteBudget.class);
    private static final long SWEEP_NANOS = Duration.ofSeconds(10).toNanos();

    /** A burst of writes passes at once, and after it one in each interval. */
    enum Limit {
        CREATION(10, Duration.ofSeconds(30)),
        CHANGE(60, Duration.ofSeconds(2));

        private final int burst;
        private final long nanos;

        Limit(int burst, Duration interval) {
            this.burst = burst;
            this.nanos = interval.toNanos();
        }
    }

    /** What writes are counted under. The hash tells apart the objects that the API server is to name. */
    record Account(Limit limit, Kind kind, Key key, int hash) {
        static Account ofChange(Kind kind, Key key) {
            return new Account(Limit.CHANGE, kind, key, 0);
        }

        static Account ofCreation(Kind kind, ObjectNode object) {
            Key key = Key.of(object);
            return key.name().isEmpty()
                    ? new Account(
                            Limit.CREATION,
                            kind,
                            new Key(key.namespace(), JsonTrees.text(object, "/metadata/generateName")),
                            Objects.hash(object.path("metadata"), object.path("reason")))
                    : new Account(Limit.CREATION, kind, key, 0);
        }
    }

    private final LongSupplier nanoTime;

    /** When each allowance will be whole again. One that is whole is forgotten. */
    private final Map<Account, Long> refilledAt = new HashMap<>();

    private final Set<Account> exhausted = new HashSet<>();
    private long sweptAt;
    private long refusals;

    WriteBudget(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.sweptAt = nanoTime.getAsLong();
    }

    /** Refuses as a busy API server would, which every caller answers by backing off. */
    synchronized void check(Account account) {
        long now = nanoTime.getAsLong();
        Limit limit = account.limit();
        if (refilledAt.getOrDefault(account, now) - now <= (limit.burst - 1) * limit.nanos) {
            return;
        }
        refusals++;
        String message = "%s %s has been written again and again, so olm4j is slowing down; find what keeps undoing it"
                .formatted(account.kind().name(), account.key());
        if (exhausted.add(account)) {
            LOG.warn(message);
        }
        throw new ApiException(429, "WriteLoop", message);
    }

    /** Counts a write that has succeeded. A refused one is backed off by whoever made it. */
    synchronized void spend(Account account) {
        long now = nanoTime.getAsLong();
        if (now - sweptAt > SWEEP_NANOS) {
            refilledAt.values().removeIf(time -> time - now <= 0);
            exhausted.retainAll(refilledAt.keySet());
            sweptAt = now;
        }
        refilledAt.put(account, now + Math.max(0, refilledAt.getOrDefault(account, now) - now) + account.limit().nanos);
    }

    synchronized long refusals() {
        return refusals;
    }
}
