package io.olm4j.registry.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.olm4j.document.JsonOutput;
import io.olm4j.document.YamlOutput;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Changes a document's text from one content to another, in only the places where the two differ. */
final class DocumentEditor {
    private final String lineBreak;
    private DocumentLayout layout;

    /** A place in a map or a list, from its key or its dash to the end of its value. */
    private record Member(int start, int end) {}

    private DocumentEditor(String text, String lineBreak) {
        this.layout = DocumentLayout.of(text);
        this.lineBreak = lineBreak;
    }

    /** What neither content has, such as a comment or an unknown field, stays. The caller must check the outcome. */
    static String edit(String text, String lineBreak, JsonNode before, JsonNode after) throws IOException {
        DocumentEditor editor = new DocumentEditor(text, lineBreak);
        editor.changeMap(List.of(), before, after);
        return editor.layout.text();
    }

    private void changeMap(List<Object> path, JsonNode before, JsonNode after) throws IOException {
        for (Map.Entry<String, JsonNode> field : after.properties()) {
            JsonNode old = before.path(field.getKey());
            JsonNode next = field.getValue();
            List<Object> inner = append(path, field.getKey());
            boolean filled = !old.isEmpty() && !next.isEmpty() && old.getNodeType() == next.getNodeType();
            if (old.equals(next)) {
                continue;
            }
            if (filled && next.isObject()) {
                changeMap(inner, old, next);
            } else if (filled) {
                changeList(inner, old, next);
            } else {
                put(path, field.getKey(), next);
            }
        }
        for (Map.Entry<String, JsonNode> field : before.properties()) {
            if (!after.has(field.getKey())) {
                MappingNode map = (MappingNode) node(path);
                remove(
                        map,
                        map.getValue()
                                .indexOf(DocumentLayout.entry(map, field.getKey())
                                        .orElseThrow()));
            }
        }
    }

    /** Items are added before any is removed, so that a block never becomes empty. */
    private void changeList(List<Object> path, JsonNode before, JsonNode after) throws IOException {
        List<JsonNode> items = new ArrayList<>(before.valueStream().toList());
        List<Integer> dropped = new ArrayList<>();
        int at = 0;
        for (JsonNode item : after) {
            int match = IntStream.range(at, items.size())
                    .filter(index -> isSame(items.get(index), item))
                    .findFirst()
                    .orElse(-1);
            if (match < 0) {
                insert(node(path), at, item, null);
                items.add(at, item);
            } else {
                IntStream.range(at, match).forEach(dropped::add);
                at = match;
                changeMap(append(path, at), items.get(at), item);
            }
            at++;
        }
        IntStream.range(at, items.size()).forEach(dropped::add);
        dropped.reversed().forEach(index -> remove(node(path), index));
    }

    private static boolean isSame(JsonNode one, JsonNode other) {
        return one.equals(other)
                || (!one.path("name").asText().isEmpty() && one.path("name").equals(other.path("name")));
    }

    private void put(List<Object> path, String key, JsonNode value) throws IOException {
        MappingNode map = (MappingNode) node(path);
        NodeTuple entry = DocumentLayout.entry(map, key).orElse(null);
        if (entry == null) {
            insert(map, map.getValue().size(), value, key);
            return;
        }
        int start = DocumentLayout.start(entry.getKeyNode());
        int end = layout.end(entry.getValueNode());
        if (DocumentLayout.isFlow(map)) {
            splice(DocumentLayout.start(entry.getValueNode()), end, json(value, start));
        } else {
            splice(
                    start,
                    end,
                    YamlOutput.fragment(
                            JsonTrees.object(((ScalarNode) entry.getKeyNode()).getValue(), value),
                            layout.column(start)));
        }
    }

    /** With a key into a map, and without one into a list. */
    private void insert(Node parent, int index, JsonNode value, @Nullable String key) throws IOException {
        List<Member> members = members(parent);
        Member neighbour = members.get(Math.max(index - 1, 0));
        if (DocumentLayout.isFlow(parent)) {
            String member = (key == null ? "" : TextNode.valueOf(key) + ": ") + json(value, neighbour.start());
            String comma = layout.beginsLine(neighbour.start()) ? ",\n" + indentAt(neighbour.start()) : ", ";
            int at = index == 0 ? neighbour.start() : neighbour.end();
            splice(at, at, index == 0 ? member + comma : comma + member);
            return;
        }
        int column = layout.column(neighbour.start());
        String member = YamlOutput.fragment(
                key == null ? JsonTrees.array(List.of()).add(value) : JsonTrees.object(key, value), column);
        int at = index == 0 ? neighbour.start() : layout.lineEnd(neighbour.end());
        splice(at, at, index == 0 ? member + "\n" + " ".repeat(column) : "\n" + " ".repeat(column) + member);
    }

    private void remove(Node parent, int index) {
        List<Member> members = members(parent);
        Member member = members.get(index);
        if (!DocumentLayout.isFlow(parent) && layout.beginsLine(member.start())) {
            int next = layout.text().indexOf('\n', member.end()) + 1;
            splice(layout.lineStart(member.start()), next == 0 ? layout.text().length() : next, "");
        } else if (index + 1 < members.size()) {
            splice(member.start(), members.get(index + 1).start(), "");
        } else {
            splice(members.get(index - 1).end(), member.end(), "");
        }
    }

    private List<Member> members(Node parent) {
        if (parent instanceof MappingNode map) {
            return map.getValue().stream()
                    .map(entry ->
                            new Member(DocumentLayout.start(entry.getKeyNode()), layout.end(entry.getValueNode())))
                    .toList();
        }
        return ((SequenceNode) parent)
                .getValue().stream()
                        .map(item -> new Member(
                                DocumentLayout.isFlow(parent) ? DocumentLayout.start(item) : layout.dash(item),
                                layout.end(item)))
                        .toList();
    }

    /** On several lines if what stands at the position has a line to itself. */
    private String json(JsonNode value, int position) throws IOException {
        String lines = JsonOutput.of(value).strip();
        return layout.beginsLine(position)
                ? lines.replace("\n", "\n" + indentAt(position))
                : lines.replaceAll("(?<=,)\n *", " ").replaceAll("\n *", "");
    }

    private String indentAt(int position) {
        return layout.text().substring(layout.lineStart(position), position);
    }

    private Node node(List<Object> path) {
        return layout.find(path).orElseThrow();
    }

    private void splice(int start, int end, String replacement) {
        layout = DocumentLayout.of(layout.text().substring(0, start)
                + replacement.replace("\n", lineBreak)
                + layout.text().substring(end));
    }

    private static List<Object> append(List<Object> path, Object step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}
