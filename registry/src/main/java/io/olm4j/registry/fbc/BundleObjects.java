package io.olm4j.registry.fbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.google.protobuf.UnsafeByteOperations;
import io.olm4j.document.CanonicalJson;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Stores the manifests of one bundle's {@code olm.bundle.object} properties, and finds the CSV among them. */
final class BundleObjects {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    private final ManifestStore store;
    private final List<List<StoredBytes>> objects = new ArrayList<>();
    private List<StoredBytes> csv = List.of();

    BundleObjects(ManifestStore store) {
        this.store = store;
    }

    void add(DocumentFields value) {
        byte[] json = asJson(value.object().get("data"));
        List<StoredBytes> stored = List.of(store.add(json));
        objects.add(stored);
        if (csv.isEmpty() && isCsv(json)) {
            csv = stored;
        }
    }

    StoredManifests manifests() {
        return new StoredManifests(csv, List.copyOf(objects));
    }

    /** JSON, which is nearly all there is, passes through unparsed. */
    private static byte[] asJson(DocumentFields data) {
        byte[] manifest = data.bytes();
        if (startsWithBrace(manifest)) {
            if (!UnsafeByteOperations.unsafeWrap(manifest).isValidUtf8()) {
                data.report("holds a manifest that is not UTF-8");
            }
            return manifest;
        }
        try {
            List<Document> documents = Documents.read(manifest, "manifest");
            return (documents.isEmpty()
                            ? "null"
                            : CanonicalJson.ofManifest(documents.getFirst().content()))
                    .getBytes(UTF_8);
        } catch (DocumentException e) {
            data.report("holds a manifest that cannot be read at its line " + e.line() + ": " + e.problem());
            return new byte[0];
        }
    }

    private static boolean startsWithBrace(byte[] text) {
        int at = 0;
        while (at < text.length && Character.isWhitespace(text[at])) {
            at++;
        }
        return at < text.length && text[at] == '{';
    }

    /** Reads other kinds only as far as their {@code kind}, and a CSV to its end, since clients will parse that. */
    private static boolean isCsv(byte[] json) {
        try (JsonParser parser = JSON.createParser(json)) {
            parser.nextToken();
            boolean found = false;
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                if (name.equals("kind") && !"ClusterServiceVersion".equals(parser.getText())) {
                    return false;
                }
                found |= name.equals("kind");
                parser.skipChildren();
            }
            return found;
        } catch (IOException notJson) {
            return false;
        }
    }
}
