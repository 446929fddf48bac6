package io.olm4j.k8s.images;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** An OCI image layout that holds one index, with an image for each architecture. jib writes an index only to a registry. */
public record ImageIndex(Path layout) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String MEDIA_TYPE = "application/vnd.oci.image.index.v1+json";

    /** Adds the images in the second folder of layouts to those of the same name in the first. */
    public static void main(String[] arguments) throws IOException {
        for (ImageIndex index : allIn(Path.of(arguments[0]))) {
            ImageIndex other = new ImageIndex(Path.of(arguments[1], index.service()));
            index.add(other.layout, other.images());
        }
    }

    public static List<ImageIndex> allIn(Path folder) throws IOException {
        try (Stream<Path> layouts = Files.list(folder)) {
            return layouts.sorted().map(ImageIndex::new).toList();
        }
    }

    public String service() {
        return layout.getFileName().toString();
    }

    public String digest() throws IOException {
        return onlyEntryOf(layout).path("digest").asText();
    }

    public List<String> architectures() throws IOException {
        return images().stream().map(ImageIndex::architectureOf).toList();
    }

    /** Adds the image of a layout that has no index. */
    void addImage(Path source, String architecture) throws IOException {
        ObjectNode image = onlyEntryOf(source).without("annotations");
        image.putObject("platform").put("architecture", architecture).put("os", "linux");
        add(source, List.of(image));
    }

    private void add(Path source, List<JsonNode> added) throws IOException {
        Map<String, JsonNode> images = new TreeMap<>();
        Stream.concat(images().stream(), added.stream()).forEach(image -> images.put(architectureOf(image), image));
        Path blobs = Files.createDirectories(layout.resolve("blobs/sha256"));
        try (Stream<Path> files = Files.list(source.resolve("blobs/sha256"))) {
            for (Path blob : files.toList()) {
                Files.copy(blob, blobs.resolve(blob.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        byte[] index = JSON.writeValueAsBytes(indexOf(images.values()));
        String hash = DigestUtils.sha256Hex(index);
        Files.write(blobs.resolve(hash), index);
        JsonNode entry = JSON.createObjectNode()
                .put("mediaType", MEDIA_TYPE)
                .put("digest", "sha256:" + hash)
                .put("size", index.length);
        JSON.writeValue(layout.resolve("index.json").toFile(), indexOf(List.of(entry)));
        Files.writeString(layout.resolve("oci-layout"), "{\"imageLayoutVersion\": \"1.0.0\"}");
    }

    private List<JsonNode> images() throws IOException {
        if (!Files.exists(layout)) {
            return List.of();
        }
        return JSON.readTree(layout.resolve("blobs")
                        .resolve(digest().replace(':', '/'))
                        .toFile())
                .path("manifests")
                .valueStream()
                .toList();
    }

    private static ObjectNode onlyEntryOf(Path layout) throws IOException {
        return JSON.readTree(layout.resolve("index.json").toFile()).withObject("/manifests/0");
    }

    private static JsonNode indexOf(Collection<JsonNode> entries) {
        return JSON.createObjectNode()
                .put("schemaVersion", 2)
                .put("mediaType", MEDIA_TYPE)
                .set("manifests", JSON.valueToTree(entries));
    }

    private static String architectureOf(JsonNode image) {
        return image.at("/platform/architecture").asText();
    }
}
