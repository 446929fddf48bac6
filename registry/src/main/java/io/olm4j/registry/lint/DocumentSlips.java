package io.olm4j.registry.lint;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.resolution.Wording;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the slips in one document that break no rule, and so would go unnoticed. */
final class DocumentSlips {
    private static final Map<String, List<String>> FIELDS = Map.of(
            "olm.package", List.of("schema", "name", "defaultChannel", "icon", "description", "properties"),
            "olm.channel", List.of("schema", "package", "name", "entries", "properties"),
            "olm.bundle", List.of("schema", "package", "name", "image", "properties", "relatedImages"),
            "olm.deprecations", List.of("schema", "package", "entries"));
    private static final List<String> PROPERTY_TYPES = List.of(
            "olm.package",
            "olm.package.required",
            "olm.gvk",
            "olm.gvk.required",
            "olm.label",
            "olm.label.required",
            "olm.constraint",
            "olm.bundle.object",
            "olm.csv.metadata",
            "olm.maxOpenShiftVersion",
            "olm.deprecated");
    private static final Map<String, List<String>> VALUE_FIELDS = Map.of(
            "olm.package",
            List.of("packageName", "version", "release"),
            "olm.package.required",
            List.of("packageName", "versionRange"),
            "olm.gvk",
            List.of("group", "version", "kind"),
            "olm.gvk.required",
            List.of("group", "version", "kind"));

    private final BiConsumer<List<?>, String> slips;

    private DocumentSlips(BiConsumer<List<?>, String> slips) {
        this.slips = slips;
    }

    /** Each is told with the keys and positions that lead to it. */
    static void find(JsonNode content, BiConsumer<List<?>, String> slips) {
        DocumentSlips finder = new DocumentSlips(slips);
        DocumentFields document = DocumentFields.of(content);
        String schema = document.text("schema");
        finder.checkName(List.of("schema"), "the schema", schema, FIELDS.keySet());
        if (!FIELDS.containsKey(schema)) {
            return;
        }
        finder.checkKeys(List.of(), document, FIELDS.get(schema));
        finder.checkKeys(List.of("icon"), document.get("icon"), List.of("base64data", "mediatype"));
        finder.checkItems(
                document,
                "entries",
                schema.equals("olm.channel")
                        ? List.of("name", "replaces", "skips", "skipRange")
                        : List.of("reference", "message"));
        finder.checkItems(document, "relatedImages", List.of("name", "image"));
        finder.checkItems(document, "properties", List.of("type", "value"));
        List<DocumentFields> properties = document.get("properties").items();
        IntStream.range(0, properties.size()).forEach(index -> finder.checkProperty(index, properties.get(index)));
    }

    private void checkProperty(int index, DocumentFields property) {
        String type = property.text("type");
        List<?> path = List.of("properties", index, "value");
        checkName(List.of("properties", index, "type"), "the property type", type, PROPERTY_TYPES);
        checkKeys(path, property.get("value"), VALUE_FIELDS.getOrDefault(type, List.of()));
        JsonNode value = property.get("value").node();
        // In a known property's own fields, a number is an error already.
        Stream.concat(
                        Stream.of(Map.entry(type, value)),
                        VALUE_FIELDS.containsKey(type) ? Stream.empty() : value.propertyStream())
                .filter(field -> field.getValue().isNumber()
                        && field.getKey().toLowerCase(Locale.ROOT).contains("version"))
                .forEach(field -> slips.accept(
                        path,
                        "%s is read as the number %s, which has lost any zeros at its end; put it in quotes"
                                .formatted(field.getKey(), field.getValue())));
    }

    private void checkItems(DocumentFields document, String list, List<String> known) {
        List<DocumentFields> items = document.get(list).items();
        IntStream.range(0, items.size()).forEach(index -> checkKeys(List.of(list, index), items.get(index), known));
    }

    private void checkKeys(List<?> path, DocumentFields map, List<String> known) {
        map.node()
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> known.stream().noneMatch(key::equalsIgnoreCase))
                .forEach(key ->
                        checkName(Stream.concat(path.stream(), Stream.of(key)).toList(), "the field", key, known));
    }

    /** Names of one's own are allowed, so only one that is nearly ours counts. */
    private void checkName(List<?> path, String what, String name, Collection<String> known) {
        if (known.contains(name) || name.length() > 40) {
            return;
        }
        String bare = bare(name);
        known.stream()
                .sorted()
                .filter(candidate -> Wording.editDistance(bare, bare(candidate))
                        <= (candidate.replace("olm.", "").length() > 4 ? 2 : 1))
                .findFirst()
                .ifPresent(meant -> slips.accept(
                        path,
                        "%s %s is unknown, and has no effect; did you mean %s?"
                                .formatted(what, Printable.quote(name), meant)));
    }

    private static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
    }
}
