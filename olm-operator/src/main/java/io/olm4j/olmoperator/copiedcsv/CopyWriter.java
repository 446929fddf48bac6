package io.olm4j.olmoperator.copiedcsv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.copiedcsv.model.CopiedCsv;
import io.olm4j.olmoperator.copiedcsv.model.CopyContent;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Writes one copy. Copies are cached without their content, so this remembers which content it left at which resource
 * version, and reads a copy only when somebody else has touched it or after a restart.
 */
final class CopyWriter {
    private record Versioned(long version, CopyContent content) {}

    private final ControllerRuntime cluster;
    private final ResourceClient api;
    private final Map<Key, Versioned> wanted = new ConcurrentHashMap<>();
    private final Map<Key, Versioned> shown = new ConcurrentHashMap<>();

    CopyWriter(ControllerRuntime cluster, Cache<Csv> originals, Cache<CopiedCsv> copies) {
        this.cluster = cluster;
        this.api = cluster.api().metadataOnly();
        forgetDeleted(originals, wanted);
        forgetDeleted(copies, shown);
    }

    void create(Csv original, Key key) {
        CopyContent content = contentFor(original);
        long version = JsonTrees.resourceVersion(api.create(Kind.CSV, content.body(key)));
        shown.put(key, new Versioned(writeStatus(key, version, content), content));
    }

    void update(Csv original, CopiedCsv copy) {
        Key key = copy.key();
        Versioned actual = contentOf(copy).orElse(null);
        if (actual == null) {
            return;
        }
        CopyContent content = contentFor(original);
        long version = actual.version();
        if (!content.hasBodyOf(actual.content())) {
            ObjectNode body = content.body(key);
            body.withObjectProperty("metadata").put("resourceVersion", Long.toString(version));
            version = JsonTrees.resourceVersion(api.update(Kind.CSV, body));
        }
        if (!content.hasStatusOf(actual.content())) {
            version = writeStatus(key, version, content);
        }
        shown.put(key, new Versioned(version, content));
    }

    void delete(CopiedCsv copy) {
        api.delete(Kind.CSV, copy.key(), copy.uid().toString());
    }

    private long writeStatus(Key key, long version, CopyContent content) {
        return JsonTrees.resourceVersion(api.replaceStatus(Kind.CSV, key, Long.toString(version), content.status()));
    }

    private CopyContent contentFor(Csv original) {
        long version = Long.parseLong(original.resourceVersion());
        return wanted.compute(
                        original.key(),
                        (_, last) -> last != null && last.version() == version
                                ? last
                                : new Versioned(
                                        version, CopyContent.wantedFor(original, cluster.tree(original.status()))))
                .content();
    }

    /** Empty if the copy has gone, or if its name has passed to another object. */
    private Optional<Versioned> contentOf(CopiedCsv copy) {
        return Optional.ofNullable(shown.get(copy.key()))
                .filter(known -> known.version() == copy.version())
                .or(() -> cluster.api()
                        .get(Kind.CSV, copy.key())
                        .filter(tree -> CopiedCsv.of(tree).uid().equals(copy.uid()))
                        .map(tree -> new Versioned(JsonTrees.resourceVersion(tree), CopyContent.shownBy(tree))));
    }

    private static <T> void forgetDeleted(Cache<T> cache, Map<Key, Versioned> memory) {
        cache.onChange((key, _, after) -> {
            if (after == null) {
                memory.remove(key);
            }
        });
    }
}
