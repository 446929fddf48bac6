package io.olm4j.registry.template;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A catalog in which each bundle is only its image. */
final class BasicTemplate {
    private BasicTemplate() {}

    static List<ObjectNode> render(Template template) throws IOException, InterruptedException {
        List<ObjectNode> documents = template.entries();
        List<String> images = new ArrayList<>();
        for (ObjectNode document : documents) {
            if (isBundle(document)) {
                if (text(document, "/image").isEmpty()
                        || Stream.of("package", "properties", "relatedImages").anyMatch(document::has)) {
                    throw template.fault("entries[" + documents.indexOf(document)
                            + "] is a bundle, so it must have an image, and no package, properties or relatedImages");
                }
                images.add(text(document, "/image"));
            }
        }
        documents.removeIf(BasicTemplate::isBundle);
        template.bundles().render(images).forEach(bundle -> documents.add(bundle.document()));
        return documents;
    }

    private static boolean isBundle(JsonNode document) {
        return text(document, "/schema").equals("olm.bundle");
    }
}
