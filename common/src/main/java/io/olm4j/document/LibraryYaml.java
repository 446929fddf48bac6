package io.olm4j.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Builds trees from SnakeYAML's events. It takes any YAML, and is the judge of what is an error. */
final class LibraryYaml {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** An anchored value, with what each use of it costs. */
    private record Anchored(JsonNode node, int values, long characters, int height) {}

    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final List<Document.RepeatedKey> repeated = new ArrayList<>();
    private final AliasBudget aliases;
    private final int firstLine;
    private int line;
    private int values;
    private long characters;
    private int deepest;

    private LibraryYaml(DocumentSlice slice, AliasBudget aliases) {
        this.aliases = aliases;
        this.firstLine = slice.line;
        parser = new ParserImpl(new TolerantScanner(new YamlText(slice)));
    }

    /** Usually one document or none; there are more when lines end in a lone carriage return. */
    static List<Document> parse(DocumentSlice slice, AliasBudget aliases) {
        LibraryYaml yaml = new LibraryYaml(slice, aliases);
        try {
            return yaml.documents(slice);
        } catch (MarkedYAMLException e) {
            String context = e.getContext() == null ? "" : " " + e.getContext();
            int linesIn =
                    e.getProblemMark() == null ? yaml.line : e.getProblemMark().getLine();
            String problem = String.valueOf(e.getProblem()).replace("\\\t(TAB)", "TAB");
            throw slice.failure(linesIn, "invalid YAML" + context + ": " + problem);
        } catch (YAMLException | IllegalArgumentException e) {
            throw slice.failure(yaml.line, String.valueOf(e.getMessage()));
        }
    }

    private List<Document> documents(DocumentSlice slice) {
        List<Document> documents = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent().is(Event.ID.DocumentStart)) {
                int start = slice.line + parser.peekEvent().getStartMark().getLine();
                JsonNode content = value(1);
                if (!content.isNull()) {
                    documents.add(new Document(content, slice.source, start, List.copyOf(repeated)));
                }
                repeated.clear();
            }
        }
        return documents;
    }

    private JsonNode value(int depth) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        line = event.getStartMark().getLine();
        if (event instanceof AliasEvent) {
            return alias(event.getAnchor(), depth);
        }
        int valuesBefore = values;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = depth - 1;
        JsonNode node;
        if (event instanceof ScalarEvent scalar) {
            spend(1, scalar.getValue().length(), depth - 1);
            node = scalar(scalar);
        } else {
            spend(1, 0, depth);
            node = event.is(Event.ID.MappingStart) ? mapping(depth) : sequence(depth);
        }
        if (event.getAnchor() != null) {
            int height = deepest - depth + 1;
            anchors.put(
                    event.getAnchor(),
                    new Anchored(node, values - valuesBefore, characters - charactersBefore, height));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private JsonNode alias(String name, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new IllegalArgumentException("the alias *" + name + " follows no complete anchor of that name");
        }
        try {
            spend(anchored.values(), anchored.characters(), depth - 1 + anchored.height());
            aliases.spend(anchored.values(), anchored.characters());
        } catch (IllegalArgumentException overLimit) {
            throw new IllegalArgumentException("with its aliases expanded, " + overLimit.getMessage(), overLimit);
        }
        return anchored.node().deepCopy();
    }

    private void spend(int moreValues, long moreCharacters, int depth) {
        values += moreValues;
        characters += moreCharacters;
        deepest = Math.max(deepest, depth);
        if (values > DocumentLimits.VALUES) {
            throw new IllegalArgumentException(DocumentLimits.TOO_MANY);
        }
        if (characters > DocumentLimits.BYTES) {
            throw new IllegalArgumentException(DocumentLimits.TOO_LARGE);
        }
        if (depth > DocumentLimits.DEPTH) {
            throw new IllegalArgumentException(DocumentLimits.TOO_DEEP);
        }
    }

    private ArrayNode sequence(int depth) {
        ArrayNode array = NODES.arrayNode();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            array.add(value(depth + 1));
        }
        parser.getEvent();
        return array;
    }

    private ObjectNode mapping(int depth) {
        ObjectNode object = NODES.objectNode();
        Set<String> keys = new HashSet<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            boolean merge = parser.peekEvent() instanceof ScalarEvent scalar
                    && scalar.getValue().equals("<<")
                    && (scalar.isPlain() || Tag.MERGE.getValue().equals(scalar.getTag()));
            String key = key(depth + 1);
            if (merge) {
                merge(value(depth + 1), object);
            } else {
                if (!keys.add(key)) {
                    repeated.add(new Document.RepeatedKey(key, firstLine + line));
                }
                object.set(key, value(depth + 1));
            }
        }
        parser.getEvent();
        return object;
    }

    private String key(int depth) {
        Event event = parser.peekEvent();
        JsonNode key = value(depth);
        // Keys are not values, and JSON does not count them either.
        values--;
        return event instanceof ScalarEvent scalar && scalar.isPlain() && scalar.getTag() == null
                ? YamlScalars.plainKey(scalar.getValue())
                : YamlScalars.key(key);
    }

    /** As in Kubernetes tools, merged keys override those above them, and the first map of a list wins. */
    private static void merge(JsonNode merged, ObjectNode target) {
        List<JsonNode> maps = merged.isArray() ? merged.valueStream().toList() : List.of(merged);
        for (JsonNode map : maps.reversed()) {
            if (!(map instanceof ObjectNode fields)) {
                throw new IllegalArgumentException("the merge key << needs a map or a list of maps");
            }
            target.setAll(fields);
        }
    }

    private static JsonNode scalar(ScalarEvent event) {
        String text = event.getValue();
        String tag = event.getTag();
        if (tag == null) {
            return event.isPlain() ? YamlScalars.plain(text) : NODES.textNode(text);
        }
        String type = tag.startsWith(Tag.PREFIX) ? tag.substring(Tag.PREFIX.length()) : "";
        return switch (type) {
            case "binary" -> NODES.textNode(new String(Base64.getMimeDecoder().decode(text), StandardCharsets.UTF_8));
            case "bool", "int", "float", "null" -> tagged(type, text);
            default -> NODES.textNode(text);
        };
    }

    private static JsonNode tagged(String type, String text) {
        JsonNode node = YamlScalars.plain(text);
        boolean fits = switch (type) {
            case "bool" -> node.isBoolean();
            case "int" -> node.isIntegralNumber();
            case "float" -> node.isNumber();
            default -> node.isNull();
        };
        if (!fits) {
            throw new IllegalArgumentException(Printable.quote(text) + " is not a !!" + type);
        }
        return node;
    }
}
