package io.olm4j.document;

import static io.olm4j.document.YamlCursor.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/**
 * The fast path: block-style YAML as tools write it, read straight from its bytes. It never reports an error. Anchors,
 * tags, flow style, folded blocks, tabs, CRLF and whatever else it is unsure of go to {@link LibraryYaml}.
 *
 * <p>Each method starts at its value and leaves the cursor at the first content of a later line.
 */
final class BlockYaml {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int LONGEST_KEY = 512;

    private final YamlCursor in;
    private final BlockScalars scalars;
    private int values;

    private BlockYaml(DocumentSlice slice) {
        in = new YamlCursor(slice);
        scalars = new BlockScalars(in);
    }

    /** The document, or nothing if it is not usual enough. */
    static Optional<Document> parse(DocumentSlice slice) {
        try {
            return Optional.of(new BlockYaml(slice).document(slice));
        } catch (YamlCursor.Unusual | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private Document document(DocumentSlice slice) {
        in.requireOrdinaryText();
        if (in.startsWithThree('-')) {
            in.at += 3;
            require(in.restIsEmpty());
        }
        in.skipToContent();
        int line = slice.line + ByteSearch.count(slice.bytes, slice.start, in.at, '\n');
        require(atDash() || findColon() >= 0);
        JsonNode content = node(-1, 1);
        require(in.atEnd());
        return new Document(content, slice.source, line);
    }

    private JsonNode node(int parentIndent, int depth) {
        if (atDash()) {
            return sequence(depth);
        }
        return findColon() >= 0 ? mapping(depth) : scalar(parentIndent, depth);
    }

    private ObjectNode mapping(int depth) {
        count(depth);
        int indent = in.column();
        ObjectNode object = NODES.objectNode();
        while (in.column() == indent) {
            String key = key();
            // The library takes a map with a repeated key, and says where that is.
            require(object.replace(key, in.restIsEmpty() ? below(indent, depth + 1, true) : scalar(indent, depth + 1))
                    == null);
        }
        require(in.column() < indent);
        return object;
    }

    private ArrayNode sequence(int depth) {
        count(depth);
        int indent = in.column();
        ArrayNode array = NODES.arrayNode();
        while (in.column() == indent && atDash()) {
            in.at++;
            array.add(in.restIsEmpty() ? below(indent, depth + 1, false) : node(indent, depth + 1));
        }
        require(in.column() <= indent);
        return array;
    }

    /** A value on the lines after its key or dash. The list under a key need not be indented. */
    private JsonNode below(int indent, int depth, boolean afterKey) {
        in.skipToContent();
        if (in.column() > indent || (afterKey && in.column() == indent && atDash())) {
            return node(indent, depth);
        }
        count(depth);
        return NODES.nullNode();
    }

    private JsonNode scalar(int parentIndent, int depth) {
        count(depth);
        JsonNode value = switch (in.peek()) {
            case '|' -> NODES.textNode(scalars.literal(parentIndent));
            case '"', '\'' -> endingLine(NODES.textNode(scalars.quoted()));
            case '{' -> emptyFlow('}', NODES.objectNode());
            case '[' -> emptyFlow(']', NODES.arrayNode());
            default -> {
                require(startsPlain());
                yield YamlScalars.plain(scalars.plain(parentIndent));
            }
        };
        in.skipToContent();
        return value;
    }

    private JsonNode emptyFlow(char closing, JsonNode empty) {
        require(in.byteAt(in.at + 1) == closing);
        in.at += 2;
        return endingLine(empty);
    }

    private JsonNode endingLine(JsonNode value) {
        require(in.restIsEmpty());
        return value;
    }

    private String key() {
        int colon = findColon();
        require(colon >= 0);
        String key;
        if (startsPlain()) {
            key = YamlScalars.plainKey(in.trimmedText(in.at, colon));
            require(!key.equals("<<"));
        } else {
            key = scalars.quoted();
            require(in.at == colon);
        }
        in.at = colon + 1;
        return key;
    }

    /** Where the key that starts here ends, or -1 if none does. */
    private int findColon() {
        int limit = Math.min(in.at + LONGEST_KEY, in.end);
        if (in.peek() == '"' || in.peek() == '\'') {
            int closing = ByteSearch.find(in.bytes, in.at + 1, limit, (char) in.peek(), '\n');
            boolean isKey = in.byteAt(closing) == in.peek() && in.byteAt(closing + 1) == ':' && in.isBlank(closing + 2);
            return isKey ? closing + 1 : -1;
        }
        if (startsPlain()) {
            for (int i = in.at; i < limit && in.bytes[i] != '\n' && in.bytes[i] != '#'; i++) {
                if (in.bytes[i] == ':' && in.isBlank(i + 1)) {
                    return i;
                }
            }
        }
        return -1;
    }

    private boolean startsPlain() {
        return switch (in.peek()) {
            case '?', ':', ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '\'', '"', '%', '@', '`', '\n' ->
                false;
            default -> !atDash();
        };
    }

    private boolean atDash() {
        return in.peek() == '-' && in.isBlank(in.at + 1);
    }

    /** Near a limit, the library decides. */
    private void count(int depth) {
        require(++values < DocumentLimits.VALUES && depth < DocumentLimits.DEPTH);
    }
}
