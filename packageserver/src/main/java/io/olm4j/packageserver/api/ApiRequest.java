package io.olm4j.packageserver.api;

import io.olm4j.auth.AccessRequest;
import io.olm4j.packageserver.listing.ManifestSelector;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A request, read once. What is authorised and what is served both come from {@link #access}, so they cannot differ.
 *
 * @param named whether the path names an object; a field selector can also put a name into the access
 */
record ApiRequest(RoutingContext context, MultiMap query, AccessRequest access, boolean named) {

    static ApiRequest of(RoutingContext context) {
        try {
            List<String> path = Arrays.stream(context.normalizedPath().split("/", -1))
                    .filter(segment -> !segment.isEmpty())
                    .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8))
                    .toList();
            String method = context.request().method().name().toLowerCase(Locale.ROOT);
            AccessRequest access = new AccessRequest.Path(method, "/" + String.join("/", path));
            ApiRequest call = new ApiRequest(context, context.request().params(true), access, false);
            return path.size() > 3 && path.getFirst().equals("apis") ? call.onResource(method, path) : call;
        } catch (IllegalArgumentException _) {
            throw RequestRefusedException.badRequest("the URL has a malformed escape");
        }
    }

    HttpServerRequest request() {
        return context.request();
    }

    /** Empty if the parameter is absent. */
    String text(String parameter) {
        return Objects.requireNonNullElse(query.get(parameter), "");
    }

    boolean flag(String parameter) {
        return query.contains(parameter)
                && !text(parameter).equals("0")
                && !text(parameter).equalsIgnoreCase("false");
    }

    /** Zero if the parameter is absent. */
    long number(String parameter) {
        try {
            return text(parameter).isEmpty() ? 0 : Long.parseLong(text(parameter));
        } catch (NumberFormatException _) {
            throw RequestRefusedException.badRequest(parameter + " must be an integer");
        }
    }

    /** Reads {@code apis/GROUP/VERSION/[watch/][namespaces/NAMESPACE/]RESOURCE[/NAME[/SUBRESOURCE]]}. */
    private ApiRequest onResource(String method, List<String> path) {
        List<String> rest = new ArrayList<>(path.subList(3, path.size()));
        boolean watchPath = rest.size() > 1 && rest.getFirst().equals("watch");
        if (watchPath) {
            rest.removeFirst();
        }
        String namespace = "";
        if (rest.size() > 2 && rest.getFirst().equals("namespaces")) {
            namespace = rest.get(1);
            rest.subList(0, 2).clear();
        }
        boolean hasName = rest.size() > 1;
        String verb = verb(method, hasName, watchPath);
        String name = hasName ? rest.get(1) : selectedName();
        String subresource = String.join("/", rest.subList(Math.min(2, rest.size()), rest.size()));
        AccessRequest resource = new AccessRequest.Resource(
                verb, path.get(1), path.get(2), rest.getFirst(), subresource, namespace, name);
        return new ApiRequest(context, query, resource, hasName);
    }

    private String verb(String method, boolean hasName, boolean watchPath) {
        return switch (method) {
            case "get" -> watchPath || (!hasName && flag("watch")) ? "watch" : hasName ? "get" : "list";
            case "post" -> "create";
            case "put" -> "update";
            case "delete" -> hasName ? "delete" : "deletecollection";
            default -> method;
        };
    }

    /** A role that is limited to some names lets its holder list and watch them one by one. */
    private String selectedName() {
        try {
            return new ManifestSelector("", text("fieldSelector")).name().orElse("");
        } catch (IllegalArgumentException _) {
            return "";
        }
    }
}
