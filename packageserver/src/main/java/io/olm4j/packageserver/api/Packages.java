package io.olm4j.packageserver.api;

import io.olm4j.auth.Access;
import io.olm4j.packageserver.discovery.Names;
import io.olm4j.packageserver.listing.History;
import io.olm4j.packageserver.listing.Page;
import io.olm4j.packageserver.listing.Selection;
import io.olm4j.packageserver.listing.View;
import io.olm4j.packageserver.manifest.Fragment;
import io.olm4j.packageserver.manifest.Icon;
import io.olm4j.packageserver.manifest.Manifest;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Answers one authorised request for {@code packagemanifests}. */
record Packages(Call call, Access.Resource asked, History history, Clock clock) {
    /** How long a replica waits to reach a version that another replica has already handed out. */
    private static final long CATCH_UP_MILLIS = 3_000;

    /** An SVG that is opened as a page can neither run script nor fetch anything. */
    private static final String ICON_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox";

    Future<Void> serve() {
        if (call.named() && asked.namespace().isEmpty()) {
            throw Refusal.unknownPath();
        }
        if (asked.subresource().equals(Names.ICON) && asked.verb().equals("get")) {
            return icon();
        }
        if (!asked.subresource().isEmpty()) {
            throw Refusal.unknownPath();
        }
        Renderer renderer = new Renderer(ResponseFormat.negotiate(call, asked.verb()), clock);
        return switch (asked.verb()) {
            case "list" -> list(renderer);
            case "watch" -> watch(renderer);
            default -> get(renderer);
        };
    }

    private Future<Void> get(Renderer renderer) {
        View view = current();
        Manifest manifest = view.find(asked.name()).orElseThrow(() -> Refusal.unknownPackage(asked.name()));
        return unlessHeld(
                renderer.form(),
                manifest.version(),
                () -> Reply.whole(
                        call.request(),
                        renderer.form().mediaType(),
                        Fragment.join(renderer.single(view, manifest, manifest.version()))));
    }

    private Future<Void> icon() {
        Optional<Icon> found = current().find(asked.name()).map(Manifest::icon);
        if (found.isEmpty()) {
            return call.context().response().setStatusCode(404).end();
        }
        Icon icon = found.get();
        call.context().response().putHeader("Content-Security-Policy", ICON_POLICY);
        return Reply.notModified(call.request(), "\"" + icon.version() + "\"")
                ? Future.succeededFuture()
                : Reply.whole(call.request(), icon.mediaType(), icon.image().bytes());
    }

    private Future<Void> list(Renderer renderer) {
        Predicate<Manifest> selected = selection();
        long limit = call.number("limit");
        Optional<Page.Cursor> cursor = Optional.of(call.text("continue"))
                .filter(token -> !token.isEmpty())
                .map(token -> checked(() -> Page.Cursor.decode(token)));
        ResponseFormat form = renderer.form();
        return cursor.map(Page.Cursor::version)
                .or(this::exactVersion)
                .map(version -> recall(view -> view.version().equals(version)))
                .orElseGet(() -> Future.succeededFuture(current()))
                .compose(view -> unlessHeld(form, view.version(), () -> {
                    Page page = Page.of(
                            view, selected, cursor.map(Page.Cursor::offset).orElse(0), limit);
                    boolean shared = form.detail() == ResponseFormat.Detail.OBJECT && !form.yaml();
                    return Reply.inParts(call.request(), form.mediaType(), renderer.list(view, page), shared);
                }));
    }

    /** Versions have no order, so "not older than" is always answered with the newest. */
    private Optional<String> exactVersion() {
        String match = call.text("resourceVersionMatch");
        if (match.isEmpty() || match.equals("NotOlderThan")) {
            return Optional.empty();
        }
        if (!match.equals("Exact") || !hasVersion()) {
            throw Refusal.badRequest("resourceVersionMatch must be NotOlderThan, or Exact with a resourceVersion");
        }
        return Optional.of(call.text("resourceVersion"));
    }

    private Future<Void> watch(Renderer renderer) {
        Predicate<Manifest> selected = selection();
        long timeoutSeconds = call.number("timeoutSeconds");
        return EventStream.open(call.context())
                .compose(stream -> startOfWatch()
                        .transform(start -> start.succeeded()
                                ? new Watch(call, stream, history, renderer, selected, start.result())
                                        .run(timeoutSeconds)
                                : Watch.refuse(stream, Refusal.expired())));
    }

    private Future<View> startOfWatch() {
        boolean everything =
                call.query().contains("sendInitialEvents") ? call.flag("sendInitialEvents") : !hasVersion();
        if (everything) {
            return Future.succeededFuture(View.nothing(asked.namespace()));
        }
        if (!hasVersion()) {
            return Future.succeededFuture(current());
        }
        // A watch of one name may also start from the object that a get returned.
        String version = call.text("resourceVersion");
        return recall(view -> view.version().equals(version)
                || (!asked.name().isEmpty()
                        && view.manifests()
                                .filter(manifest -> manifest.name().equals(asked.name()))
                                .map(Manifest::version)
                                .toList()
                                .equals(List.of(version))));
    }

    private boolean hasVersion() {
        return !call.text("resourceVersion").isEmpty()
                && !call.text("resourceVersion").equals("0");
    }

    private Predicate<Manifest> selection() {
        Selection selection = checked(() -> new Selection(call.text("labelSelector"), call.text("fieldSelector")));
        return selection.and(
                manifest -> asked.name().isEmpty() || manifest.name().equals(asked.name()));
    }

    private View current() {
        return history.current().view(asked.namespace());
    }

    /** A recent view, or one that this replica is about to have. */
    private Future<View> recall(Predicate<View> wanted) {
        Vertx vertx = call.context().vertx();
        Context loop = vertx.getOrCreateContext();
        Promise<View> found = Promise.promise();
        Runnable search = () -> history.find(asked.namespace(), wanted).ifPresent(found::tryComplete);
        Runnable unsubscribe = history.onChange(() -> loop.runOnContext(_ -> search.run()));
        long timer = vertx.setTimer(CATCH_UP_MILLIS, _ -> found.tryFail(Refusal.expired()));
        search.run();
        return found.future().andThen(_ -> {
            unsubscribe.run();
            vertx.cancelTimer(timer);
        });
    }

    /** A table has no entity tag, since its ages change by themselves. */
    private Future<Void> unlessHeld(ResponseFormat form, String version, Supplier<Future<Void>> reply) {
        return !form.table() && Reply.notModified(call.request(), form.entityTag(version))
                ? Future.succeededFuture()
                : reply.get();
    }

    private static <T> T checked(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest(String.valueOf(e.getMessage()));
        }
    }
}
