package io.olm4j.packageserver.catalog;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.olmconfig.OlmConfig;
import io.olm4j.api.olmconfig.OlmConfigSpec;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.grpc.Bundle;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Durations;
import io.olm4j.packageserver.config.Settings;
import io.olm4j.packageserver.listing.ManifestSnapshot;
import io.olm4j.packageserver.listing.SnapshotHistory;
import io.olm4j.packageserver.manifest.EncodedManifest;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Follows every CatalogSource, and publishes a new snapshot whenever what they offer has changed. */
public final class Catalogs implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Catalogs.class);
    private static final long TICK_MILLIS = 1_000;

    /** A new replica waits no longer than this for a catalog that keeps answering, but slowly. */
    private static final Duration LONGEST_WARM_UP = Duration.ofMinutes(1);

    private static final Duration TIME_FOR_A_BUNDLE = Duration.ofSeconds(10);

    private final Settings settings;
    private final SnapshotHistory history;
    private final CatalogDialer dialer;
    private final Clock clock;
    private final MeterRegistry metrics;
    private final Instant started;
    private final ControllerRuntime cluster;
    private final Cache<CatalogSource> sources;
    private final Cache<Boolean> excludingGroups;
    private final Cache<OlmConfig> configs;
    private final Map<String, FollowedCatalog> byName = new ConcurrentHashMap<>();

    private Set<String> excluded = Set.of();
    private volatile Duration interval;
    private volatile boolean warm;

    public Catalogs(
            Settings settings, KubernetesClient client, CatalogDialer dialer, Clock clock, MeterRegistry metrics) {
        this.settings = settings;
        this.history = new SnapshotHistory(clock);
        this.dialer = dialer;
        this.clock = clock;
        this.metrics = metrics;
        this.started = clock.instant();
        this.interval = settings.interval();
        this.cluster = new ControllerRuntime(client, "packageserver");
        this.sources = cluster.watch(Kind.CATALOG_SOURCE).as(CatalogSource.class);
        this.excludingGroups = cluster.watch(Kind.OPERATOR_GROUP)
                .metadataOnly()
                .as(group -> JsonTrees.annotation(group, Annotations.EXCLUDE_GLOBAL_CATALOGS)
                                .equals("true")
                        ? true
                        : null);
        this.configs = cluster.watch(Kind.OLM_CONFIG).named(OlmConfig.NAME).as(OlmConfig.class);
    }

    public SnapshotHistory history() {
        return history;
    }

    /**
     * Asks a catalog's server for one bundle, and blocks meanwhile.
     *
     * @throws CatalogException if it does not answer
     */
    public Optional<Bundle> findBundle(EncodedManifest manifest, String channel, String name) {
        return Optional.ofNullable(byName.get(
                        manifest.origin().namespace() + "/" + manifest.origin().name()))
                .flatMap(catalog -> catalog.client(TIME_FOR_A_BUNDLE))
                .flatMap(client -> client.findBundle(manifest.name(), channel, name));
    }

    public void start(Vertx vertx) {
        sources.onChange((_, before, after) -> {
            if (before != null
                    && (after == null
                            || !after.getMetadata()
                                    .getUid()
                                    .equals(before.getMetadata().getUid()))) {
                remove(before);
            }
            if (after != null) {
                update(after);
            }
        });
        excludingGroups.onChange((_, _, _) -> regroup());
        configs.onChange((_, _, config) -> interval = config == null ? settings.interval() : interval(config));
        var _ = cluster.follow();
        vertx.setPeriodic(TICK_MILLIS, _ -> {
            byName.values().forEach(catalog -> catalog.checkIfOlderThan(interval));
            history.forgetOld();
        });
    }

    @Override
    public void close() {
        cluster.close();
        byName.values().forEach(FollowedCatalog::close);
    }

    /** What a new replica still waits for before it can give a complete answer. Once it has one, always nothing. */
    public Optional<String> awaited() {
        if (warm) {
            return Optional.empty();
        }
        Optional<String> awaited = cluster.awaited().or(this::untriedCatalog);
        if (awaited.isEmpty()) {
            publish();
            warm = true;
        }
        return awaited;
    }

    private Optional<String> untriedCatalog() {
        if (clock.instant().isAfter(started.plus(LONGEST_WARM_UP))) {
            return Optional.empty();
        }
        return sources.all().stream()
                .map(Catalogs::key)
                .filter(key -> Stream.ofNullable(byName.get(key)).noneMatch(FollowedCatalog::tried))
                .findFirst()
                .map(key -> "the first reading of catalog " + key);
    }

    private void update(CatalogSource source) {
        FollowedCatalog catalog = byName.get(key(source));
        if (catalog == null) {
            catalog = new FollowedCatalog(source, dialer, clock, metrics, this::publish);
        }
        // Held so that a quick first reading cannot publish before its catalog is in the map.
        synchronized (this) {
            catalog.update(source);
            byName.put(key(source), catalog);
        }
    }

    private void remove(CatalogSource source) {
        FollowedCatalog catalog = byName.remove(key(source));
        if (catalog != null) {
            catalog.close();
            publish();
        }
    }

    private synchronized void regroup() {
        if (!withoutGlobalCatalogs().equals(excluded)) {
            publish();
        }
    }

    private synchronized void publish() {
        excluded = withoutGlobalCatalogs();
        List<EncodedManifest> manifests = byName.values().stream()
                .flatMap(catalog -> catalog.manifests().stream())
                .toList();
        history.publish(
                new ManifestSnapshot(manifests, settings.globalNamespace().orElse(""), excluded));
    }

    private Set<String> withoutGlobalCatalogs() {
        return Set.copyOf(excludingGroups.keys().stream().map(Key::namespace).toList());
    }

    private Duration interval(OlmConfig config) {
        OlmConfigSpec.Features features = config.spec().features();
        String text = features == null ? null : features.packageServerSyncInterval();
        try {
            Duration configured = text == null ? Duration.ZERO : Durations.parse(text);
            return configured.isPositive() ? configured : settings.interval();
        } catch (IllegalArgumentException e) {
            LOG.warnf("Ignoring packageServerSyncInterval of the OLMConfig: %s", e.getMessage());
            return settings.interval();
        }
    }

    private static String key(CatalogSource source) {
        return source.getMetadata().getNamespace() + "/" + source.getMetadata().getName();
    }
}
