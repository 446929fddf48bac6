package io.olm4j.registry.cli;

import com.fasterxml.jackson.databind.node.TextNode;
import io.olm4j.catalogformat.UnpackedCatalog;
import io.olm4j.document.Printable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The Dockerfile of a catalog's image, whose index is built in a stage of its own.
 *
 * @param source the catalog's folder or file, from the build's context
 */
record CatalogDockerfile(String builder, String base, String source, Map<String, String> labels) {
    static final String OPM_IMAGE = "quay.io/operator-framework/opm:latest";

    String text() throws IOException {
        for (String value : Stream.of(List.of(builder, base, source), labels.keySet(), labels.values())
                .flatMap(Collection::stream)
                .toList()) {
            if (value.matches("(?s).*\\p{Cc}.*")) {
                throw new IOException(Printable.quote(value) + " cannot stand in a Dockerfile");
            }
        }
        String command = base.equals("scratch") ? """
            # This image has no server. Its CatalogSource needs spec.grpcPodConfig.extractContent,
            # with catalogDir: /configs and cacheDir: /tmp/cache.
            """ : """
            # The base must have /bin/opm and /bin/grpc_health_probe.
            ENTRYPOINT ["/bin/opm"]
            CMD ["serve", "/configs", "--cache-dir=/tmp/cache"]
            """;
        return """
            # This stage indexes the catalog with its /bin/opm, so that the server starts quickly.
            FROM %s as builder
            ADD %s /configs
            RUN ["/bin/opm", "serve", "/configs", "--cache-dir=/tmp/cache", "--cache-only"]

            FROM %s
            %s
            COPY --from=builder /configs /configs
            COPY --from=builder /tmp/cache /tmp/cache

            LABEL %s=/configs
            """.formatted(builder, source, base, command, UnpackedCatalog.LABEL)
                + new TreeMap<>(labels)
                        .entrySet().stream()
                                .map(label -> "LABEL " + TextNode.valueOf(label.getKey()) + "="
                                        + TextNode.valueOf(label.getValue()) + "\n")
                                .collect(Collectors.joining());
    }
}
