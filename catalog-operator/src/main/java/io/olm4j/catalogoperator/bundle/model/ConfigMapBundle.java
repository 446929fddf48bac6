package io.olm4j.catalogoperator.bundle.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.BundleException;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.BundleReader;
import io.olm4j.bundle.Manifest;
import io.olm4j.json.JsonTrees;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;

/** A bundle as the original OLM unpacks it, at which the plans that it leaves behind point. */
public final class ConfigMapBundle {
    private static final int MAX_BYTES = 32 << 20;

    private ConfigMapBundle() {}

    public static List<ObjectNode> manifests(JsonNode configMap) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        configMap
                .path("data")
                .forEachEntry((name, text) ->
                        files.put(BundleFiles.MANIFESTS + name, text.asText().getBytes(UTF_8)));
        int room = MAX_BYTES;
        for (Map.Entry<String, JsonNode> file : configMap.path("binaryData").properties()) {
            // Once encoded by the original OLM, and once more by the API.
            byte[] zipped = Base64.getMimeDecoder()
                    .decode(Base64.getDecoder().decode(file.getValue().asText()));
            try (InputStream content = new GZIPInputStream(new ByteArrayInputStream(zipped))) {
                byte[] bytes = content.readNBytes(room + 1);
                room -= bytes.length;
                if (room < 0) {
                    throw new BundleException("the bundle is larger than " + (MAX_BYTES >> 20) + " MiB");
                }
                files.put(BundleFiles.MANIFESTS + file.getKey(), bytes);
            }
        }
        String source = "ConfigMap " + JsonTrees.name(configMap);
        return new BundleReader(BundleFiles.of(source, files))
                        .bundle()
                        .orElseThrow(() -> new BundleException(source + " holds no ClusterServiceVersion"))
                        .manifests()
                        .stream()
                        .map(Manifest::object)
                        .toList();
    }
}
