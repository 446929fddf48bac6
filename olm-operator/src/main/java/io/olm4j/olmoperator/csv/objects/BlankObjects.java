package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Owners;

/** New objects that hold only their identity and the marks of their owner. */
final class BlankObjects {
    private BlankObjects() {}

    /** In the owner's namespace, where Kubernetes removes it with the owner. */
    static ObjectNode owned(Csv csv, Kind kind, String name) {
        ObjectNode object = kind.blank(new Key(csv.namespace(), name));
        object.withArray("/metadata/ownerReferences").add(csv.asOwner());
        labels(object).put(Labels.MANAGED, "true");
        return object;
    }

    /** Anywhere, with owner labels. */
    static ObjectNode labelled(Csv csv, Kind kind, Key key) {
        ObjectNode object = kind.blank(key);
        labels(object).put(Labels.MANAGED, "true").setAll(JsonTrees.object(csv.ownerLabels()));
        return Owners.fitLabel(object);
    }

    static ObjectNode labels(ObjectNode object) {
        return object.withObject("/metadata/labels");
    }

    static String hash(JsonNode value) {
        return Hashes.base62(JsonTrees.sorted(value).toString());
    }
}
