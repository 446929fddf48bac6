package io.olm4j.auth;

/** What a caller asks to do. Attributes that do not apply are empty. */
public sealed interface AccessRequest {
    /** A verb on API objects. */
    record Resource(
            String verb,
            String group,
            String version,
            String resource,
            String subresource,
            String namespace,
            String name)
            implements AccessRequest {}

    /** A lower-case HTTP method on a path that is not an API object, such as {@code /metrics}. */
    record Path(String verb, String path) implements AccessRequest {}
}
