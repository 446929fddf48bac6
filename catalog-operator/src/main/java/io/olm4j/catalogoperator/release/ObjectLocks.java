package io.olm4j.catalogoperator.release;

import io.olm4j.api.release.ObjectId;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Lets one worker at a time decide about an object and act on that. Without it two plans could each find a name free,
 * or a pruning could delete what a plan has just decided to share. Only the leader writes, so memory is enough.
 */
@Singleton
public final class ObjectLocks {
    private final Set<ObjectId> held = new HashSet<>();

    /** Some locks, until it is closed. */
    public interface Hold extends AutoCloseable {
        @Override
        void close();
    }

    /** Takes all at once or none, so that no two workers wait for each other. */
    public synchronized Hold hold(Collection<ObjectId> ids) throws InterruptedException {
        while (ids.stream().anyMatch(held::contains)) {
            wait();
        }
        return take(ids);
    }

    /** Empty if one of them is held. */
    public synchronized Optional<Hold> tryHold(Collection<ObjectId> ids) {
        return ids.stream().anyMatch(held::contains) ? Optional.empty() : Optional.of(take(ids));
    }

    private Hold take(Collection<ObjectId> ids) {
        held.addAll(ids);
        return () -> release(ids);
    }

    private synchronized void release(Collection<ObjectId> ids) {
        ids.forEach(held::remove);
        notifyAll();
    }
}
