package io.olm4j.catalogoperator.catalogsource;

import static io.olm4j.json.JsonTrees.object;

import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.catalogsource.CatalogSourceStatus;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.catalog.CatalogFollower;
import io.olm4j.catalogoperator.catalog.Catalogs;
import io.olm4j.catalogoperator.catalog.ReleaseSightings;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.catalogoperator.catalogsource.pod.PodView;
import io.olm4j.catalogoperator.catalogsource.status.CatalogWorkload;
import io.olm4j.catalogoperator.catalogsource.status.ImageTemplate;
import io.olm4j.catalogoperator.catalogsource.status.PollSchedule;
import io.olm4j.catalogoperator.catalogsource.status.SourceStatus;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.controller.Cache;
import io.olm4j.controller.CacheReconciler;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.PolicyCache;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.Requeue;
import io.olm4j.json.JsonTrees;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Serves each CatalogSource, connects to it, and says on it how that goes. */
@Singleton
@ControllerConfiguration(name = "catalogsource")
final class CatalogSourceReconciler extends CacheReconciler<CatalogSource> {
    private static final Duration RETRY = Duration.ofSeconds(5);

    private final ControllerRuntime cluster;
    private final Cache<CatalogSource> sources;
    private final Catalogs catalogs;
    private final CatalogPodManager servers;
    private final PolicyCache policies;
    private final ReleaseSightings sightings;
    private final Cache<Key> sighted;
    private final Settings settings;
    private final Clock clock;

    CatalogSourceReconciler(
            ControllerRuntime cluster,
            Caches caches,
            Catalogs catalogs,
            CatalogPodManager servers,
            ReleaseSightings sightings,
            Settings settings,
            Clock clock) {
        super(cluster, CatalogSource::new, settings.resync());
        this.cluster = cluster;
        this.sources = caches.catalogSources();
        this.catalogs = catalogs;
        this.servers = servers;
        this.policies = caches.policies();
        this.sightings = sightings;
        this.sighted = ReleaseSightings.watchRecords(cluster, settings);
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    protected void watch(ReconcileTriggers<CatalogSource> triggers) {
        triggers.on(sources);
        servers.watch(triggers);
        triggers.on(sighted, (_, catalog) -> List.of(catalog));
        policies.onChange(namespace -> sources.keysIn(namespace).forEach(triggers::fire));
        catalogs.onChange(catalog -> triggers.fire(new Key(catalog.namespace(), catalog.name())));
    }

    @Override
    protected Requeue reconcile(Key key) {
        CatalogKey catalog = new CatalogKey(key.namespace(), key.name());
        CatalogSource source = sources.get(key).orElse(null);
        if (source == null || source.isMarkedForDeletion()) {
            catalogs.forget(catalog);
            sightings.forget(catalog);
            return Requeue.NEVER;
        }
        ImageTemplate template = template(source);
        if (template != null
                && template.resolved()
                && !template.image().equals(source.spec().image())) {
            cluster.api().patch(Kind.CATALOG_SOURCE, key, object("spec", object("image", template.image())));
            return Requeue.RESYNC;
        }
        // Read once, or a poll that falls due in this pass would be neither made nor scheduled.
        Instant began = clock.instant();
        CatalogWorkload workload = servers.run(source, began);
        CatalogFollower feed = catalogs.feed(catalog, source.getMetadata().getUid());
        feed.setImages(servers.digestsOf(source));
        connect(feed, source, workload);

        CatalogSourceStatus status = new SourceStatus(
                        source,
                        workload,
                        feed.connection().orElse(null),
                        feed.dialled(),
                        feed.state(),
                        template,
                        clock.instant())
                .toStatus();
        if (!status.equals(source.status())) {
            cluster.api()
                    .replaceStatus(
                            Kind.CATALOG_SOURCE, key, source.getMetadata().getResourceVersion(), cluster.tree(status));
        }
        Optional.ofNullable(feed.state().content()).ifPresent(content -> sightings.of(catalog, content));
        return next(source, workload, began);
    }

    private @Nullable ImageTemplate template(CatalogSource source) {
        String template = source.getMetadata().getAnnotations().getOrDefault(ImageTemplate.ANNOTATION, "");
        if (template.isEmpty()) {
            return null;
        }
        String version = cluster.api()
                .get("/version")
                .map(answer -> JsonTrees.text(answer, "/gitVersion"))
                .orElse("");
        return ImageTemplate.expand(template, version);
    }

    private void connect(CatalogFollower feed, CatalogSource source, CatalogWorkload workload) {
        PodView pod = workload.serving();
        if (CatalogSourceSpecs.fault(source).isEmpty()
                && (workload.serves() || !CatalogSourceSpecs.address(source).isEmpty())) {
            feed.connect(SourceStatus.address(source), pod == null ? "" : pod.uid(), clock.instant());
        } else {
            feed.disconnect(workload.absence());
        }
        feed.setHealthy(workload.problem() == null);
    }

    /** Nothing is watched that would tell of a ConfigMap being made, or of a quota being raised. */
    private Requeue next(CatalogSource source, CatalogWorkload workload, Instant began) {
        if (workload.fault().isPresent() && CatalogSourceSpecs.fault(source).isEmpty()) {
            return Requeue.after(RETRY);
        }
        return PollSchedule.of(source)
                .flatMap(polling -> polling.pause(began, workload.polled()))
                .filter(pause -> pause.compareTo(settings.resync()) < 0)
                .map(Requeue::after)
                .orElse(Requeue.RESYNC);
    }
}
