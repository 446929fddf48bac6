package io.olm4j.packageserver.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.auth.Access;
import io.olm4j.auth.User;
import io.olm4j.document.Printable;
import io.olm4j.packageserver.discovery.Names;
import io.olm4j.packageserver.manifest.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;

/** A request that is answered with a failed {@code Status}. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final String reason;
    private final ObjectNode details = Json.object();

    private Refusal(int code, String reason, String message) {
        super(Printable.line(message), null, false, false);
        this.code = code;
        this.reason = reason;
    }

    static Refusal badRequest(String message) {
        return new Refusal(400, "BadRequest", message);
    }

    static Refusal unauthorized() {
        return new Refusal(401, "Unauthorized", "Unauthorized");
    }

    /** Worded as the API server words it, since people and scripts search for that. */
    static Refusal forbidden(User user, Access access, String why) {
        String who = "forbidden: User \"" + user.name() + "\" cannot ";
        String because = why.isEmpty() ? "" : ": " + why;
        return switch (access) {
            case Access.Path path ->
                new Refusal(403, "Forbidden", who + path.verb() + " path \"" + path.path() + "\"" + because);
            case Access.Resource asked -> {
                String message = "%s.%s%s is %s%s resource \"%s\" in API group \"%s\" %s%s"
                        .formatted(
                                asked.resource(),
                                asked.group(),
                                asked.name().isEmpty() ? "" : " \"" + asked.name() + "\"",
                                who,
                                asked.verb(),
                                asked.resource() + (asked.subresource().isEmpty() ? "" : "/" + asked.subresource()),
                                asked.group(),
                                asked.namespace().isEmpty()
                                        ? "at the cluster scope"
                                        : "in the namespace \"" + asked.namespace() + "\"",
                                because);
                yield new Refusal(403, "Forbidden", message).about(asked.group(), asked.resource(), asked.name());
            }
        };
    }

    static Refusal unknownPath() {
        return new Refusal(404, "NotFound", "the server could not find the requested resource");
    }

    static Refusal unknownPackage(String name) {
        return new Refusal(404, "NotFound", Names.RESOURCE + "." + Names.GROUP + " \"" + name + "\" not found")
                .about(Names.GROUP, Names.RESOURCE, name);
    }

    static Refusal readOnly() {
        return new Refusal(405, "MethodNotAllowed", "PackageManifests can only be read; they come from catalogs");
    }

    static Refusal notAcceptable(String offered) {
        return new Refusal(406, "NotAcceptable", "only the following media types are accepted: " + offered);
    }

    static Refusal expired() {
        return new Refusal(
                410, "Expired", "too old resource version: the packages have changed since; list them again");
    }

    static Refusal internal() {
        return new Refusal(500, "InternalError", "the package server failed; its log has the cause");
    }

    static Refusal unavailable(String message) {
        return new Refusal(503, "ServiceUnavailable", message);
    }

    /** Clients repeat such a request by themselves. */
    static Refusal starting(String awaited) {
        Refusal refusal = unavailable("this replica is starting, and waits for " + awaited);
        refusal.details.put("retryAfterSeconds", 1);
        return refusal;
    }

    ObjectNode status() {
        ObjectNode status = Json.object().put("kind", "Status").put("apiVersion", "v1");
        status.putObject("metadata");
        status.put("status", "Failure").put("message", getMessage()).put("reason", reason);
        if (!details.isEmpty()) {
            status.set("details", details);
        }
        return status.put("code", code);
    }

    void send(HttpServerResponse response) {
        if (details.has("retryAfterSeconds")) {
            response.putHeader("Retry-After", details.get("retryAfterSeconds").asText());
        }
        response.setStatusCode(code)
                .putHeader("Content-Type", MediaRange.JSON)
                .end(Buffer.buffer(Json.encode(status())));
    }

    private Refusal about(String group, String resource, String name) {
        if (!name.isEmpty()) {
            details.put("name", name);
        }
        details.put("group", group).put("kind", resource);
        return this;
    }
}
