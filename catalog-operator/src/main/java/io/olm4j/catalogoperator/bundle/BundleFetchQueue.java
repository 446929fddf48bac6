package io.olm4j.catalogoperator.bundle;

import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.BundleState;
import io.olm4j.catalogoperator.bundle.model.KeptBundle;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.catalog.Catalogs;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.policy.ImageRules;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Fetches bundles in the background. Asking for a bundle starts a fetch, and a listener tells when to ask again: once
 * it has ended, and once a failed one may be repeated. So nothing is retried that nobody wants any more.
 */
@Singleton
public final class BundleFetchQueue {
    private static final Logger LOG = Logger.getLogger(BundleFetchQueue.class);

    /** Most fetches end within this time, and waiting for them saves writing that they are under way. */
    private static final Duration QUICK = Duration.ofSeconds(1);

    /** For this long a tag is taken not to have moved. */
    private static final Duration FRESH = Duration.ofSeconds(30);

    private final ResourceClient api;
    private final Settings settings;
    private final Caches caches;
    private final BundleFetcher fetcher;
    private final Map<Request, Fetch> fetches = new ConcurrentHashMap<>();
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

    /** An edit of the CatalogSource, such as a new pull secret, makes another request, which starts at once. */
    private record Request(
            BundleOrigin origin,
            String catalogUid,
            @Nullable Long generation,
            UnpackRetryPolicy patience,
            ImageRules rules) {}

    BundleFetchQueue(
            ControllerRuntime cluster, Settings settings, Caches caches, Catalogs catalogs, BundleFetcher fetcher) {
        this.api = cluster.api();
        this.settings = settings;
        this.caches = caches;
        this.fetcher = fetcher;
        // New content may hold other manifests under an old name.
        catalogs.onChange(catalog -> fetches.entrySet()
                .removeIf(entry -> entry.getKey().origin().catalog().equals(catalog)
                        && entry.getValue().isDone()));
    }

    /** The listener hears the namespaces in which to ask again. It must be quick. */
    public void onChange(Consumer<String> listener) {
        listeners.add(listener);
    }

    /** The bundle from an origin; if that has a digest, exactly that content. Waits for a second at most. */
    public BundleState unpack(String namespace, BundleOrigin origin) {
        CatalogKey catalog = origin.catalog();
        if (!settings.isVisible(catalog.namespace(), namespace)) {
            return prevented(origin, "the catalog " + catalog + " does not serve the namespace " + namespace);
        }
        ImageRules rules = caches.policies().of(namespace).images();
        Optional<UnpackedBundle> stored = BundleFetcher.needsVerifying(origin, rules)
                ? Optional.empty()
                : fetcher.stored(origin).or(() -> kept(namespace, origin));
        if (stored.isPresent()) {
            return new BundleState.Ready(stored.get());
        }
        Optional<CatalogSource> source = caches.catalogSources().get(catalog.namespace(), catalog.name());
        if (source.isEmpty()) {
            return prevented(origin, "the catalog " + catalog + " does not exist");
        }
        UnpackRetryPolicy patience;
        try {
            patience = UnpackRetryPolicy.of(groupAnnotations(namespace), settings.unpackTimeout());
        } catch (IllegalArgumentException e) {
            return prevented(origin, String.valueOf(e.getMessage()));
        }
        var metadata = source.get().getMetadata();
        Request request = new Request(origin, metadata.getUid(), metadata.getGeneration(), patience, rules);
        return fetches.computeIfAbsent(request, _ -> new Fetch(request, source.get()))
                .ask(namespace);
    }

    /** The manifests of a bundle that has been fetched, as the text of which its digest is the hash. */
    public Optional<String> storedText(BundleOrigin origin) {
        return fetcher.storedText(origin);
    }

    /** It never enters the store, which serves other namespaces too. */
    private Optional<UnpackedBundle> kept(String namespace, BundleOrigin origin) {
        return origin.digest().isEmpty()
                ? Optional.empty()
                : api.get(Kind.SECRET, KeptBundle.keyOf(namespace, origin.digest()))
                        .flatMap(secret -> KeptBundle.read(secret, origin));
    }

    private Map<String, String> groupAnnotations(String namespace) {
        List<OperatorGroup> groups = caches.operatorGroups().inNamespace(namespace);
        return groups.size() == 1 ? groups.getFirst().getMetadata().getAnnotations() : Map.of();
    }

    private static BundleState prevented(BundleOrigin origin, String cause) {
        return failed(origin, "ErrorPreventedUnpacking", cause);
    }

    private static BundleState.Failed failed(BundleOrigin origin, String reason, String cause) {
        return new BundleState.Failed(reason, "Bundle unpacking failed for " + origin.name() + ": " + cause);
    }

    private static void after(Duration delay, Runnable action) {
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS)
                .execute(action);
    }

    /** The attempts at one request. */
    private final class Fetch {
        private final Request request;
        private final CatalogSource source;
        private final long began = System.nanoTime();
        private final Set<String> askers = ConcurrentHashMap.newKeySet();
        private volatile @Nullable BundleOrigin result;
        private volatile BundleState.@Nullable Failed failure;
        private boolean due = true;
        private int attempts;

        Fetch(Request request, CatalogSource source) {
            this.request = request;
            this.source = source;
        }

        boolean isDone() {
            return result != null;
        }

        BundleState ask(String namespace) {
            askers.add(namespace);
            startIfDue().ifPresent(this::waitBriefly);
            BundleOrigin found = result;
            if (found == null) {
                BundleOrigin origin = request.origin();
                return Objects.<BundleState>requireNonNullElse(
                        failure,
                        new BundleState.Pending("unpacking the bundle " + origin.name() + " " + origin.image()));
            }
            Optional<UnpackedBundle> bundle = fetcher.stored(found);
            if (bundle.isPresent()) {
                return new BundleState.Ready(bundle.get());
            }
            fetches.remove(request, this);
            after(QUICK, this::announce);
            return new BundleState.Pending("unpacking the bundle " + found.name() + " again, as it has left the cache");
        }

        private synchronized Optional<Thread> startIfDue() {
            if (!due) {
                return Optional.empty();
            }
            due = false;
            attempts++;
            int attempt = attempts;
            Thread thread = Thread.ofPlatform().daemon().name("unpack").start(() -> run(attempt));
            return attempt == 1 ? Optional.of(thread) : Optional.empty();
        }

        private void waitBriefly(Thread attempt) {
            try {
                var _ = attempt.join(QUICK);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }

        private void run(int attempt) {
            try {
                result = fetcher.fetch(
                        source,
                        request.origin(),
                        request.rules(),
                        request.patience().limit());
                after(FRESH, () -> fetches.remove(request, this));
            } catch (UnpackException e) {
                fail(attempt, e.reason(), e.getMessage());
            } catch (InterruptedException | RuntimeException e) {
                LOG.errorf(
                        e, "Unpacking %s failed unexpectedly", request.origin().name());
                fail(attempt, "ErrorPreventedUnpacking", e.toString());
            }
            announce();
        }

        private void fail(int attempt, String reason, String cause) {
            boolean late = Duration.ofNanos(System.nanoTime() - began)
                            .compareTo(request.patience().limit())
                    >= 0;
            failure = failed(request.origin(), reason, (late ? "DeadlineExceeded: " : "") + cause);
            after(request.patience().pauseAfter(attempt), () -> {
                synchronized (this) {
                    due = true;
                }
                announce();
                after(FRESH, () -> forgetIfUnwanted(attempt));
            });
        }

        private synchronized void forgetIfUnwanted(int attempt) {
            if (attempts == attempt) {
                fetches.remove(request, this);
            }
        }

        private void announce() {
            askers.forEach(namespace -> listeners.forEach(listener -> listener.accept(namespace)));
        }
    }
}
