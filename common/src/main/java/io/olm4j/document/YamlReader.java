package io.olm4j.document;

import java.util.List;

/** Parses one slice of a YAML stream. */
final class YamlReader {
    private YamlReader() {}

    static List<Document> parse(DocumentSlice slice, AliasBudget aliases) {
        return BlockYaml.parse(slice).map(List::of).orElseGet(() -> LibraryYaml.parse(slice, aliases));
    }
}
