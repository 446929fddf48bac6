package io.olm4j.packageserver.catalog;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.catalogsource.CatalogSourceStatus;
import io.olm4j.api.catalogsource.CatalogSourceStatus.RegistryService;
import io.olm4j.catalogclient.CatalogClient;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.packageserver.manifest.CatalogOrigin;
import io.olm4j.packageserver.manifest.EncodedManifest;
import io.olm4j.packageserver.manifest.PackageContent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One CatalogSource and its last complete content, which survives restarts of its server and changes of address. */
final class FollowedCatalog implements AutoCloseable {
    private final CatalogDialer dialer;
    private final Clock clock;
    private final CatalogMetrics metrics;
    private final Runnable onChange;

    private CatalogSource source;
    private List<PackageContent> packages = List.of();
    private int feedsOpened;
    private volatile @Nullable CatalogFeed feed;
    private volatile List<EncodedManifest> manifests = List.of();

    FollowedCatalog(
            CatalogSource source, CatalogDialer dialer, Clock clock, MeterRegistry registry, Runnable onChange) {
        this.source = source;
        this.dialer = dialer;
        this.clock = clock;
        this.onChange = onChange;
        this.metrics = new CatalogMetrics(
                registry,
                source.getMetadata().getNamespace(),
                source.getMetadata().getName());
        metrics.gauge("packages", () -> manifests.size());
        metrics.gauge("connected", () -> feed().filter(CatalogFeed::connected).isPresent() ? 1 : 0);
    }

    List<EncodedManifest> manifests() {
        return manifests;
    }

    Optional<CatalogClient> client(Duration timeAllowed) {
        return feed().map(current -> current.client(timeAllowed));
    }

    boolean tried() {
        return feed().map(CatalogFeed::tried).orElse(true);
    }

    void checkIfOlderThan(Duration interval) {
        feed().ifPresent(current -> current.checkIfOlderThan(interval));
    }

    void update(CatalogSource next) {
        boolean looksDifferent;
        synchronized (this) {
            looksDifferent = !origin(source).equals(origin(next));
            boolean edited = !next.spec().equals(source.spec())
                    || !next.getMetadata()
                            .getAnnotations()
                            .equals(source.getMetadata().getAnnotations());
            boolean cameUp = isReady(next) && !isReady(source);
            source = next;
            follow(edited, cameUp);
            if (looksDifferent) {
                assemble();
            }
        }
        if (looksDifferent) {
            onChange.run();
        }
    }

    @Override
    public void close() {
        feed().ifPresent(CatalogFeed::close);
        metrics.remove();
    }

    private Optional<CatalogFeed> feed() {
        return Optional.ofNullable(feed);
    }

    /** A feed that has failed for a while dials only every few seconds, so one is begun anew when the server comes up. */
    private void follow(boolean edited, boolean cameUp) {
        String address = address(source);
        CatalogFeed current = feed;
        if (address != null
                && (current == null || !current.address().equals(address) || (cameUp && !current.connected()))) {
            if (current != null) {
                current.close();
            }
            int serial = ++feedsOpened;
            String name = source.getMetadata().getNamespace() + "/"
                    + source.getMetadata().getName();
            feed = new CatalogFeed(name, address, dialer, clock, metrics, content -> accept(serial, content));
        } else if (current != null && edited) {
            current.check();
        } else if (current != null) {
            current.checkIfCheap();
        }
    }

    private void accept(int serial, List<PackageContent> content) {
        synchronized (this) {
            if (serial != feedsOpened) {
                return;
            }
            // Recent snapshots still hold the old packages, so one that has not changed is shared, not held twice.
            Map<String, PackageContent> known = new HashMap<>();
            packages.forEach(old -> known.put(old.version(), old));
            packages = content.stream()
                    .map(fresh -> known.getOrDefault(fresh.version(), fresh))
                    .toList();
            assemble();
        }
        onChange.run();
    }

    private void assemble() {
        CatalogOrigin origin = origin(source);
        manifests = packages.stream()
                .map(content -> new EncodedManifest(origin, content))
                .toList();
    }

    private static boolean isReady(CatalogSource source) {
        CatalogSourceStatus.ConnectionState connection = source.status().connectionState();
        return connection != null && "READY".equals(connection.lastObservedState());
    }

    /** Null until the catalog-operator has said that the catalog is served. */
    private static @Nullable String address(CatalogSource source) {
        RegistryService service = source.status().registryService();
        if (service == null) {
            return null;
        }
        String given = Objects.requireNonNullElse(source.spec().address(), "");
        return given.isEmpty()
                ? service.serviceName() + "." + service.serviceNamespace() + ".svc:" + service.port()
                : given;
    }

    private static CatalogOrigin origin(CatalogSource source) {
        ObjectMeta metadata = source.getMetadata();
        return new CatalogOrigin(
                metadata.getNamespace(),
                metadata.getName(),
                Objects.requireNonNullElse(source.spec().displayName(), ""),
                Objects.requireNonNullElse(source.spec().publisher(), ""),
                Objects.requireNonNullElse(source.spec().priority(), 0L),
                Instant.parse(metadata.getCreationTimestamp()),
                Map.copyOf(metadata.getLabels()));
    }
}
