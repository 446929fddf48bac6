package io.olm4j.packageserver.manifest;

import static io.olm4j.packageserver.manifest.JsonProjection.always;
import static io.olm4j.packageserver.manifest.JsonProjection.listOf;
import static io.olm4j.packageserver.manifest.JsonProjection.object;
import static io.olm4j.packageserver.manifest.JsonProjection.optional;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.version.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** What a PackageManifest shows of the ClusterServiceVersion at the head of a channel. */
public final class HeadCsv {
    private static final JsonProjection TEXT = new JsonProjection.Text();
    private static final JsonProjection LINK = object(optional("name", TEXT), optional("url", TEXT));
    private static final JsonProjection CRDS = listOf(object(
            always("name", TEXT),
            always("version", TEXT),
            always("kind", TEXT),
            optional("displayName", TEXT),
            optional("description", TEXT)));
    private static final JsonProjection API_SERVICES = listOf(object(
            always("name", TEXT),
            always("group", TEXT),
            always("version", TEXT),
            always("kind", TEXT),
            optional("displayName", TEXT),
            optional("description", TEXT)));
    private static final JsonProjection IMAGES = listOf(object(always("image", TEXT)));
    private static final JsonProjection POD =
            object(optional("spec", object(optional("containers", IMAGES), optional("initContainers", IMAGES))));
    private static final JsonProjection DEPLOYMENTS =
            listOf(object(optional("spec", object(optional("template", POD)))));
    private static final JsonProjection SPEC = object(
            optional("displayName", TEXT),
            always("version", TEXT),
            always("provider", LINK),
            optional("keywords", listOf(TEXT)),
            optional("links", listOf(LINK)),
            optional("maintainers", listOf(object(optional("name", TEXT), optional("email", TEXT)))),
            optional("maturity", TEXT),
            optional("description", TEXT),
            optional(
                    "installModes",
                    listOf(object(always("type", TEXT), always("supported", new JsonProjection.Flag())))),
            always("customresourcedefinitions", object(optional("owned", CRDS), optional("required", CRDS))),
            always(
                    "apiservicedefinitions",
                    object(optional("owned", API_SERVICES), optional("required", API_SERVICES))),
            optional(
                    "nativeApis", listOf(object(always("group", TEXT), always("version", TEXT), always("kind", TEXT)))),
            optional("minKubeVersion", TEXT),
            optional("relatedImages", IMAGES),
            optional("install", object(optional("spec", object(optional("deployments", DEPLOYMENTS))))),
            optional("icon", listOf(object(always("base64data", TEXT), always("mediatype", TEXT)))));
    private static final JsonProjection METADATA = object(
            always("name", TEXT),
            always("labels", new JsonProjection.TextMap()),
            optional("annotations", new JsonProjection.TextMap()));
    private static final JsonProjection CSV = object(always("metadata", METADATA), always("spec", SPEC));

    private final JsonNode metadata;
    private final JsonNode icon;
    private final ObjectNode description;

    private HeadCsv(JsonNode metadata, ObjectNode spec) {
        this.metadata = metadata;
        this.icon = spec.path("icon").path(0);
        SortedSet<String> images = images(spec);
        this.description = spec.remove(List.of("icon", "install", "relatedImages"));
        description.put("version", version(spec.path("version").asText()));
        if (metadata.has("annotations")) {
            description.set("annotations", metadata.get("annotations"));
        }
        if (!images.isEmpty()) {
            ArrayNode related = description.putArray("relatedImages");
            images.forEach(related::add);
        }
    }

    /**
     * Reads a CSV.
     *
     * @throws IllegalArgumentException naming the field, if the bytes are not a readable CSV
     */
    public static HeadCsv parse(byte[] json) {
        try (JsonParser parser = JsonEncoder.parser(json)) {
            if (parser.nextToken() == null) {
                throw new IllegalArgumentException("the bundle has no CSV");
            }
            JsonNode csv = CSV.read(parser);
            return new HeadCsv(csv.get("metadata"), (ObjectNode) csv.get("spec"));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the CSV is unreadable: " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String name() {
        return metadata.path("name").asText();
    }

    /** The value of {@code currentCSVDesc}. */
    JsonNode description() {
        return description;
    }

    JsonNode provider() {
        return description.path("provider");
    }

    Map<String, String> labels() {
        Map<String, String> labels = new HashMap<>();
        metadata.path("labels").forEachEntry((key, value) -> labels.put(key, value.asText()));
        return labels;
    }

    Optional<Icon> icon() {
        return Icon.decode(
                icon.path("base64data").asText(), icon.path("mediatype").asText());
    }

    private static String version(String text) {
        return Version.parseLenient(text.isEmpty() ? "0" : text)
                .orElseThrow(() -> new IllegalArgumentException("the CSV's spec.version is not a version"))
                .toString();
    }

    private static SortedSet<String> images(JsonNode spec) {
        SortedSet<String> images = new TreeSet<>(spec.path("relatedImages").findValuesAsText("image"));
        images.addAll(spec.path("install").findValuesAsText("image"));
        return images;
    }
}
