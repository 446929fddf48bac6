package io.olm4j.controller;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The API server stores longer keys and deeper nesting than code that walks a tree can bear. What is past the limits is
 * cut as an object arrives, and the object says so, so that it troubles no other.
 */
public final class ObjectLimits {
    /** For a parser, which must take whatever the API server can hold. That stops at 10,000 levels. */
    public static final StreamReadConstraints OF_THE_API_SERVER = StreamReadConstraints.builder()
            .maxNameLength(Integer.MAX_VALUE)
            .maxStringLength(Integer.MAX_VALUE)
            .maxNestingDepth(20_000)
            .build();

    private static final int LONGEST_KEY = 4096;
    private static final int MOST_LEVELS = 200;
    private static final int SHOWN_LENGTH = 40;
    private static final int SHOWN_LEVELS = 5;
    private static final String MARK = "olm4j.io/excess";

    private final Deque<String> path = new ArrayDeque<>();
    private @Nullable String excess;

    private ObjectLimits() {}

    /** What was cut from the object, if anything. */
    public static Optional<String> excessOf(JsonNode object) {
        return Optional.ofNullable(object.path(MARK).textValue());
    }

    /** For a model, which has no field for the mark. */
    static JsonNode unmarked(JsonNode object) {
        return object.has(MARK) ? object.<ObjectNode>deepCopy().without(MARK) : object;
    }

    static ObjectNode enforce(ObjectNode object) {
        ObjectLimits limits = new ObjectLimits();
        limits.visit(object, 1);
        return limits.excess == null ? object : object.put(MARK, limits.excess);
    }

    private void visit(JsonNode node, int level) {
        if (!(node instanceof ContainerNode<?> container)) {
            return;
        }
        if (level > MOST_LEVELS) {
            note("is nested more than " + MOST_LEVELS + " levels deep");
            container.removeAll();
        } else if (container instanceof ObjectNode object) {
            visitFields(object, level);
        } else {
            container.forEach(item -> visit(item, level + 1));
        }
    }

    /** A long key is shortened to one that no label can have. Without it, a selector would select more. */
    private void visitFields(ObjectNode object, int level) {
        List<String> tooLong = new ArrayList<>(0);
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (field.getKey().length() > LONGEST_KEY) {
                note("has a key of more than " + LONGEST_KEY + " characters");
                tooLong.add(field.getKey());
            }
            path.addLast(field.getKey());
            visit(field.getValue(), level + 1);
            path.removeLast();
        }
        tooLong.forEach(key -> object.set(shortened(key), object.remove(key)));
    }

    private void note(String fault) {
        if (excess == null) {
            excess = path.stream()
                            .limit(SHOWN_LEVELS)
                            .map(ObjectLimits::shortened)
                            .collect(Collectors.joining(".")) + " " + fault;
        }
    }

    private static String shortened(String key) {
        return key.length() > SHOWN_LENGTH ? key.substring(0, SHOWN_LENGTH) + "..." : key;
    }
}
