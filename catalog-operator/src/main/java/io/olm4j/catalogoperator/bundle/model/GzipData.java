package io.olm4j.catalogoperator.bundle.model;

import static io.olm4j.json.JsonTrees.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Text that is kept compressed in a Secret, which takes at most 1 MiB. */
public final class GzipData {
    private static final int MOST_BYTES = 64 << 20;

    private GzipData() {}

    /** The Secret's {@code data}. */
    public static ObjectNode of(String key, String text) {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return object(key, Base64.getEncoder().encodeToString(zipped.toByteArray()));
    }

    /** Empty if the Secret has something else there. */
    public static Optional<String> read(JsonNode secret, String key) {
        byte[] zipped = Base64.getDecoder().decode(secret.path("data").path(key).asText());
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(zipped))) {
            return Optional.of(new String(in.readNBytes(MOST_BYTES), UTF_8));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
