package io.olm4j.registry.outline;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import io.olm4j.version.Version;
import io.olm4j.version.VersionRange;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws channels in the Mermaid of {@code opm alpha render-graph}, which projects keep in their documentation. */
public final class OpmGraph {
    private static final Version LOWEST = Version.of(0, 0, 0);

    private final CatalogOutline catalog;
    private final boolean markSkipped;
    private final GraphText out;
    private final SortedMap<String, SortedSet<String>> classes = new TreeMap<>();
    private final List<String> styles = new ArrayList<>();
    private final List<String> deadLinks = new ArrayList<>();
    private final Set<List<String>> deprecated = new HashSet<>();
    private long links;

    /** With {@code markSkipped}, it marks the releases and edges that OLM passes over. */
    public OpmGraph(CatalogOutline catalog, boolean markSkipped, OutputStream target) {
        this.catalog = catalog;
        this.markSkipped = markSkipped;
        this.out = new GraphText(target);
        catalog.all("olm.deprecations")
                .forEach(notices -> notices.path("entries")
                        .forEach(entry -> deprecated.add(List.of(
                                text(notices, "/package"),
                                text(entry, "/reference/schema"),
                                text(entry, "/reference/name")))));
    }

    /** Either may be empty. {@code oldest} names the bundle from which on its package is drawn. */
    public void draw(String onlyPackage, String oldest, Consumer<String> warnings) throws IOException {
        String chosen = oldest.isEmpty()
                ? onlyPackage
                : catalog.all("olm.bundle").stream()
                        .filter(bundle -> text(bundle, "/name").equals(oldest))
                        .map(bundle -> text(bundle, "/package"))
                        .findFirst()
                        .orElseThrow(() -> new IOException(
                                "--minimum-edge: the catalog has no bundle " + Printable.quote(oldest)));
        Map<String, List<JsonNode>> packages = catalog.all("olm.channel").stream()
                .filter(channel -> Stream.of(onlyPackage, chosen)
                        .allMatch(name -> name.isEmpty() || name.equals(text(channel, "/package"))))
                .map(channel -> oldest.isEmpty() ? channel : from(oldest, channel))
                .filter(channel -> chosen.isEmpty() || !channel.path("entries").isEmpty())
                .collect(
                        Collectors.groupingBy(channel -> text(channel, "/package"), TreeMap::new, Collectors.toList()));
        out.line("graph LR\n  classDef deprecated fill:#E8960F\n  classDef skipped stroke:#FF0000,stroke-width:4px");
        out.line("  classDef deprecatedskipped fill:#E8960F,stroke:#FF0000,stroke-width:4px");
        for (Map.Entry<String, List<JsonNode>> drawn : packages.entrySet()) {
            out.line("  %% package " + quoted(drawn.getKey()) + "\n  subgraph " + quoted(drawn.getKey()));
            if (deprecated.contains(List.of(drawn.getKey(), "olm.package", ""))) {
                styles.addFirst("style " + id(drawn.getKey()) + " fill:#989695");
            }
            for (JsonNode channel : drawn.getValue()) {
                drawChannel(drawn.getKey(), channel, warnings);
            }
            out.line("  end");
        }
        classes.forEach((name, members) -> styles.add("class " + String.join(",", members) + " " + name));
        if (!deadLinks.isEmpty()) {
            styles.add("linkStyle " + String.join(",", deadLinks)
                    + " stroke:#FF0000,stroke-width:3px,stroke-dasharray:5;");
        }
        for (String style : styles) {
            out.line(style);
        }
        out.flush();
    }

    private void drawChannel(String packageName, JsonNode channel, Consumer<String> warnings) throws IOException {
        String name = text(channel, "/name");
        String prefix = id(packageName + "-" + name);
        out.line("    %% channel " + quoted(name) + "\n    subgraph " + prefix + "[" + quoted(name) + "]");
        if (deprecated.contains(List.of(packageName, "olm.channel", name))) {
            styles.add("style " + prefix + " fill:#DCD0FF");
        }
        UnaryOperator<String> node = bundle -> prefix + "-" + id(bundle) + "[" + quoted(bundle) + "]";
        List<String> members = channel.path("entries")
                .valueStream()
                .map(entry -> text(entry, "/name"))
                .toList();
        List<byte[]> starts = members.stream()
                .map(member -> GraphText.piece("      " + node.apply(member)))
                .toList();
        ChannelEdges edges = new ChannelEdges(catalog, packageName, members);
        Set<String> skipped = new HashSet<>();
        for (JsonNode entry : channel.path("entries")
                .valueStream()
                .sorted(Comparator.comparing((JsonNode each) -> version(packageName, text(each, "/name")))
                        .reversed())
                .toList()) {
            String bundle = text(entry, "/name");
            boolean dead = skipped.contains(bundle);
            out.line("      " + node.apply(bundle));
            String style = (deprecated.contains(List.of(packageName, "olm.bundle", bundle)) ? "deprecated" : "")
                    + (dead ? "skipped" : "");
            if (!style.isEmpty()) {
                classes.computeIfAbsent(style, _ -> new TreeSet<>()).add(prefix + "-" + id(bundle));
            }
            for (String older : JsonTrees.texts(entry.path("skips"))) {
                out.line("      " + node.apply(older) + "-- skip --> " + node.apply(bundle));
                count(markSkipped && !skipped.add(older));
            }
            byte[] end = GraphText.piece("-- \"skipRange("
                    + Printable.line(text(entry, "/skipRange")).replace("\"", "#quot;") + ")\" --> "
                    + node.apply(bundle) + "\n");
            for (int covered : covered(edges, entry, warnings)) {
                out.write(starts.get(covered));
                out.write(end);
                count(dead);
            }
            if (entry.has("replaces")) {
                out.line("      " + node.apply(text(entry, "/replaces")) + "-- replace --> " + node.apply(bundle));
                count(dead);
            }
        }
        out.line("    end");
    }

    private static int[] covered(ChannelEdges edges, JsonNode entry, Consumer<String> warnings) {
        try {
            return edges.covered(text(entry, "/skipRange"));
        } catch (IllegalArgumentException e) {
            warnings.accept("the skipRange of " + text(entry, "/name") + " is not drawn: " + e.getMessage());
            return new int[0];
        }
    }

    /** Mermaid styles an edge by its number. */
    private void count(boolean dead) {
        if (dead) {
            deadLinks.add(Long.toString(links));
        }
        links++;
    }

    /** The channel without the edges that begin below a bundle, and without the entries that then have none. */
    private JsonNode from(String oldest, JsonNode channel) {
        String packageName = text(channel, "/package");
        Version floor = version(packageName, oldest);
        Predicate<String> isAbove = name -> version(packageName, name).compareTo(floor) >= 0;
        ObjectNode cut = channel.deepCopy();
        cut.withArrayProperty("entries").removeIf(item -> {
            ObjectNode entry = (ObjectNode) item;
            boolean hadEdges = entry.size() > 1;
            if (text(entry, "/name").equals(oldest)) {
                entry.retain("name");
                return false;
            }
            JsonTrees.array(entry, "skips").removeIf(name -> !isAbove.test(name.asText()));
            entry.properties().removeIf(field -> switch (field.getKey()) {
                case "replaces" -> !isAbove.test(field.getValue().asText());
                case "skipRange" -> !covers(field.getValue().asText(), floor);
                case "skips" -> field.getValue().isEmpty();
                default -> false;
            });
            return entry.size() == 1 && (hadEdges || !isAbove.test(text(entry, "/name")));
        });
        return cut;
    }

    private static boolean covers(String range, Version version) {
        try {
            return VersionRange.parse(range).contains(version);
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private Version version(String packageName, String bundle) {
        return catalog.version(packageName, bundle).orElse(LOWEST);
    }

    /** No name may end its node, or begin a statement of its own. */
    private static String id(String name) {
        return name.replaceAll("[^\\w.+-]", "_");
    }

    private static String quoted(String name) {
        return "\"" + Printable.line(name).replace("\"", "#quot;") + "\"";
    }
}
