package io.olm4j.controller;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.json.JsonTrees;
import io.olm4j.retry.Backoff;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Keeps the caches of one watch filled: lists, then watches, and lists again when the watch has expired.
 *
 * <p>The fabric8 informer is not used because it cannot ask for metadata only, holds a whole page of typed objects at
 * once, and stops for all objects when one does not fit its model.
 */
final class Informer implements Runnable {
    private static final Logger LOG = Logger.getLogger(Informer.class);
    private static final Backoff PAUSES = new Backoff(Duration.ofMillis(200), Duration.ofSeconds(5));

    /** So many failures in a row are more than a dropped connection, and get one warning. */
    private static final int LASTING_FAILURES = 5;

    private static final int PAGE_SIZE = 500;
    private static final int GONE = 410;
    private static final int TOO_MANY_REQUESTS = 429;

    /** A connection that has died silently is noticed when its watch is overdue: after this long, as by client-go. */
    static final Duration LONGEST_WATCH = Duration.ofSeconds(45);

    private static final Duration LONGEST_LIST = Duration.ofMinutes(2);

    private final ApiTransport transport;
    private final List<Cache<?>> caches;
    private final Watch watch;
    private final Duration longestWatch;
    private final CompletableFuture<Void> filled = new CompletableFuture<>();
    private volatile String problem = "";
    private long version;

    Informer(ApiTransport transport, List<Cache<?>> caches, Duration longestWatch) {
        this.longestWatch = longestWatch;
        this.transport = transport;
        this.caches = caches;
        this.watch = caches.getFirst().watch();
    }

    CompletableFuture<Void> filled() {
        return filled;
    }

    /** What it has yet to list, and why. */
    Optional<String> awaited() {
        return filled.isDone()
                ? Optional.empty()
                : Optional.of("the list of " + watch.kind().plural() + problem);
    }

    @Override
    public void run() {
        int failures = 0;
        try {
            while (!Thread.currentThread().isInterrupted()) {
                try {
                    if (version == 0 || (failures > 0 && hasGoneBack())) {
                        list();
                    }
                    watch();
                    failures = 0;
                } catch (IOException | RuntimeException e) {
                    problem = ": " + e.getMessage();
                    if (++failures == LASTING_FAILURES) {
                        LOG.warnf(
                                "Cannot watch %s, and will keep trying%s",
                                watch.kind().plural(), problem);
                    }
                }
                Thread.sleep(PAUSES.after(failures + 1));
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** Asked after a watch has broken off, which may be all that we saw of a restore. */
    private boolean hasGoneBack() throws IOException {
        return JsonTrees.resourceVersion(read("&limit=1", "List", longestWatch, JsonParser::readValueAsTree)) < version;
    }

    private void list() throws IOException {
        Set<Key> present = new HashSet<>();
        caches.forEach(Cache::beginList);
        JsonNode page = MissingNode.getInstance();
        do {
            String next = ApiPaths.encode(page.path("continue").asText());
            page = read(
                    "&limit=" + PAGE_SIZE + "&continue=" + next,
                    "List",
                    LONGEST_LIST,
                    parser -> readPage(parser, present));
        } while (!page.path("continue").asText().isEmpty());
        version = Long.parseLong(page.path("resourceVersion").asText());
        caches.forEach(cache -> cache.listed(present, version));
        filled.complete(null);
    }

    /** Hands the items to the cache one at a time, and returns the list's own metadata. */
    private JsonNode readPage(JsonParser parser, Set<Key> present) throws IOException {
        JsonNode metadata = MissingNode.getInstance();
        parser.nextToken();
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
                while (parser.nextToken() == JsonToken.START_OBJECT) {
                    ObjectNode object = ResourceClient.normalised(watch.kind(), parser.readValueAsTree());
                    present.add(Key.of(object));
                    deliver(object, Cache.Origin.LIST);
                }
            } else if (field.equals("metadata")) {
                metadata = parser.readValueAsTree();
            } else {
                parser.skipChildren();
            }
        }
        return metadata;
    }

    /**
     * An API server that could not be reached may have come back with a restored etcd. It would accept our version, which
     * now means another time or none yet, so only a new list tells the truth.
     */
    private void watch() throws IOException {
        long seconds = ThreadLocalRandom.current()
                .nextLong(longestWatch.toSeconds() * 3 / 4, longestWatch.toSeconds() * 9 / 10 + 1);
        String query = "&watch=true&allowWatchBookmarks=true&timeoutSeconds=" + seconds + "&resourceVersion=" + version;
        try {
            read(query, "", longestWatch, parser -> {
                while (parser.nextToken() != null) {
                    handle(parser.readValueAsTree());
                }
                return MissingNode.getInstance();
            });
        } catch (ApiException e) {
            if (e.code() != TOO_MANY_REQUESTS) {
                version = 0;
            }
            if (e.code() != GONE) {
                throw e;
            }
        }
    }

    private void handle(ObjectNode event) {
        ObjectNode object = event.withObjectProperty("object");
        long eventVersion = JsonTrees.resourceVersion(object);
        switch (event.path("type").asText()) {
            case "ADDED", "MODIFIED" -> deliver(ResourceClient.normalised(watch.kind(), object), Cache.Origin.WATCH);
            case "DELETED" -> caches.forEach(cache -> cache.deleted(object));
            case "BOOKMARK" -> LOG.tracef("%s are at version %d", watch.kind().plural(), eventVersion);
            default ->
                throw new ApiException(
                        object.path("code").asInt(),
                        object.path("reason").asText(),
                        object.path("message").asText());
        }
        version = eventVersion;
        caches.forEach(cache -> cache.advanceTo(version));
    }

    /** Each cache's reader owns the tree that it is given. */
    private void deliver(ObjectNode object, Cache.Origin origin) {
        for (Cache<?> cache : caches) {
            if (!cache.holds(object, origin)) {
                cache.watched(cache.equals(caches.getLast()) ? object : object.deepCopy(), origin);
            }
        }
    }

    private interface Reading {
        JsonNode from(JsonParser parser) throws IOException;
    }

    /** The deadline ends a read from a server that has vanished without closing the connection. */
    private JsonNode read(String query, String kindSuffix, Duration deadline, Reading reading) throws IOException {
        String accept = watch.isMetadataOnly()
                ? "application/json;as=PartialObjectMetadata" + kindSuffix + ";g=meta.k8s.io;v=v1"
                : "application/json";
        CompletableFuture<Void> done = new CompletableFuture<>();
        try (InputStream body = transport.stream(
                transport.request(watch.path() + query).header("Accept", accept),
                kindSuffix.isEmpty() ? deadline.dividedBy(4) : deadline)) {
            var _ = done.orTimeout(deadline.toMillis(), TimeUnit.MILLISECONDS).exceptionally(_ -> {
                close(body);
                return null;
            });
            try (JsonParser parser = ApiTransport.JSON.createParser(body)) {
                return reading.from(parser);
            }
        } finally {
            done.complete(null);
        }
    }

    private static void close(InputStream body) {
        try {
            body.close();
        } catch (IOException e) {
            LOG.debug("Cannot close a stalled watch", e);
        }
    }
}
