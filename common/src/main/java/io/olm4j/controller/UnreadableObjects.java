package io.olm4j.controller;

import io.olm4j.document.Printable;
import io.olm4j.naming.Hashes;
import java.time.Clock;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/** Names each object that a cache cannot take as it is: in the log and, as the leader, in an Event on the object. */
final class UnreadableObjects {
    private static final Logger LOG = Logger.getLogger(UnreadableObjects.class);
    private static final int MOST_REMEMBERED = 1000;

    private final ControllerRuntime cluster;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    UnreadableObjects(ControllerRuntime cluster) {
        this.cluster = cluster;
    }

    /** Each fault is told once, however many caches and versions of the object have it. */
    void report(Events.Subject subject, String what) {
        String message = Printable.line(subject.kind().name() + " " + subject.key() + " " + what);
        String name = "unreadable-" + Hashes.fnv(subject.uid() + message);
        if (reported.size() >= MOST_REMEMBERED) {
            reported.clear();
        }
        if (reported.add(name)) {
            LOG.warn(message);
            cluster.whenLeading(() -> Thread.ofPlatform()
                    .daemon()
                    .start(() -> new Events(cluster, Clock.systemUTC())
                            .standingWarning(name, subject, "Unreadable", message)));
        }
    }
}
