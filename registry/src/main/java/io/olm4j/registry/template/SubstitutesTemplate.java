package io.olm4j.registry.template;

import static io.olm4j.json.JsonTrees.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.render.BundleVersion;
import io.olm4j.registry.render.RenderedBundle;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A whole catalog, and rebuilds of some of its bundles that are to take their places in the graph. */
final class SubstitutesTemplate {
    private SubstitutesTemplate() {}

    static List<ObjectNode> render(Template template) throws IOException, InterruptedException {
        List<ObjectNode> documents = template.entries();
        List<DocumentFields> substitutions = template.fields().objects("substitutions");
        List<String> images = substitutions.stream()
                .map(each -> Template.required(each.get("name")))
                .toList();
        List<String> bases = substitutions.stream()
                .map(each -> Template.required(each.get("base")))
                .toList();
        if (Set.copyOf(images).size() < images.size() || Set.copyOf(bases).size() < bases.size()) {
            throw template.fault("substitutions has a name or a base twice");
        }
        List<RenderedBundle> rebuilds = template.bundles().render(images);
        for (int index = 0; index < rebuilds.size(); index++) {
            substitute(documents, substitutions.get(index).get("base"), rebuilds.get(index));
        }
        documents.replaceAll(
                document -> text(document, "/schema").equals("olm.channel") ? template.standard(document) : document);
        byte[] catalog = documents.stream()
                .map(JsonNode::toString)
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        for (CatalogFault fault :
                CatalogLoader.load(CatalogFiles.of("", catalog)).faults()) {
            throw template.fault("its catalog would be invalid: package " + Printable.quote(fault.packageName()) + ": "
                    + fault.rule());
        }
        return documents;
    }

    private static void substitute(List<ObjectNode> documents, DocumentFields base, RenderedBundle rebuild) {
        String packageName = rebuild.bundle().packageName();
        List<ObjectNode> ofPackage = documents.stream()
                .filter(document -> text(document, "/package").equals(packageName))
                .toList();
        Optional<BundleVersion> old = ofPackage.stream()
                .filter(document -> text(document, "/schema").equals("olm.bundle")
                        && text(document, "/name").equals(base.text()))
                .findFirst()
                .flatMap(BundleVersion::of);
        if (old.isEmpty()) {
            base.report(Printable.quote(base.text()) + " is no bundle of the package " + packageName
                    + " among the entries");
        } else if (BundleVersion.of(rebuild.document())
                .filter(next -> next.compareTo(old.get()) > 0)
                .isEmpty()) {
            base.report("must have a lower version or release than " + rebuild.source());
        }
        ofPackage.stream()
                .filter(document -> text(document, "/schema").equals("olm.channel"))
                .forEach(channel -> redirect(channel.withArrayProperty("entries"), base.text(), rebuild.name()));
        documents.add(rebuild.document());
    }

    /** The rebuild takes over every edge of its base, in both directions, and skips it. */
    private static void redirect(ArrayNode entries, String base, String rebuild) {
        for (ObjectNode entry :
                entries.valueStream().map(ObjectNode.class::cast).toList()) {
            ArrayNode skips = JsonTrees.array(entry, "skips");
            if (text(entry, "/name").equals(base)) {
                skips.add(base);
                entries.add(entry.deepCopy().put("name", rebuild));
                entry.retain("name");
            } else if (text(entry, "/replaces").equals(base)) {
                entry.put("replaces", rebuild);
                skips.add(base);
            } else if (JsonTrees.texts(skips).contains(base)) {
                skips.removeIf(name -> name.asText().equals(base)).add(rebuild);
            }
        }
    }
}
