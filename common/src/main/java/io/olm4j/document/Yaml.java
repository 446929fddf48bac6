package io.olm4j.document;

import java.util.List;

/** Parses one slice of a YAML stream. */
final class Yaml {
    private Yaml() {}

    static List<Document> parse(Slice slice, AliasBudget aliases) {
        return BlockYaml.parse(slice).map(List::of).orElseGet(() -> LibraryYaml.parse(slice, aliases));
    }
}
