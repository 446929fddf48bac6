package io.olm4j.packageserver.manifest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of a PackageManifest that comes from the catalog's content, and so outlives edits to the CatalogSource.
 *
 * @param status the package's members of {@code status}, encoded
 */
public record PackageContent(String name, Map<String, String> labels, ReplyFragment status, Icon icon, String version) {

    /** Encodes a package that has at least one channel. The first stands in for a default that is not among them. */
    public static PackageContent of(
            String name, String defaultChannel, @Nullable String deprecation, List<Channel> channels) {
        List<Channel> sorted =
                channels.stream().sorted(Comparator.comparing(Channel::name)).toList();
        Channel main = sorted.stream()
                .filter(channel -> channel.name().equals(defaultChannel))
                .findFirst()
                .orElse(sorted.getFirst());

        ObjectNode json = JsonEncoder.object();
        json.set("provider", main.head().provider());
        json.put("packageName", name);
        Channel.putDeprecation(json, deprecation);
        ArrayNode array = json.putArray("channels");
        sorted.forEach(channel -> array.add(channel.toJson()));
        json.put("defaultChannel", defaultChannel.isEmpty() ? "" : main.name());

        ReplyFragment status = JsonEncoder.members(json);
        Icon icon = main.head().icon().orElse(Icon.PLACEHOLDER);
        Map<String, String> labels = labels(main.head());
        Fingerprint version = new Fingerprint().add(status.bytes()).add(icon.version());
        labels.keySet().stream().sorted().forEach(key -> version.add(key).add(labels.getOrDefault(key, "")));
        return new PackageContent(name, labels, status, icon, version.finish());
    }

    private static Map<String, String> labels(HeadCsv head) {
        Map<String, String> labels = new HashMap<>();
        labels.put("provider", head.provider().path("name").asText());
        labels.put("provider-url", head.provider().path("url").asText());
        labels.putAll(head.labels());
        return Map.copyOf(labels);
    }
}
