package io.olm4j.registry.edit;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Gives bundles a notice, which whoever has them installed sees. They stay in the graph. */
public record ReleaseDeprecation(CatalogEdit edit) {
    public void deprecate(String bundle, String message) throws IOException {
        String packageName = edit.packageOf(bundle);
        List<PlacedDocument> documents = edit.documentsOf(packageName);
        Optional<PlacedDocument> existing = documents.stream()
                .filter(document -> document.is("olm.deprecations"))
                .findFirst();
        ObjectNode notices = existing.map(document -> document.content().deepCopy())
                .orElse(object("schema", "olm.deprecations", "package", packageName));
        ObjectNode reference = object("schema", "olm.bundle", "name", bundle);
        ArrayNode entries = JsonTrees.array(notices, "entries");
        entries.valueStream()
                .filter(entry -> entry.path("reference").equals(reference))
                .map(ObjectNode.class::cast)
                .findFirst()
                .orElseGet(() -> entries.addObject().set("reference", reference))
                .put("message", message);
        if (existing.isPresent()) {
            existing.get().changeTo(notices);
        } else {
            edit.add(packageName, documents.getLast(), notices);
        }
    }
}
