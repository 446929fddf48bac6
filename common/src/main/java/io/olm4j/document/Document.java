package io.olm4j.document;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * One document of a YAML or JSON stream.
 *
 * @param source the name of the file, or of whatever else held the stream
 * @param line where the document starts, counted from 1
 */
public record Document(JsonNode content, String source, int line, List<RepeatedKey> repeatedKeys) {
    /** A key that its map has had before. The last value is the one that counts. */
    public record RepeatedKey(String key, int line) {}

    public Document(JsonNode content, String source, int line) {
        this(content, source, line, List.of());
    }
}
