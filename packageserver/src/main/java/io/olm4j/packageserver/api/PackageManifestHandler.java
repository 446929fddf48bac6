package io.olm4j.packageserver.api;

import io.olm4j.auth.AccessRequest;
import io.olm4j.packageserver.discovery.ApiNames;
import io.olm4j.packageserver.listing.ListPage;
import io.olm4j.packageserver.listing.ManifestSelector;
import io.olm4j.packageserver.listing.NamespaceView;
import io.olm4j.packageserver.listing.SnapshotHistory;
import io.olm4j.packageserver.manifest.EncodedManifest;
import io.olm4j.packageserver.manifest.Icon;
import io.olm4j.packageserver.manifest.ReplyFragment;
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
record PackageManifestHandler(ApiRequest call, AccessRequest.Resource asked, SnapshotHistory history, Clock clock) {
    /** How long a replica waits to reach a version that another replica has already handed out. */
    private static final long CATCH_UP_MILLIS = 3_000;

    /** An SVG that is opened as a page can neither run script nor fetch anything. */
    private static final String ICON_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox";

    Future<Void> serve() {
        if (call.named() && asked.namespace().isEmpty()) {
            throw RequestRefusedException.unknownPath();
        }
        if (asked.subresource().equals(ApiNames.ICON) && asked.verb().equals("get")) {
            return icon();
        }
        if (!asked.subresource().isEmpty()) {
            throw RequestRefusedException.unknownPath();
        }
        ManifestRenderer renderer = new ManifestRenderer(ResponseFormat.negotiate(call, asked.verb()), clock);
        return switch (asked.verb()) {
            case "list" -> list(renderer);
            case "watch" -> watch(renderer);
            default -> get(renderer);
        };
    }

    private Future<Void> get(ManifestRenderer renderer) {
        NamespaceView view = current();
        EncodedManifest manifest =
                view.find(asked.name()).orElseThrow(() -> RequestRefusedException.unknownPackage(asked.name()));
        return unlessHeld(
                renderer.form(),
                manifest.version(),
                () -> HttpReplies.whole(
                        call.request(),
                        renderer.form().mediaType(),
                        ReplyFragment.join(renderer.single(view, manifest, manifest.version()))));
    }

    private Future<Void> icon() {
        Optional<Icon> found = current().find(asked.name()).map(EncodedManifest::icon);
        if (found.isEmpty()) {
            return call.context().response().setStatusCode(404).end();
        }
        Icon icon = found.get();
        call.context().response().putHeader("Content-Security-Policy", ICON_POLICY);
        return HttpReplies.notModified(call.request(), "\"" + icon.version() + "\"")
                ? Future.succeededFuture()
                : HttpReplies.whole(
                        call.request(), icon.mediaType(), icon.image().bytes());
    }

    private Future<Void> list(ManifestRenderer renderer) {
        Predicate<EncodedManifest> selected = selection();
        long limit = call.number("limit");
        Optional<ListPage.Cursor> cursor = Optional.of(call.text("continue"))
                .filter(token -> !token.isEmpty())
                .map(token -> checked(() -> ListPage.Cursor.decode(token)));
        ResponseFormat form = renderer.form();
        return cursor.map(ListPage.Cursor::version)
                .or(this::exactVersion)
                .map(version -> recall(view -> view.version().equals(version)))
                .orElseGet(() -> Future.succeededFuture(current()))
                .compose(view -> unlessHeld(form, view.version(), () -> {
                    ListPage page = ListPage.of(
                            view, selected, cursor.map(ListPage.Cursor::offset).orElse(0), limit);
                    boolean shared = form.detail() == ResponseFormat.Detail.OBJECT && !form.yaml();
                    return HttpReplies.inParts(call.request(), form.mediaType(), renderer.list(view, page), shared);
                }));
    }

    /** Versions have no order, so "not older than" is always answered with the newest. */
    private Optional<String> exactVersion() {
        String match = call.text("resourceVersionMatch");
        if (match.isEmpty() || match.equals("NotOlderThan")) {
            return Optional.empty();
        }
        if (!match.equals("Exact") || !hasVersion()) {
            throw RequestRefusedException.badRequest(
                    "resourceVersionMatch must be NotOlderThan, or Exact with a resourceVersion");
        }
        return Optional.of(call.text("resourceVersion"));
    }

    private Future<Void> watch(ManifestRenderer renderer) {
        Predicate<EncodedManifest> selected = selection();
        long timeoutSeconds = call.number("timeoutSeconds");
        return EventStream.open(call.context())
                .compose(stream -> startOfWatch()
                        .transform(start -> start.succeeded()
                                ? new WatchSession(call, stream, history, renderer, selected, start.result())
                                        .run(timeoutSeconds)
                                : WatchSession.refuse(stream, RequestRefusedException.expired())));
    }

    private Future<NamespaceView> startOfWatch() {
        boolean everything =
                call.query().contains("sendInitialEvents") ? call.flag("sendInitialEvents") : !hasVersion();
        if (everything) {
            return Future.succeededFuture(NamespaceView.nothing(asked.namespace()));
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
                                .map(EncodedManifest::version)
                                .toList()
                                .equals(List.of(version))));
    }

    private boolean hasVersion() {
        return !call.text("resourceVersion").isEmpty()
                && !call.text("resourceVersion").equals("0");
    }

    private Predicate<EncodedManifest> selection() {
        ManifestSelector selection =
                checked(() -> new ManifestSelector(call.text("labelSelector"), call.text("fieldSelector")));
        return selection.and(
                manifest -> asked.name().isEmpty() || manifest.name().equals(asked.name()));
    }

    private NamespaceView current() {
        return history.current().view(asked.namespace());
    }

    /** A recent view, or one that this replica is about to have. */
    private Future<NamespaceView> recall(Predicate<NamespaceView> wanted) {
        Vertx vertx = call.context().vertx();
        Context loop = vertx.getOrCreateContext();
        Promise<NamespaceView> found = Promise.promise();
        Runnable search = () -> history.find(asked.namespace(), wanted).ifPresent(found::tryComplete);
        Runnable unsubscribe = history.onChange(() -> loop.runOnContext(_ -> search.run()));
        long timer = vertx.setTimer(CATCH_UP_MILLIS, _ -> found.tryFail(RequestRefusedException.expired()));
        search.run();
        return found.future().andThen(_ -> {
            unsubscribe.run();
            vertx.cancelTimer(timer);
        });
    }

    /** A table has no entity tag, since its ages change by themselves. */
    private Future<Void> unlessHeld(ResponseFormat form, String version, Supplier<Future<Void>> reply) {
        return !form.table() && HttpReplies.notModified(call.request(), form.entityTag(version))
                ? Future.succeededFuture()
                : reply.get();
    }

    private static <T> T checked(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException e) {
            throw RequestRefusedException.badRequest(String.valueOf(e.getMessage()));
        }
    }
}
