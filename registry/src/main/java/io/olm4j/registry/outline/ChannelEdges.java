package io.olm4j.registry.outline;

import io.olm4j.version.Version;
import io.olm4j.version.VersionRange;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the entries that an entry's {@code skipRange} covers. A channel may have millions of such edges. */
final class ChannelEdges {
    private final List<String> names;
    private final List<Optional<Version>> versions;

    ChannelEdges(CatalogOutline catalog, String packageName, List<String> names) {
        this.names = names;
        this.versions =
                names.stream().map(name -> catalog.version(packageName, name)).toList();
    }

    /** The positions of those that it covers. Throws an {@link IllegalArgumentException} if it is no range. */
    int[] covered(String skipRange) {
        if (skipRange.isEmpty()) {
            return new int[0];
        }
        VersionRange range = VersionRange.parse(skipRange);
        return IntStream.range(0, names.size())
                .filter(index -> versions.get(index).isPresent()
                        && range.contains(versions.get(index).get()))
                .toArray();
    }
}
