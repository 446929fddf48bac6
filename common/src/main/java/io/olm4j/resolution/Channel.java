package io.olm4j.resolution;

import io.olm4j.catalog.CatalogEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A channel in the order of its upgrade graph. Version numbers play no part.
 *
 * @param entries every entry, skipped ones too
 * @param ordered from the head along {@code replaces}, without the entries that another skips
 * @param fault why there is no such order, in which case {@code ordered} is empty
 */
record Channel(
        String name,
        List<Bundle.Offered> entries,
        List<Bundle.Offered> ordered,
        @Nullable String fault) {

    static Channel of(String name, List<Bundle.Offered> entries) {
        Map<String, Bundle.Offered> byName = new HashMap<>();
        Set<String> replaced = new HashSet<>();
        Set<String> skipped = new HashSet<>();
        for (Bundle.Offered bundle : entries) {
            CatalogEntry entry = bundle.entry();
            byName.put(entry.name(), bundle);
            replaced.add(entry.replaces());
            skipped.addAll(entry.skips());
        }
        List<String> heads = entries.stream()
                .map(Bundle::name)
                .filter(entry -> !replaced.contains(entry) && !skipped.contains(entry))
                .distinct()
                .sorted()
                .toList();
        if (heads.size() != 1 && !entries.isEmpty()) {
            String fault = heads.isEmpty() ? "has no head" : "has several heads: " + Wording.list(heads, "and");
            return new Channel(name, entries, List.of(), fault);
        }
        List<Bundle.Offered> ordered = new ArrayList<>();
        Set<String> visited = new HashSet<>();
        Bundle.Offered next = heads.isEmpty() ? null : byName.get(heads.getFirst());
        for (; next != null; next = byName.get(next.entry().replaces())) {
            if (!visited.add(next.name())) {
                return new Channel(name, entries, List.of(), "has a cycle through " + next.name());
            }
            if (!skipped.contains(next.name())) {
                ordered.add(next);
            }
        }
        return new Channel(name, entries, List.copyOf(ordered), null);
    }
}
