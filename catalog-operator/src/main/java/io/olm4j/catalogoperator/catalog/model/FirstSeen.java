package io.olm4j.catalogoperator.catalog.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.naming.Hashes;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * When a catalog first offered each of its releases. A release is a name and an image, so a new image is a new release.
 *
 * @param releasesBySecond for each second since 1970, short hashes with spaces between them
 */
public record FirstSeen(Map<String, String> releasesBySecond) {
    private static final int HASH_LENGTH = 12;

    /** Keeps the releases that the content still has, and adds those that are new. */
    public FirstSeen after(CatalogContent content, Instant now) {
        Map<String, String> seconds = new HashMap<>();
        releasesBySecond.forEach((second, hashes) -> {
            if (second.matches("\\d{1,12}")) {
                Stream.of(hashes.split(" ")).forEach(hash -> seconds.put(hash, second));
            }
        });
        String present = Long.toString(now.getEpochSecond());
        return new FirstSeen(content.packages().values().stream()
                .flatMap(offered -> offered.channels().values().stream())
                .flatMap(channel -> channel.entries().stream())
                .map(FirstSeen::hashOf)
                .distinct()
                .sorted()
                .collect(Collectors.groupingBy(hash -> seconds.getOrDefault(hash, present), Collectors.joining(" "))));
    }

    public Optional<Instant> of(CatalogEntry entry) {
        String hash = hashOf(entry);
        return releasesBySecond.entrySet().stream()
                .filter(second -> second.getValue().contains(hash))
                .map(second -> Instant.ofEpochSecond(Long.parseLong(second.getKey())))
                .findFirst();
    }

    private static String hashOf(CatalogEntry entry) {
        return Hashes.sha256(String.join("\n", entry.packageName(), entry.name(), entry.bundlePath())
                        .getBytes(UTF_8))
                .substring(0, HASH_LENGTH);
    }
}
