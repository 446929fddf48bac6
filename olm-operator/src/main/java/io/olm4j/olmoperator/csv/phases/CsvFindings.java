package io.olm4j.olmoperator.csv.phases;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The findings that hold, each with a message for the status. */
public record CsvFindings(Map<CsvFinding, String> messages) {
    public static final CsvFindings NONE = new CsvFindings(Map.of());

    public boolean has(CsvFinding finding) {
        return messages.containsKey(finding);
    }

    /** Of two messages for one finding, the first stands. */
    public CsvFindings with(CsvFinding finding, String message) {
        return and(new CsvFindings(Map.of(finding, message)));
    }

    public CsvFindings with(CsvFinding finding, Optional<String> message) {
        return message.map(text -> with(finding, text)).orElse(this);
    }

    public CsvFindings and(CsvFindings other) {
        Map<CsvFinding, String> all = new EnumMap<>(CsvFinding.class);
        all.putAll(other.messages);
        all.putAll(messages);
        return new CsvFindings(Collections.unmodifiableMap(all));
    }
}
