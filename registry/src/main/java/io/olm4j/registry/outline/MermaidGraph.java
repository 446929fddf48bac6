package io.olm4j.registry.outline;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.DocumentException;
import io.olm4j.json.JsonTrees;
import io.olm4j.version.VersionRange;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws a package's channels. It asks nothing of their validity, since a picture helps most with a broken graph. */
public final class MermaidGraph {
    private final CatalogOutline catalog;
    private final String packageName;
    private final SortedMap<String, List<JsonNode>> channels = new TreeMap<>();
    private final Map<List<String>, String> ids = new HashMap<>();

    public MermaidGraph(CatalogOutline catalog, String packageName) {
        this.catalog = catalog;
        this.packageName = packageName;
        catalog.all("olm.channel").stream()
                .filter(channel -> text(channel, "/package").equals(packageName))
                .forEach(channel -> channel.path("entries")
                        .forEach(channels.computeIfAbsent(text(channel, "/name"), _ -> new ArrayList<>())::add));
    }

    public boolean isEmpty() {
        return channels.isEmpty();
    }

    /** Arrows point the way that upgrades go. Nothing is written if a range cannot be read. */
    public void draw(OutputStream target) throws IOException {
        channels.values().forEach(entries -> entries.forEach(MermaidGraph::checkRange));
        GraphText out = new GraphText(target);
        out.line("flowchart LR\n  classDef head stroke-width:4px\n  classDef absent stroke-dasharray:4");
        for (Map.Entry<String, List<JsonNode>> channel : channels.entrySet()) {
            boolean isDefault = catalog.all("olm.package").stream()
                    .anyMatch(declared -> text(declared, "/name").equals(packageName)
                            && text(declared, "/defaultChannel").equals(channel.getKey()));
            out.line("  subgraph " + id(channel.getKey()) + "["
                    + label(channel.getKey() + (isDefault ? " (default)" : "")) + "]");
            drawChannel(channel.getKey(), channel.getValue(), out);
            out.line("  end");
        }
        out.flush();
    }

    private void drawChannel(String channel, List<JsonNode> entries, GraphText out) throws IOException {
        List<String> members =
                entries.stream().map(entry -> text(entry, "/name")).distinct().toList();
        Set<String> superseded =
                entries.stream().flatMap(MermaidGraph::named).collect(Collectors.toCollection(LinkedHashSet::new));
        for (String name : members) {
            out.line(node(channel, name) + (superseded.remove(name) ? "" : ":::head"));
        }
        for (String name : superseded) {
            out.line(node(channel, name) + ":::absent");
        }
        ChannelEdges edges = new ChannelEdges(catalog, packageName, members);
        List<byte[]> starts = members.stream()
                .map(name -> GraphText.piece("    " + id(channel, name)))
                .toList();
        for (JsonNode entry : entries) {
            String to = id(channel, text(entry, "/name"));
            if (entry.has("replaces")) {
                out.line("    " + id(channel, text(entry, "/replaces")) + " -->|replaces| " + to);
            }
            for (String skipped : JsonTrees.texts(entry.path("skips"))) {
                out.line("    " + id(channel, skipped) + " -.->|skips| " + to);
            }
            Set<String> drawn =
                    Stream.concat(named(entry), Stream.of(text(entry, "/name"))).collect(Collectors.toSet());
            byte[] end = GraphText.piece(" -.->|skipRange| " + to + "\n");
            for (int covered : edges.covered(text(entry, "/skipRange"))) {
                if (!drawn.contains(members.get(covered))) {
                    out.write(starts.get(covered));
                    out.write(end);
                }
            }
        }
    }

    private static Stream<String> named(JsonNode entry) {
        return Stream.concat(
                Stream.of(text(entry, "/replaces")).filter(name -> !name.isEmpty()),
                JsonTrees.texts(entry.path("skips")).stream());
    }

    private static void checkRange(JsonNode entry) {
        try {
            Optional.ofNullable(entry.path("skipRange").textValue()).ifPresent(VersionRange::parse);
        } catch (IllegalArgumentException e) {
            throw new DocumentException(text(entry, "/name"), 0, "skipRange: " + e.getMessage());
        }
    }

    private String node(String channel, String bundle) {
        return "    " + id(channel, bundle) + "[" + label(bundle) + "]";
    }

    /** Names come from the catalog, so they appear only inside labels. */
    private String id(String... path) {
        return ids.computeIfAbsent(List.of(path), _ -> "n" + ids.size());
    }

    private static String label(String text) {
        return text.codePoints()
                .mapToObj(c -> Character.isLetterOrDigit(c) || " .-+()".indexOf(c) >= 0
                        ? Character.toString(c)
                        : "#" + c + ";")
                .collect(Collectors.joining("", "\"", text.isEmpty() ? " \"" : "\""));
    }
}
