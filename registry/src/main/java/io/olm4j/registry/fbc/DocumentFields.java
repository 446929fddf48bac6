package io.olm4j.registry.fbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.document.Printable;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to a tree, as catalogs are read: keys match without regard to case, and what is absent or null is empty.
 * A value of the wrong type is reported with its path and then counts as empty, so that one pass finds every fault.
 */
public final class DocumentFields {
    private final JsonNode node;
    private final @Nullable DocumentFields parent;
    private final String key;
    private final int index;
    private final Consumer<String> problems;

    private DocumentFields(
            JsonNode node, @Nullable DocumentFields parent, String key, int index, Consumer<String> problems) {
        this.node = node;
        this.parent = parent;
        this.key = key;
        this.index = index;
        this.problems = problems;
    }

    /** For a tree whose faults are somebody else's business. */
    public static DocumentFields of(JsonNode node) {
        return of(node, _ -> {});
    }

    public static DocumentFields of(JsonNode node, Consumer<String> problems) {
        return new DocumentFields(node, null, "", -1, problems);
    }

    public JsonNode node() {
        return node;
    }

    public boolean isAbsent() {
        return node.isMissingNode() || node.isNull();
    }

    public DocumentFields get(String name) {
        JsonNode value = node.get(name);
        if (value == null) {
            value = MissingNode.getInstance();
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                if (field.getKey().equalsIgnoreCase(name)) {
                    value = field.getValue();
                }
            }
        }
        return new DocumentFields(value, this, name, -1, problems);
    }

    public DocumentFields object(String name) {
        return get(name).object();
    }

    /** This, after checking that it is a map. */
    public DocumentFields object() {
        expect(node.isObject(), "a map");
        return this;
    }

    public String text(String name) {
        return get(name).text();
    }

    public String text() {
        return expect(node.isTextual(), "a string") ? node.textValue() : "";
    }

    public List<String> texts(String name) {
        return get(name).items().stream().map(DocumentFields::text).toList();
    }

    public List<DocumentFields> objects(String name) {
        List<DocumentFields> items = get(name).items();
        items.forEach(DocumentFields::object);
        return items;
    }

    public List<DocumentFields> items() {
        List<DocumentFields> items = new ArrayList<>();
        if (expect(node.isArray(), "a list")) {
            node.forEach(item -> items.add(new DocumentFields(item, this, "", items.size(), problems)));
        }
        return items;
    }

    public boolean flag() {
        return expect(node.isBoolean(), "true or false") && node.booleanValue();
    }

    int integer() {
        return expect(node.isNumber() && node.doubleValue() == node.intValue(), "a whole number") ? node.intValue() : 0;
    }

    /** Padded base64, which may be broken into lines. */
    byte[] bytes() {
        String text = text().replace("\n", "").replace("\r", "");
        try {
            if (text.length() % 4 == 0) {
                return Base64.getDecoder().decode(text);
            }
            report("is not base64: its length is not a multiple of four");
        } catch (IllegalArgumentException e) {
            report("is not base64: " + e.getMessage());
        }
        return new byte[0];
    }

    /** Reports a fault of this value, in words that follow its path. */
    public void report(String problem) {
        problems.accept(parent == null ? problem : path() + " " + problem);
    }

    private boolean expect(boolean fits, String wanted) {
        if (!fits && !isAbsent()) {
            String advice = wanted.equals("a string") && node.isValueNode() ? " (put it in quotes)" : "";
            report("must be " + wanted + ", not " + describe() + advice);
        }
        return fits;
    }

    private String describe() {
        return switch (node.getNodeType()) {
            case OBJECT -> "a map";
            case ARRAY -> "a list";
            case STRING -> Printable.quote(node.textValue());
            default -> node.asText();
        };
    }

    private String path() {
        String above = parent == null ? "" : parent.path();
        if (index >= 0) {
            return above + "[" + index + "]";
        }
        return above.isEmpty() ? key : above + "." + key;
    }
}
