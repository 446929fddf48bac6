package io.olm4j.cli.upgrade;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import io.olm4j.api.Kind;
import io.olm4j.document.YamlOutput;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Two releases' manifests as a unified diff, object by object. */
final class ManifestDiff {
    private static final int CONTEXT_LINES = 3;

    private ManifestDiff() {}

    static List<String> of(List<ObjectNode> before, List<ObjectNode> after) {
        Map<String, List<String>> old = texts(before);
        Map<String, List<String>> next = texts(after);
        SortedSet<String> names = new TreeSet<>(old.keySet());
        names.addAll(next.keySet());
        List<String> lines = new ArrayList<>();
        for (String name : names) {
            List<String> from = old.getOrDefault(name, List.of());
            lines.addAll(UnifiedDiffUtils.generateUnifiedDiff(
                    old.containsKey(name) ? "installed/" + name : null,
                    next.containsKey(name) ? "next/" + name : null,
                    from,
                    DiffUtils.diff(from, next.getOrDefault(name, List.of()), new MyersDiffWithLinearSpace<>()),
                    CONTEXT_LINES));
        }
        return lines;
    }

    /** A ClusterServiceVersion has another name in each release, and is still the same object. */
    private static Map<String, List<String>> texts(List<ObjectNode> manifests) {
        Map<String, List<String>> texts = new HashMap<>();
        for (ObjectNode manifest : manifests) {
            String kind = JsonTrees.kind(manifest);
            texts.computeIfAbsent(
                            kind.equals(Kind.CSV.name()) ? kind : kind + "/" + JsonTrees.name(manifest),
                            _ -> new ArrayList<>())
                    .addAll(YamlOutput.of(manifest).lines().skip(1).toList());
        }
        return texts;
    }
}
