package io.olm4j.bundle;

import static io.olm4j.bundle.BundleFinding.Effect.NOT_INSTALLABLE;
import static io.olm4j.bundle.BundleFinding.Effect.NOT_RENDERABLE;
import static io.olm4j.bundle.BundleFinding.Effect.UNUSABLE;
import static io.olm4j.bundle.BundleFinding.Effect.WARNING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.BundleFinding.Effect;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads as much of a bundle as it can, and notes everything that is wrong on the way. */
public final class BundleReader {
    /** Each document has its own limits. These bound their sum, which aliases can inflate beyond the files' size. */
    private static final int MAX_VALUES = 750_000;

    private static final Pattern DATA_FILE = Pattern.compile("(?is).*\\.(ya?ml|json)");

    private final String source;
    private final List<BundleFinding> findings = new ArrayList<>();
    private final List<Manifest> manifests = new ArrayList<>();
    private final BundleMetadata metadata = new BundleMetadata(findings::add);
    private boolean hasCsv;
    private long values;
    private long characters;

    /**
     * Reads the files.
     *
     * @throws BundleException only if they are too large to go on
     */
    public BundleReader(BundleFiles files) throws BundleException {
        source = files.source();
        for (String path : files.files().keySet()) {
            byte[] content = files.files().getOrDefault(path, new byte[0]);
            try {
                Documents.forEach(new ByteArrayInputStream(content), path, this::accept);
            } catch (DocumentException e) {
                boolean isMetadata = path.startsWith(BundleFiles.METADATA);
                unreadable(path, isMetadata && BundleMetadata.isSuggestedBy(content), String.valueOf(e.getMessage()));
            }
            if (tooLarge()) {
                throw new BundleException(source + ": " + path + " takes the bundle past the limit of " + MAX_VALUES
                        + " values or " + (BundleFiles.MAX_BYTES >> 20) + " MiB of text");
            }
        }
        metadata.finish();
        if (!hasCsv) {
            findings.add(new BundleFinding(UNUSABLE, BundleFiles.MANIFESTS + ": no readable ClusterServiceVersion"));
        }
    }

    public List<BundleFinding> findings() {
        return List.copyOf(findings);
    }

    /** What could be read, provided that includes a CSV. */
    public Optional<Bundle> bundle() {
        return hasCsv
                ? Optional.of(
                        new Bundle(metadata.annotations(), manifests, metadata.dependencies(), metadata.properties()))
                : Optional.empty();
    }

    /** The bundle, unless it is unusable or has a finding with the given effect. */
    public Bundle requireFreeOf(Effect effect) throws BundleException {
        boolean unusable = findings.stream().anyMatch(finding -> finding.effect() == UNUSABLE);
        // Where the CSV or the annotations are missing, another finding usually says why.
        List<String> faults = findings.stream()
                .filter(finding -> finding.effect() == effect || (unusable && finding.effect() != WARNING))
                .map(BundleFinding::message)
                .toList();
        if (!faults.isEmpty()) {
            String more = faults.size() > 2 ? "; and " + (faults.size() - 2) + " more" : "";
            throw new BundleException(source + ": " + String.join("; ", faults.subList(0, Math.min(2, faults.size())))
                    + more);
        }
        return bundle().orElseThrow();
    }

    private void accept(Document document) {
        String path = document.source();
        String place = path + ":" + document.line();
        count(document.content());
        if (tooLarge()) {
            throw new DocumentException(path, document.line(), "too large");
        }
        if (!(document.content() instanceof ObjectNode object)) {
            unreadable(path, false, place + ": the document is not a map");
        } else if (path.startsWith(BundleFiles.METADATA)) {
            metadata.accept(path, object);
        } else {
            add(new Manifest(path.substring(BundleFiles.MANIFESTS.length()), object), place);
        }
    }

    private void add(Manifest manifest, String place) {
        boolean isCsv = manifest.kind().equals(BundleKinds.CSV);
        if (manifest.kind().isEmpty()) {
            unreadable(manifest.path(), false, place + ": the object has no \"kind\" (keys are case-sensitive)");
        } else if (isCsv && hasCsv) {
            findings.add(new BundleFinding(NOT_INSTALLABLE, place + ": a second ClusterServiceVersion"));
        } else {
            hasCsv |= isCsv;
            manifests.add(manifest);
        }
    }

    /** A stray README does no harm, but a file that was meant to be read does. */
    private void unreadable(String path, boolean looksLikeData, String message) {
        Effect harm = path.startsWith(BundleFiles.METADATA) ? NOT_RENDERABLE : NOT_INSTALLABLE;
        findings.add(new BundleFinding(looksLikeData || DATA_FILE.matcher(path).matches() ? harm : WARNING, message));
    }

    private void count(JsonNode node) {
        values++;
        characters += node.isTextual() ? node.textValue().length() : 0;
        node.forEachEntry((key, value) -> characters += key.length());
        node.forEach(this::count);
    }

    private boolean tooLarge() {
        return values > MAX_VALUES || characters > BundleFiles.MAX_BYTES;
    }
}
