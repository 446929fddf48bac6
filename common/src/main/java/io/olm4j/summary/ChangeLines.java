package io.olm4j.summary;

import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The lines of one bundle's summary. */
final class ChangeLines {
    private final Map<ChangeRisk, Set<String>> lines = new EnumMap<>(ChangeRisk.class);

    void add(ChangeRisk risk, String line) {
        lines.computeIfAbsent(risk, _ -> new LinkedHashSet<>()).add(line);
    }

    /** Adds a line for each fact that only one side has. */
    void compare(Collection<String> before, Collection<String> after, ChangeRisk ofGain, ChangeRisk ofLoss) {
        Set<String> old = new HashSet<>(before);
        Set<String> next = new HashSet<>(after);
        after.stream().filter(fact -> !old.contains(fact)).forEach(fact -> add(ofGain, "+ " + fact));
        before.stream().filter(fact -> !next.contains(fact)).forEach(fact -> add(ofLoss, "- " + fact));
    }

    boolean hasAny(ChangeRisk... risks) {
        return Stream.of(risks).anyMatch(lines::containsKey);
    }

    List<String> mostDangerousFirst() {
        return lines.values().stream().flatMap(Set::stream).toList();
    }
}
