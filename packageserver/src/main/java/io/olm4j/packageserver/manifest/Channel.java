package io.olm4j.packageserver.manifest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.version.Version;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel whose head has a readable CSV. A deprecation is its message. */
public record Channel(String name, HeadCsv head, @Nullable String deprecation, List<Entry> entries) {

    /** A bundle in a channel. */
    public record Entry(
            String name, String version, @Nullable String deprecation) {}

    private record Ranked(Version version, Entry entry) {
        static Ranked of(Entry entry) {
            try {
                return new Ranked(Version.parse(entry.version()), entry);
            } catch (IllegalArgumentException _) {
                return new Ranked(Version.of(0, 0, 0), entry);
            }
        }
    }

    ObjectNode toJson() {
        ObjectNode json = JsonEncoder.object().put("name", name).put("currentCSV", head.name());
        json.set("currentCSVDesc", head.description());
        putDeprecation(json, deprecation);
        if (entries.isEmpty()) {
            return json.putNull("entries");
        }
        ArrayNode array = json.putArray("entries");
        for (Entry entry : highestFirst()) {
            ObjectNode element = array.addObject().put("name", entry.name());
            if (!entry.version().isEmpty()) {
                element.put("version", entry.version());
            }
            putDeprecation(element, entry.deprecation());
        }
        return json;
    }

    static void putDeprecation(ObjectNode json, @Nullable String message) {
        if (message != null) {
            json.putObject("deprecation").put("message", message);
        }
    }

    /** Rebuilds of one version differ only in build metadata, and the latest comes first. */
    private List<Entry> highestFirst() {
        return entries.stream()
                .map(Ranked::of)
                .sorted(Comparator.comparing(Ranked::version)
                        .thenComparing(ranked -> !ranked.version().build().isEmpty())
                        .thenComparing(
                                ranked -> List.of(ranked.version().build().split("\\.", -1)),
                                Version::compareIdentifiers)
                        .reversed()
                        .thenComparing(ranked -> ranked.entry().name()))
                .map(Ranked::entry)
                .toList();
    }
}
