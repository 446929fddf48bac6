package io.olm4j.packageserver.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.auth.AccessRequest;
import io.olm4j.auth.User;
import io.olm4j.document.Printable;
import io.olm4j.packageserver.discovery.ApiNames;
import io.olm4j.packageserver.manifest.JsonEncoder;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;

/** A request that is answered with a failed {@code Status}. */
final class RequestRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final String reason;
    private final ObjectNode details = JsonEncoder.object();

    private RequestRefusedException(int code, String reason, String message) {
        super(Printable.line(message), null, false, false);
        this.code = code;
        this.reason = reason;
    }

    static RequestRefusedException badRequest(String message) {
        return new RequestRefusedException(400, "BadRequest", message);
    }

    static RequestRefusedException unauthorized() {
        return new RequestRefusedException(401, "Unauthorized", "Unauthorized");
    }

    /** Worded as the API server words it, since people and scripts search for that. */
    static RequestRefusedException forbidden(User user, AccessRequest access, String why) {
        String who = "forbidden: User \"" + user.name() + "\" cannot ";
        String because = why.isEmpty() ? "" : ": " + why;
        return switch (access) {
            case AccessRequest.Path path ->
                new RequestRefusedException(
                        403, "Forbidden", who + path.verb() + " path \"" + path.path() + "\"" + because);
            case AccessRequest.Resource asked -> {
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
                yield new RequestRefusedException(403, "Forbidden", message)
                        .about(asked.group(), asked.resource(), asked.name());
            }
        };
    }

    static RequestRefusedException unknownPath() {
        return new RequestRefusedException(404, "NotFound", "the server could not find the requested resource");
    }

    static RequestRefusedException unknownPackage(String name) {
        return new RequestRefusedException(
                        404, "NotFound", ApiNames.RESOURCE + "." + ApiNames.GROUP + " \"" + name + "\" not found")
                .about(ApiNames.GROUP, ApiNames.RESOURCE, name);
    }

    static RequestRefusedException readOnly() {
        return new RequestRefusedException(
                405, "MethodNotAllowed", "PackageManifests can only be read; they come from catalogs");
    }

    static RequestRefusedException notAcceptable(String offered) {
        return new RequestRefusedException(
                406, "NotAcceptable", "only the following media types are accepted: " + offered);
    }

    static RequestRefusedException expired() {
        return new RequestRefusedException(
                410, "Expired", "too old resource version: the packages have changed since; list them again");
    }

    static RequestRefusedException internal() {
        return new RequestRefusedException(500, "InternalError", "the package server failed; its log has the cause");
    }

    static RequestRefusedException unavailable(String message) {
        return new RequestRefusedException(503, "ServiceUnavailable", message);
    }

    /** Clients repeat such a request by themselves. */
    static RequestRefusedException starting(String awaited) {
        RequestRefusedException refusal = unavailable("this replica is starting, and waits for " + awaited);
        refusal.details.put("retryAfterSeconds", 1);
        return refusal;
    }

    ObjectNode status() {
        ObjectNode status = JsonEncoder.object().put("kind", "Status").put("apiVersion", "v1");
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
                .end(Buffer.buffer(JsonEncoder.encode(status())));
    }

    private RequestRefusedException about(String group, String resource, String name) {
        if (!name.isEmpty()) {
            details.put("name", name);
        }
        details.put("group", group).put("kind", resource);
        return this;
    }
}
