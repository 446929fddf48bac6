package io.olm4j.olmoperator.rbac;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Events;
import io.olm4j.csv.Csv;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Records a Warning Event on a ClusterServiceVersion when its trouble begins or changes, not at each retry. */
public final class CsvWarnings {
    private final Events events;
    private final String reason;
    private final Map<Key, String> reported = new ConcurrentHashMap<>();

    public CsvWarnings(Events events, String reason) {
        this.events = events;
        this.reason = reason;
    }

    public void report(Csv csv, String message) {
        if (!message.equals(reported.put(csv.key(), message))) {
            events.warning(new Events.Subject(Kind.CSV, csv.key(), csv.meta().uid()), reason, message);
        }
    }

    public void clear(Key csv) {
        reported.remove(csv);
    }
}
