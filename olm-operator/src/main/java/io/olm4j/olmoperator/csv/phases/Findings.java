package io.olm4j.olmoperator.csv.phases;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The findings that hold, each with a message for the status. */
public record Findings(Map<Finding, String> messages) {
    public static final Findings NONE = new Findings(Map.of());

    public boolean has(Finding finding) {
        return messages.containsKey(finding);
    }

    /** Of two messages for one finding, the first stands. */
    public Findings with(Finding finding, String message) {
        return and(new Findings(Map.of(finding, message)));
    }

    public Findings with(Finding finding, Optional<String> message) {
        return message.map(text -> with(finding, text)).orElse(this);
    }

    public Findings and(Findings other) {
        Map<Finding, String> all = new EnumMap<>(Finding.class);
        all.putAll(other.messages);
        all.putAll(messages);
        return new Findings(Collections.unmodifiableMap(all));
    }
}
