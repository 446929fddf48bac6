package io.olm4j.packageserver.api;

import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.auth.AccessRequest;
import io.olm4j.auth.ReviewException;
import io.olm4j.auth.User;
import io.olm4j.document.Printable;
import io.olm4j.packageserver.catalog.Catalogs;
import io.olm4j.packageserver.discovery.ApiNames;
import io.olm4j.packageserver.security.AuthFilter;
import io.olm4j.packageserver.security.BadCredentials;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jboss.logging.Logger;

/** Takes every request: finds out who asks, asks the cluster whether they may, and hands it to what answers it. */
public final class ApiHandler implements Handler<RoutingContext> {
    private static final Logger LOG = Logger.getLogger(ApiHandler.class);

    /** Strangers can cause warnings, so they must not be able to fill the log with them. */
    private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(5);

    private final AuthFilter gate;
    private final Catalogs catalogs;
    private final Clock clock;
    private final RequestMetrics metrics;
    private final DiscoveryHandler descriptions;
    private volatile Instant quietUntil = Instant.MIN;

    public ApiHandler(AuthFilter gate, Catalogs catalogs, Clock clock, MeterRegistry registry, String release) {
        this.gate = gate;
        this.catalogs = catalogs;
        this.clock = clock;
        this.metrics = new RequestMetrics(registry);
        this.descriptions = new DiscoveryHandler(release);
    }

    @Override
    public void handle(RoutingContext context) {
        switch (String.valueOf(context.request().path())) {
            case "/healthz", "/readyz" -> context.next();
            case "/livez" -> context.reroute("/healthz");
            default ->
                Future.succeededFuture(context)
                        .map(ApiRequest::of)
                        .onSuccess(this::answer)
                        .onFailure(failure -> refuse(context, failure));
        }
    }

    private void answer(ApiRequest call) {
        Runnable observed = metrics.observe(call);
        if (EventStream.wantsWebSocket(call.request())) {
            call.request().pause();
            call.context().addEndHandler(_ -> call.request().resume());
        }
        Future.succeededFuture(call)
                .compose(this::admit)
                .compose(_ -> serve(call))
                .onFailure(failure -> refuse(call.context(), failure))
                .onComplete(_ -> observed.run());
    }

    private Future<User> admit(ApiRequest call) {
        call.context()
                .response()
                .putHeader("Cache-Control", "no-cache, private")
                .putHeader("Vary", "Accept, Accept-Encoding")
                .putHeader("X-Content-Type-Options", "nosniff");
        if (gate.awaited().isPresent()) {
            throw RequestRefusedException.starting("the cluster's authentication settings");
        }
        if (call.request().headers().contains("Impersonate-User")) {
            throw RequestRefusedException.badRequest("impersonation works only through the API server");
        }
        CompletableFuture<User> admitted = gate.identify(call.request())
                .thenCompose(user -> gate.authorize(user, call.access()).thenApply(verdict -> {
                    if (LOG.isDebugEnabled()) {
                        LOG.debug(Printable.line(user.name() + " asks for " + call.access() + ": " + verdict));
                    }
                    if (!verdict.allowed()) {
                        throw RequestRefusedException.forbidden(user, call.access(), verdict.reason());
                    }
                    return user;
                }));
        return Future.fromCompletionStage(admitted, call.context().vertx().getOrCreateContext());
    }

    private Future<Void> serve(ApiRequest call) {
        if (!call.request().method().equals(HttpMethod.GET)) {
            throw RequestRefusedException.readOnly();
        }
        return switch (call.access()) {
            case AccessRequest.Path path
            when path.path().equals("/metrics") -> {
                call.context().next();
                yield Future.succeededFuture();
            }
            case AccessRequest.Path path -> descriptions.serve(call.request(), path.path());
            case AccessRequest.Resource asked -> packages(call, asked);
        };
    }

    private Future<Void> packages(ApiRequest call, AccessRequest.Resource asked) {
        if (!asked.group().equals(ApiNames.GROUP)
                || !asked.version().equals(ApiNames.VERSION)
                || !asked.resource().equals(ApiNames.RESOURCE)) {
            throw RequestRefusedException.unknownPath();
        }
        if (catalogs.awaited().isPresent()) {
            throw RequestRefusedException.starting("the first reading of the catalogs");
        }
        if (asked.subresource().equals(ApiNames.BUNDLE)
                && asked.verb().equals("get")
                && !asked.namespace().isEmpty()) {
            return new BundleRequest(call, asked, catalogs).serve();
        }
        return new PackageManifestHandler(call, asked, catalogs.history(), clock).serve();
    }

    private void refuse(RoutingContext context, Throwable failure) {
        HttpServerResponse response = context.response();
        if (response.closed() || response.ended()) {
            return;
        }
        RequestRefusedException refusal = refusal(
                context,
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure);
        if (response.headWritten()) {
            response.reset();
        } else {
            refusal.send(response);
        }
    }

    private RequestRefusedException refusal(RoutingContext context, Throwable failure) {
        return switch (failure) {
            case RequestRefusedException refusal -> refusal;
            case BadCredentials _ -> {
                warn(context, failure);
                yield RequestRefusedException.unauthorized();
            }
            case ReviewException _ -> {
                warn(context, failure);
                yield RequestRefusedException.unavailable(
                        "the package server cannot ask the API server about this request; see its log");
            }
            default -> {
                LOG.errorf(
                        failure,
                        "Failed to answer %s",
                        Printable.line(context.request().uri()));
                yield RequestRefusedException.internal();
            }
        };
    }

    private void warn(RoutingContext context, Throwable failure) {
        Instant now = clock.instant();
        if (now.isAfter(quietUntil)) {
            quietUntil = now.plus(BETWEEN_WARNINGS);
            LOG.warnf(
                    "Refused a request from %s: %s",
                    context.request().remoteAddress(), Printable.line(String.valueOf(failure.getMessage())));
        }
    }
}
