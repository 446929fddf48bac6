package io.olm4j.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;

/**
 * A kind that Kubernetes no longer serves in one API version.
 *
 * @param minor the first version without it, such as 25
 * @param resource empty unless it is gone from every version of its group
 * @param successor the group that has the resource now, if any
 */
record RemovedApi(int minor, String apiVersion, String kind, String resource, String successor) {
    static List<RemovedApi> upTo(long minor) throws IOException {
        try (InputStream in = requireNonNull(RemovedApi.class.getResourceAsStream("/removed-apis.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" "))
                    .flatMap(words -> Stream.of(words)
                            .skip(2)
                            .map(kind -> (kind + "::").split(":", -1))
                            .map(parts ->
                                    new RemovedApi(Integer.parseInt(words[0]), words[1], parts[0], parts[1], parts[2])))
                    .filter(api -> api.minor <= minor)
                    .toList();
        }
    }

    String group() {
        return apiVersion.substring(0, apiVersion.indexOf('/'));
    }
}
