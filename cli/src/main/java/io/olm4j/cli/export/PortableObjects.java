package io.olm4j.cli.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.release.InstalledCsv;
import io.olm4j.version.Version;
import java.util.List;
import java.util.regex.Pattern;

/** Strips objects of what their cluster gave them, so that another cluster takes them. */
final class PortableObjects {
    private static final Pattern CLUSTERS_OWN = Pattern.compile(
            "kubectl\\.kubernetes\\.io/.*|kubernetes\\.io/metadata\\.name|olm\\.managed"
                    + "|olm\\.operatorgroup\\.uid/.*|operators\\.coreos\\.com/.*|olm4j\\.io/(deployed-generation|package-.*)|meta\\.helm\\.sh/.*");

    private PortableObjects() {}

    static ObjectNode of(ObjectNode object) {
        ObjectNode copy = object.deepCopy().without("status");
        ObjectNode metadata = JsonTrees.metadata(copy).retain("name", "namespace", "labels", "annotations");
        for (ObjectNode map : List.of(JsonTrees.labels(copy), JsonTrees.annotations(copy))) {
            map.properties()
                    .removeIf(entry -> CLUSTERS_OWN.matcher(entry.getKey()).matches());
        }
        if (JsonTrees.kind(copy).equals(Kind.NAMESPACE.name())) {
            copy.remove("spec");
        }
        if (!copy.at("/spec/staticProvidedAPIs").asBoolean()) {
            JsonTrees.annotations(copy).remove("olm.providedAPIs");
        }
        metadata.removeIf(value -> value.isObject() && value.isEmpty());
        return copy;
    }

    /** A paused Subscription would install nothing, and its pin holds it just as well. */
    static ObjectNode pinned(ObjectNode subscription, InstalledCsv running) {
        ObjectNode copy = subscription.deepCopy();
        JsonTrees.annotations(copy)
                .remove(List.of(Annotations.PAUSED, Annotations.RETRY, Annotations.DOWNGRADE))
                .put(
                        Annotations.VERSION,
                        Version.parseLenient(running.version())
                                .map(Version::toString)
                                .orElse(running.version()));
        // Rebuilds of one version differ only in their names.
        copy.withObjectProperty("spec").put("startingCSV", running.name());
        return of(copy);
    }
}
