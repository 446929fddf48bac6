package io.olm4j.controller;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Where the API server keeps objects. */
final class ApiPaths {

    private ApiPaths() {}

    /** With an empty namespace, the collection of all namespaces. */
    static String of(Kind kind, String namespace) {
        String root = (kind.group().isEmpty() ? "/api/" : "/apis/") + kind.apiVersion();
        return root + (namespace.isEmpty() ? "" : "/namespaces/" + encode(namespace)) + "/" + kind.plural();
    }

    static String of(Kind kind, Key key) {
        // Without this check, a blank name would address the whole collection.
        if (key.name().isEmpty() || key.name().equals(".") || key.name().equals("..")) {
            throw new ApiException(422, "Invalid", "\"" + key.name() + "\" is not a valid name for a " + kind.name());
        }
        return of(kind, key.namespace()) + "/" + encode(key.name());
    }

    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
