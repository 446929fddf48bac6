package io.olm4j.packageserver.api;

import io.olm4j.packageserver.listing.Change;
import io.olm4j.packageserver.listing.History;
import io.olm4j.packageserver.listing.View;
import io.olm4j.packageserver.manifest.Fragment;
import io.olm4j.packageserver.manifest.Json;
import io.olm4j.packageserver.manifest.Manifest;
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
final class Watch {
    private static final Duration LONGEST = Duration.ofMinutes(25);
    private static final Fragment END_OF_EVENT = Fragment.of("}\n");

    private final Call call;
    private final History history;
    private final Renderer renderer;
    private final Predicate<Manifest> selected;
    private final EventStream stream;
    private final Promise<Void> outcome = Promise.promise();

    private View known;
    private boolean writing;
    private boolean owesInitialBookmark;

    Watch(Call call, EventStream stream, History history, Renderer renderer, Predicate<Manifest> selected, View known) {
        this.call = call;
        this.stream = stream;
        this.history = history;
        this.renderer = renderer;
        this.selected = selected;
        this.known = known;
        this.owesInitialBookmark = call.flag("sendInitialEvents");
    }

    /** Ends a watch before its first event. Clients look for such an error in the stream, not in the status code. */
    static Future<Void> refuse(EventStream stream, Refusal refusal) {
        return stream.send(Stream.of(event("ERROR", List.of(Fragment.of(Json.encode(refusal.status()))))))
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
        View next = history.current().view(known.namespace());
        if (writing || next.version().equals(known.version())) {
            return;
        }
        Stream<List<Fragment>> events = Stream.concat(changes(next), bookmark(next));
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
    private Stream<List<Fragment>> changes(View next) {
        List<Change> changes = Change.between(known, next, selected);
        return IntStream.range(0, changes.size()).mapToObj(i -> {
            Manifest manifest = changes.get(i).manifest();
            String version = i == changes.size() - 1 ? next.version() : manifest.version();
            return event(changes.get(i).type().name(), renderer.single(next, manifest, version));
        });
    }

    private Stream<List<Fragment>> bookmark(View next) {
        return call.flag("allowWatchBookmarks")
                ? Stream.of(event("BOOKMARK", renderer.bookmark(next.version(), owesInitialBookmark)))
                : Stream.empty();
    }

    private static List<Fragment> event(String type, List<Fragment> object) {
        List<Fragment> event = new ArrayList<>();
        event.add(Fragment.of("{\"type\":\"" + type + "\",\"object\":"));
        event.addAll(object);
        event.add(END_OF_EVENT);
        return event;
    }
}
