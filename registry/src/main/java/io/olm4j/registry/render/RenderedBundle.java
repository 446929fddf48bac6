package io.olm4j.registry.render;

import static io.olm4j.document.Printable.quote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleException;
import io.olm4j.json.JsonTrees;
import io.olm4j.registry.fbc.CatalogPackage;
import io.olm4j.registry.fbc.DocumentFields;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A bundle and its {@code olm.bundle} document.
 *
 * @param source the image or folder, for messages
 */
public record RenderedBundle(String source, Bundle bundle, ObjectNode document) {
    /** It fails if one is there twice, or has no channel to go to. */
    public static Collection<List<RenderedBundle>> byPackage(List<RenderedBundle> bundles) throws BundleException {
        Map<String, List<RenderedBundle>> packages = new TreeMap<>();
        Map<List<String>, String> sources = new HashMap<>();
        for (RenderedBundle each : bundles) {
            String earlier = sources.putIfAbsent(List.of(each.bundle.packageName(), each.name()), each.source);
            if (earlier != null) {
                throw new BundleException(
                        each.source + ": the bundle " + quote(each.name()) + " is also in " + earlier);
            }
            if (each.bundle.channels().isEmpty()) {
                throw new BundleException(each.source + ": the annotation " + Bundle.CHANNELS + " names no channel");
            }
            if (!CatalogPackage.isName(each.bundle.packageName())) {
                throw new BundleException(
                        each.source + ": " + quote(each.bundle.packageName()) + " is no package name");
            }
            packages.computeIfAbsent(each.bundle.packageName(), _ -> new ArrayList<>())
                    .add(each);
        }
        return packages.values();
    }

    public String name() {
        return bundle.csv().name();
    }

    /** Empty if it has none that can be read. A broken icon is no reason to refuse an operator. */
    public Optional<ObjectNode> icon() {
        DocumentFields icon = DocumentFields.of(DocumentFields.of(bundle.csv().object())
                .get("spec")
                .get("icon")
                .node()
                .path(0));
        try {
            byte[] data = Base64.getDecoder().decode(icon.text("base64data").replaceAll("\\s", ""));
            return Optional.of(JsonTrees.object(
                            "base64data",
                            Base64.getEncoder().encodeToString(data),
                            "mediatype",
                            icon.text("mediatype")))
                    .filter(_ -> !icon.isAbsent());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
