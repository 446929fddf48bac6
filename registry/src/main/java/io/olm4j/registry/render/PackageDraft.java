package io.olm4j.registry.render;

import static io.olm4j.document.Printable.quote;
import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.version.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code olm.package} and {@code olm.channel} documents of a package that bundles are being added to. */
public final class PackageDraft {
    private static final BundleVersion UNKNOWN = new BundleVersion(Version.of(0, 0, 0), "");

    private final String name;
    private final Map<String, BundleVersion> versions = new HashMap<>();
    private final List<RenderedBundle> additions = new ArrayList<>();
    private final Map<String, ObjectNode> channels = new TreeMap<>();
    private final Comparator<String> byVersion = Comparator.comparing(this::versionOf);
    private ObjectNode document;

    /** An entry's edges, as a mode would draw them. */
    private record Edges(String replaces, List<String> skips) {
        static final Edges NONE = new Edges("", List.of());
    }

    public PackageDraft(String name) {
        this.name = name;
        document = object("schema", "olm.package", "name", name);
    }

    /** Takes a document that the package has already, in its standard form, and may change it. */
    public void adopt(ObjectNode existing) {
        switch (text(existing, "/schema")) {
            case "olm.package" -> document = existing;
            case "olm.channel" -> channels.putIfAbsent(nameOf(existing), existing);
            case "olm.bundle" ->
                BundleVersion.of(existing).ifPresent(version -> versions.put(nameOf(existing), version));
            default -> {}
        }
    }

    public void add(RenderedBundle bundle) {
        additions.add(bundle);
        adopt(bundle.document());
    }

    public List<ObjectNode> documents(UpgradeMode mode, Consumer<String> warnings) {
        Set<String> earlier = Set.copyOf(channels.keySet());
        additions.sort(Comparator.comparing(RenderedBundle::name, byVersion));
        for (String channel : additions.stream()
                .flatMap(added -> added.bundle().channels().stream())
                .collect(Collectors.toCollection(TreeSet::new))) {
            ArrayNode entries = entriesOf(channel);
            Map<String, Edges> before = chain(entries, mode);
            additions.stream()
                    .filter(added -> added.bundle().channels().contains(channel))
                    .forEach(added -> enter(entries, added, mode));
            Map<String, Edges> after = chain(entries, mode);
            entries.forEach(entry -> redraw(
                    (ObjectNode) entry,
                    before.getOrDefault(nameOf(entry), Edges.NONE),
                    after.getOrDefault(nameOf(entry), Edges.NONE)));
        }
        if (mode == UpgradeMode.REPLACES) {
            additions.forEach(added ->
                    added.bundle().channels().forEach(channel -> includeReplaced(entriesOf(channel), added.name())));
        }
        if (!additions.isEmpty()) {
            describe(earlier, warnings);
        }
        return Stream.concat(Stream.of(document), channels.values().stream()).toList();
    }

    private ArrayNode entriesOf(String channel) {
        return channels.computeIfAbsent(channel, _ -> object("schema", "olm.channel", "name", channel, "package", name))
                .withArrayProperty("entries");
    }

    /** An entry that is there already gains the edges that its ClusterServiceVersion names, and loses none. */
    private void enter(ArrayNode entries, RenderedBundle added, UpgradeMode mode) {
        ObjectNode entry = JsonTrees.find(entries, "name", added.name()) instanceof ObjectNode present
                ? present
                : insert(entries, added.name());
        DocumentFields csv = DocumentFields.of(added.bundle().csv().object());
        String skipRange = csv.get("metadata").get("annotations").text("olm.skipRange");
        if (!skipRange.isEmpty() && !entry.has("skipRange")) {
            entry.put("skipRange", skipRange);
        }
        if (mode == UpgradeMode.REPLACES) {
            redraw(
                    entry,
                    Edges.NONE,
                    new Edges(csv.get("spec").text("replaces"), csv.get("spec").texts("skips")));
        }
    }

    /** Beside the next lower version, whichever way the channel is listed. */
    private ObjectNode insert(ArrayNode entries, String bundle) {
        List<String> names = entries.valueStream().map(PackageDraft::nameOf).toList();
        int lower = (int) names.stream()
                .filter(other -> byVersion.compare(other, bundle) < 0)
                .count();
        boolean newestFirst = names.size() > 1 && byVersion.compare(names.getFirst(), names.getLast()) > 0;
        return entries.insertObject(newestFirst ? names.size() - lower : lower).put("name", bundle);
    }

    /** Makes the change that the mode calls for, where the entry still has what the mode had drawn. */
    private static void redraw(ObjectNode entry, Edges before, Edges after) {
        if (text(entry, "/replaces").equals(before.replaces())) {
            entry.put("replaces", after.replaces());
        }
        Set<String> skips = new LinkedHashSet<>(JsonTrees.texts(entry.path("skips")));
        boolean changed = skips.removeIf(
                skipped -> before.skips().contains(skipped) && !after.skips().contains(skipped));
        if (skips.addAll(after.skips().stream()
                        .filter(skipped -> !before.skips().contains(skipped))
                        .toList())
                || changed) {
            entry.set("skips", JsonTrees.array(skips));
        }
    }

    /** A bundle brings those that it replaces into its channels, so that the chain has no gap. */
    private void includeReplaced(ArrayNode entries, String bundle) {
        Map<String, JsonNode> outside = new HashMap<>();
        channels.values()
                .forEach(
                        channel -> channel.path("entries").forEach(entry -> outside.putIfAbsent(nameOf(entry), entry)));
        entries.forEach(entry -> outside.remove(nameOf(entry)));
        JsonNode replaced = outside.remove(text(JsonTrees.find(entries, "name", bundle), "/replaces"));
        while (replaced != null) {
            insert(entries, nameOf(replaced)).setAll(replaced.<ObjectNode>deepCopy());
            replaced = outside.remove(text(replaced, "/replaces"));
        }
    }

    private Map<String, Edges> chain(ArrayNode entries, UpgradeMode mode) {
        List<String> ordered = mode == UpgradeMode.REPLACES
                ? List.of()
                : entries.valueStream()
                        .map(PackageDraft::nameOf)
                        .sorted(byVersion)
                        .toList();
        Map<String, Edges> edges = new HashMap<>();
        String previous = "";
        List<String> skipped = new ArrayList<>();
        for (int index = 0; index < ordered.size(); index++) {
            String bundle = ordered.get(index);
            if (mode == UpgradeMode.SEMVER_SKIPPATCH
                    && index + 1 < ordered.size()
                    && versionOf(ordered.get(index + 1)).isPatchOf(versionOf(bundle))) {
                skipped.add(bundle);
            } else {
                edges.put(bundle, new Edges(previous, List.copyOf(skipped)));
                skipped.clear();
                previous = bundle;
            }
        }
        return edges;
    }

    /** The newest bundle may make a new channel the default. Among those that were there, somebody has chosen already. */
    private void describe(Set<String> earlierChannels, Consumer<String> warnings) {
        String present = text(document, "/defaultChannel");
        Optional<String> newestBefore = versions.keySet().stream()
                .filter(bundle -> additions.stream().map(RenderedBundle::name).noneMatch(bundle::equals))
                .max(byVersion);
        List<RenderedBundle> newest = additions.reversed().stream()
                .filter(added -> newestBefore.stream().allMatch(before -> byVersion.compare(added.name(), before) > 0))
                .toList();
        String named = newest.stream()
                .map(added -> added.bundle().defaultChannel())
                .filter(channels::containsKey)
                .findFirst()
                .orElse(
                        present.isEmpty()
                                ? additions.getLast().bundle().channels().getFirst()
                                : present);
        if (present.isEmpty() || !earlierChannels.contains(named)) {
            document.put("defaultChannel", named);
        } else if (!named.equals(present)) {
            warnings.accept("the default channel of %s stays %s, though its newest bundle names %s"
                    .formatted(name, quote(present), quote(named)));
        }
        newest.stream()
                .flatMap(added -> added.icon().stream())
                .filter(icon ->
                        !document.has("icon") && !text(icon, "/base64data").isEmpty())
                .findFirst()
                .ifPresent(icon -> document.set("icon", icon));
    }

    private BundleVersion versionOf(String bundle) {
        return versions.getOrDefault(bundle, UNKNOWN);
    }

    private static String nameOf(JsonNode entry) {
        return entry.path("name").asText();
    }
}
