package io.olm4j.packageserver.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.packageserver.discovery.ApiNames;
import io.olm4j.packageserver.discovery.Discovery;
import io.olm4j.packageserver.discovery.OpenApi;
import io.olm4j.packageserver.manifest.Fingerprint;
import io.olm4j.packageserver.manifest.JsonEncoder;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import java.util.Set;

/** Answers the paths at which the API describes itself. */
record DiscoveryHandler(String release) {

    Future<Void> serve(HttpServerRequest request, String path) {
        ObjectNode document = document(path);
        for (MediaRange range : MediaRange.accepted(request)) {
            if (range.parameter("as").isEmpty()) {
                return send(request, range, range.type(), document);
            }
            if (path.equals("/apis") && isAggregatedDiscovery(range)) {
                String version = range.parameter("v");
                String mediaType = range.type() + ";g=apidiscovery.k8s.io;v=" + version + ";as=APIGroupDiscoveryList";
                return send(request, range, mediaType, Discovery.aggregated(version));
            }
        }
        throw RequestRefusedException.notAcceptable(MediaRange.JSON + ", " + MediaRange.YAML);
    }

    private ObjectNode document(String path) {
        return switch (path) {
            case "/apis" -> Discovery.groups();
            case "/apis/" + ApiNames.GROUP -> Discovery.group();
            case "/apis/" + ApiNames.API_VERSION -> Discovery.resources();
            case "/openapi/v2" -> OpenApi.V2.document();
            case "/openapi/v3" -> OpenApi.index();
            case OpenApi.V3_PATH -> OpenApi.V3.document();
            case "/version" -> Discovery.version(release);
            default -> throw RequestRefusedException.unknownPath();
        };
    }

    private static boolean isAggregatedDiscovery(MediaRange range) {
        return range.parameter("as").equals("APIGroupDiscoveryList")
                && range.parameter("g").equals("apidiscovery.k8s.io")
                && Set.of("v2", "v2beta1").contains(range.parameter("v"));
    }

    private static Future<Void> send(
            HttpServerRequest request, MediaRange range, String mediaType, ObjectNode document) {
        byte[] body = range.isYaml() ? QuotedYaml.encode(document) : JsonEncoder.encode(document);
        return HttpReplies.notModified(
                        request, "\"" + new Fingerprint().add(body).finish() + "\"")
                ? Future.succeededFuture()
                : HttpReplies.whole(request, mediaType, body);
    }
}
