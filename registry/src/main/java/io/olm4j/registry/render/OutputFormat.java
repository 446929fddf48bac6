package io.olm4j.registry.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.JsonOutput;
import io.olm4j.document.YamlOutput;
import java.io.IOException;
import java.util.Locale;

/** How catalog documents are written. Either form can be concatenated into one file. */
public enum OutputFormat {
    JSON,
    YAML;

    public byte[] write(JsonNode document) throws IOException {
        return (this == JSON ? JsonOutput.of(document) : YamlOutput.of(document)).getBytes(UTF_8);
    }

    /** The name on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
