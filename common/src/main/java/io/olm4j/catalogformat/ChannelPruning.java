package io.olm4j.catalogformat;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Takes releases out of a channel, so that it still has one head and every release that stays has a way there. */
public final class ChannelPruning {
    private final Map<String, JsonNode> all = new LinkedHashMap<>();
    private final Map<String, ObjectNode> kept = new LinkedHashMap<>();

    private final Tail tail;

    /** What becomes of those who run a release that is older than all that stay. */
    public enum Tail {
        /** They keep only the edges that their authors wrote. */
        CUT,
        /** The oldest release that stays skips theirs. */
        SKIPPED
    }

    private ChannelPruning(Tail tail) {
        this.tail = tail;
    }

    /**
     * The entries that stay, in their order. Whoever runs a release from the middle of the channel keeps a way forward.
     *
     * @param byVersion chooses the head where the edges no longer do
     */
    public static List<ObjectNode> keep(
            JsonNode entries, Predicate<String> stays, Comparator<String> byVersion, Tail tail) {
        ChannelPruning pruning = new ChannelPruning(tail);
        for (JsonNode entry : entries) {
            pruning.all.put(nameOf(entry), entry);
            if (stays.test(nameOf(entry))) {
                pruning.kept.put(nameOf(entry), entry.deepCopy());
            }
        }
        if (!pruning.kept.isEmpty() && pruning.kept.size() < pruning.all.size()) {
            pruning.kept.values().forEach(pruning::bridge);
            pruning.joinHeads(byVersion);
        }
        return List.copyOf(pruning.kept.values());
    }

    /** An entry inherits the edges of those that it replaced and that go. At the channel's tail, its edge may dangle. */
    private void bridge(ObjectNode entry) {
        Set<String> passed = new LinkedHashSet<>();
        String next = replaced(entry);
        while (all.containsKey(next) && !kept.containsKey(next) && passed.add(next)) {
            next = replaced(requireNonNull(all.get(next)));
        }
        boolean bridged = !passed.isEmpty() && kept.containsKey(next);
        if (bridged) {
            entry.put("replaces", next);
        }
        boolean inherits = bridged || tail == Tail.SKIPPED;
        if (inherits && !next.isEmpty()) {
            skip(entry, next);
        }
        for (String gone : passed) {
            if (inherits) {
                skip(entry, gone);
            }
            skipped(requireNonNull(all.get(gone))).stream()
                    .filter(name -> inherits || kept.containsKey(name))
                    .forEach(name -> skip(entry, name));
        }
    }

    /** Releases that only a removed head skipped have lost their way, and get one to the new head. */
    private void joinHeads(Comparator<String> byVersion) {
        Set<String> skipped = new HashSet<>();
        kept.values().forEach(entry -> skipped.addAll(skipped(entry)));
        Set<String> replaced =
                kept.values().stream().map(ChannelPruning::replaced).collect(Collectors.toSet());
        Optional<String> head = kept.keySet().stream()
                .filter(name -> !skipped.contains(name) && !replaced.contains(name))
                .max(byVersion);
        Set<String> chain = new HashSet<>();
        String next = head.orElse("");
        while (kept.containsKey(next) && !skipped.contains(next) && chain.add(next)) {
            next = replaced(requireNonNull(kept.get(next)));
        }
        head.map(kept::get)
                .ifPresent(top -> kept.keySet().stream()
                        .filter(name -> !chain.contains(name) && !skipped.contains(name))
                        .forEach(name -> skip(top, name)));
    }

    private static void skip(ObjectNode entry, String name) {
        if (!name.equals(nameOf(entry))
                && !name.equals(replaced(entry))
                && !skipped(entry).contains(name)) {
            JsonTrees.array(entry, "skips").add(name);
        }
    }

    private static String nameOf(JsonNode entry) {
        return JsonTrees.text(entry, "/name");
    }

    private static String replaced(JsonNode entry) {
        return JsonTrees.text(entry, "/replaces");
    }

    private static List<String> skipped(JsonNode entry) {
        return JsonTrees.texts(entry.path("skips"));
    }
}
