package io.olm4j.controller;

import io.olm4j.auth.AccessRequest;
import io.olm4j.auth.Reviews;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.CompletableFuture;

/** Shows {@code /metrics} only over HTTPS, and only to a bearer token that the cluster allows to get that path. */
public final class MetricsGuard {
    private static final String PATH = "/metrics";
    private static final String BEARER = "Bearer ";
    private static final int OK = 200;
    private static final int UNAUTHORIZED = 401;
    private static final int FORBIDDEN = 403;
    private static final int UNAVAILABLE = 503;

    private final Reviews reviews;

    public MetricsGuard(Reviews reviews) {
        this.reviews = reviews;
    }

    public void protect(Router router) {
        router.route(PATH + "*").order(Integer.MIN_VALUE).handler(this::check);
    }

    private void check(RoutingContext request) {
        if (!request.request().isSSL()) {
            request.response()
                    .setStatusCode(FORBIDDEN)
                    .end("Metrics need HTTPS, on port 8443, and an authorised token.\n");
            return;
        }
        Future.fromCompletionStage(verdict(request), request.vertx().getOrCreateContext())
                .otherwise(UNAVAILABLE)
                .onSuccess(status -> {
                    if (status == OK) {
                        request.next();
                    } else {
                        request.response().setStatusCode(status).end();
                    }
                });
    }

    private CompletableFuture<Integer> verdict(RoutingContext request) {
        String header = request.request().getHeader("Authorization");
        if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return CompletableFuture.completedFuture(UNAUTHORIZED);
        }
        return reviews.authenticate(header.substring(BEARER.length()).strip())
                .thenCompose(user -> user.isEmpty()
                        ? CompletableFuture.completedFuture(UNAUTHORIZED)
                        : reviews.authorize(user.get(), new AccessRequest.Path("get", PATH))
                                .thenApply(verdict -> verdict.allowed() ? OK : FORBIDDEN));
    }
}
