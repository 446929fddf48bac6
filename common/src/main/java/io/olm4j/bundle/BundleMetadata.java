package io.olm4j.bundle;

import static io.olm4j.bundle.BundleFinding.Effect.NOT_RENDERABLE;
import static io.olm4j.bundle.BundleFinding.Effect.UNUSABLE;
import static io.olm4j.bundle.BundleFinding.Effect.WARNING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Gathers the documents of {@code metadata/}, which are recognised by their keys, in any case, and not by name. */
final class BundleMetadata {
    private static final Pattern SECTION = Pattern.compile("(?i)\\b(annotations|dependencies|properties)\"?:");

    private final Consumer<BundleFinding> findings;
    private final Map<String, String> fileOfSection = new HashMap<>();
    private final Map<String, String> annotations = new HashMap<>();
    private final List<BundleDeclaration> dependencies = new ArrayList<>();
    private final List<BundleDeclaration> properties = new ArrayList<>();

    BundleMetadata(Consumer<BundleFinding> findings) {
        this.findings = findings;
    }

    /** Whether a file that cannot be parsed seems meant as metadata. */
    static boolean isSuggestedBy(byte[] content) {
        return SECTION.matcher(new String(content, ISO_8859_1)).find();
    }

    /** As far as they can be read. What is wrong is reported when the whole bundle is read. */
    static Map<String, String> annotationsIn(Map<String, byte[]> files) {
        BundleMetadata metadata = new BundleMetadata(_ -> {});
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            try {
                Documents.forEach(
                        new ByteArrayInputStream(file.getValue()),
                        file.getKey(),
                        document -> metadata.accept(file.getKey(), document.content()));
            } catch (DocumentException _) {
                // Another file may hold them.
            }
            if (!metadata.annotations.isEmpty()) {
                break;
            }
        }
        return metadata.annotations;
    }

    void accept(String path, JsonNode document) {
        document.forEachEntry((key, value) -> {
            String section = key.toLowerCase(Locale.ROOT);
            if (!List.of("annotations", "dependencies", "properties").contains(section)) {
                findings.accept(new BundleFinding(WARNING, path + ": the key \"" + key + "\" has no meaning"));
            } else if (!value.isNull() && !(value.isContainerNode() && value.isEmpty())) {
                read(path, section, value);
            }
        });
    }

    void finish() {
        String path = fileOfSection.get("annotations");
        if (path == null) {
            findings.accept(
                    new BundleFinding(UNUSABLE, BundleFiles.METADATA + ": no readable file with \"annotations\""));
        } else if (annotations.getOrDefault(Bundle.PACKAGE, "").isEmpty()) {
            fault(path + ": the annotation " + Bundle.PACKAGE + " is missing");
        }
    }

    Map<String, String> annotations() {
        return annotations;
    }

    List<BundleDeclaration> dependencies() {
        return dependencies;
    }

    List<BundleDeclaration> properties() {
        return properties;
    }

    private void read(String path, String section, JsonNode value) {
        String first = fileOfSection.computeIfAbsent(section, _ -> path);
        if (!first.equals(path)) {
            findings.accept(new BundleFinding(WARNING, path + ": ignored, because " + first + " has the " + section));
        } else if (section.equals("annotations")) {
            value.forEachEntry((key, text) -> annotate(path, key, text));
        } else if (!value.isArray()) {
            fault(path + ": \"" + section + "\" must be a list");
        } else {
            declare(path, section, value, section.equals("dependencies") ? dependencies : properties);
        }
    }

    private void annotate(String path, String key, JsonNode value) {
        String lowerCase = key.toLowerCase(Locale.ROOT);
        // Unquoted, the channel 4.10 would turn into 4.1.
        if (List.of(Bundle.PACKAGE, Bundle.CHANNELS, Bundle.DEFAULT_CHANNEL).contains(lowerCase)
                && !value.isTextual()
                && !value.isNull()) {
            fault(path + ": the annotation " + key + " must be a string; put it in quotes");
        }
        annotations.put(lowerCase.startsWith(Bundle.ANNOTATION_PREFIX) ? lowerCase : key, value.asText(""));
    }

    private void declare(String path, String section, JsonNode list, List<BundleDeclaration> declarations) {
        for (int index = 0; index < list.size(); index++) {
            JsonNode type = field(list.path(index), "type");
            JsonNode value = field(list.path(index), "value");
            if (!type.isTextual() || type.textValue().isEmpty() || value.isMissingNode()) {
                fault(path + ": " + section + "[" + index + "] needs a \"type\" and a \"value\"");
            } else {
                declarations.add(new BundleDeclaration(path, type.textValue(), value));
            }
        }
    }

    /** As for opm, the exact key wins, and else its case does not matter. */
    private static JsonNode field(JsonNode object, String key) {
        if (object.has(key)) {
            return object.path(key);
        }
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (field.getKey().equalsIgnoreCase(key)) {
                return field.getValue();
            }
        }
        return MissingNode.getInstance();
    }

    private void fault(String message) {
        findings.accept(new BundleFinding(NOT_RENDERABLE, message));
    }
}
