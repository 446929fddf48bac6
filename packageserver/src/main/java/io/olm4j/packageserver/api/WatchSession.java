package io.olm4j.packageserver.api;

import io.olm4j.packageserver.listing.NamespaceView;
import io.olm4j.packageserver.listing.SnapshotHistory;
import io.olm4j.packageserver.listing.WatchEvent;
import io.olm4j.packageserver.manifest.EncodedManifest;
import io.olm4j.packageserver.manifest.JsonEncoder;
import io.olm4j.packageserver.manifest.ReplyFragment;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One client's stream of events. It queues nothing: whenever the client has read what it was sent, it gets the
 * difference between the view that it knows and the current one. Runs on the request's event loop.
 */
final class WatchSession {
    private static final Duration LONGEST = Duration.ofMinutes(25);
    private static final ReplyFragment END_OF_EVENT = ReplyFragment.of("}\n");

    private final ApiRequest call;
    private final SnapshotHistory history;
    private final ManifestRenderer renderer;
    private final Predicate<EncodedManifest> selected;
    private final EventStream stream;
    private final Promise<Void> outcome = Promise.promise();

    private NamespaceView known;
    private boolean writing;
    private boolean owesInitialBookmark;

    WatchSession(
            ApiRequest call,
            EventStream stream,
            SnapshotHistory history,
            ManifestRenderer renderer,
            Predicate<EncodedManifest> selected,
            NamespaceView known) {
        this.call = call;
        this.stream = stream;
        this.history = history;
        this.renderer = renderer;
        this.selected = selected;
        this.known = known;
        this.owesInitialBookmark = call.flag("sendInitialEvents");
    }

    /** Ends a watch before its first event. Clients look for such an error in the stream, not in the status code. */
    static Future<Void> refuse(EventStream stream, RequestRefusedException refusal) {
        return stream.send(Stream.of(event("ERROR", List.of(ReplyFragment.of(JsonEncoder.encode(refusal.status()))))))
                .onSuccess(_ -> stream.end());
    }

    /** Completes when the watch is over. Without a positive timeout, it lasts as long as any may. */
    Future<Void> run(long timeoutSeconds) {
        long seconds = timeoutSeconds > 0 ? Math.min(timeoutSeconds, LONGEST.toSeconds()) : LONGEST.toSeconds();
        Vertx vertx = call.context().vertx();
        Context loop = vertx.getOrCreateContext();
        Runnable unsubscribe = history.onChange(() -> loop.runOnContext(_ -> catchUp()));
        long timer = vertx.setTimer(seconds * 1000, _ -> stream.end());
        stream.whenOver(outcome::tryComplete);
        catchUp();
        return outcome.future().andThen(_ -> {
            unsubscribe.run();
            vertx.cancelTimer(timer);
            stream.end();
        });
    }

    private void catchUp() {
        NamespaceView next = history.current().view(known.namespace());
        if (writing || next.version().equals(known.version())) {
            return;
        }
        Stream<List<ReplyFragment>> events = Stream.concat(changes(next), bookmark(next));
        known = next;
        owesInitialBookmark = false;
        writing = true;
        stream.send(events).onFailure(outcome::tryFail).onSuccess(_ -> {
            writing = false;
            catchUp();
        });
    }

    /**
     * A client resumes from the resourceVersion of the last event that it read. Only the last change carries the view's
     * version, so a client that was cut off before it is told to list again, and misses nothing.
     */
    private Stream<List<ReplyFragment>> changes(NamespaceView next) {
        List<WatchEvent> changes = WatchEvent.between(known, next, selected);
        return IntStream.range(0, changes.size()).mapToObj(i -> {
            EncodedManifest manifest = changes.get(i).manifest();
            String version = i == changes.size() - 1 ? next.version() : manifest.version();
            return event(changes.get(i).type().name(), renderer.single(next, manifest, version));
        });
    }

    private Stream<List<ReplyFragment>> bookmark(NamespaceView next) {
        return call.flag("allowWatchBookmarks")
                ? Stream.of(event("BOOKMARK", renderer.bookmark(next.version(), owesInitialBookmark)))
                : Stream.empty();
    }

    private static List<ReplyFragment> event(String type, List<ReplyFragment> object) {
        List<ReplyFragment> event = new ArrayList<>();
        event.add(ReplyFragment.of("{\"type\":\"" + type + "\",\"object\":"));
        event.addAll(object);
        event.add(END_OF_EVENT);
        return event;
    }
}
