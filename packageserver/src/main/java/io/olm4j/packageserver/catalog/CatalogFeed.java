package io.olm4j.packageserver.catalog;

import io.olm4j.catalogclient.CatalogClient;
import io.olm4j.catalogclient.CatalogConnection;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.catalogclient.CatalogReadLoop;
import io.olm4j.catalogclient.ConnectionState;
import io.olm4j.catalogclient.ConnectionStatus;
import io.olm4j.packageserver.manifest.PackageContent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jboss.logging.Logger;

/** Reads the catalog at one address whenever it may have changed, on a thread that no other catalog waits for. */
final class CatalogFeed implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(CatalogFeed.class);
    private static final Duration TIME_ALLOWED = Duration.ofMinutes(5);

    /** {@link Catalogs} asks for checks sooner, as its settings say. */
    private static final Duration LONGEST_REST = Duration.ofDays(30);

    /** An address that is silent for this long no longer holds up a new replica. */
    private static final Duration SILENCE = Duration.ofSeconds(2);

    /** Nor does a server that has shown itself alive, and then sends nothing for this long. */
    private static final Duration STALL = Duration.ofSeconds(15);

    private final String catalog;
    private final Clock clock;
    private final CatalogMetrics metrics;
    private final Consumer<List<PackageContent>> sink;
    private final CatalogReadLoop reader = new CatalogReadLoop(this::attempt, () -> LONGEST_REST);
    private final CatalogConnection connection;

    private volatile Optional<String> digest = Optional.empty();
    private volatile Instant lastProgress;
    private volatile Instant lastCheck;
    private volatile boolean tried;
    private volatile boolean reached;

    CatalogFeed(
            String catalog,
            String address,
            CatalogDialer dialer,
            Clock clock,
            CatalogMetrics metrics,
            Consumer<List<PackageContent>> sink) {
        this.catalog = catalog;
        this.clock = clock;
        this.metrics = metrics;
        this.sink = sink;
        this.lastProgress = clock.instant();
        this.lastCheck = lastProgress;
        this.connection = dialer.dial(address, this::onStatus);
        reader.start();
    }

    String address() {
        return connection.address();
    }

    CatalogClient client(Duration timeAllowed) {
        return connection.client(timeAllowed);
    }

    boolean connected() {
        return connection.status().ready();
    }

    /** Whether a first attempt has ended, one way or the other, or has stalled. */
    boolean tried() {
        return tried || clock.instant().isAfter(lastProgress.plus(reached ? STALL : SILENCE));
    }

    void check() {
        lastCheck = clock.instant();
        reader.wake();
    }

    /** Checks only a server that can say its content is unchanged, since for any other a check is a full reading. */
    void checkIfCheap() {
        if (digest.isPresent()) {
            check();
        }
    }

    void checkIfOlderThan(Duration interval) {
        if (!clock.instant().isBefore(lastCheck.plus(interval))) {
            check();
        }
    }

    @Override
    public void close() {
        connection.close();
        reader.close();
    }

    private void onStatus(ConnectionStatus status) {
        if (status.ready()) {
            reached = true;
            lastProgress = clock.instant();
            check();
        } else if (status.loading() || status.state() == ConnectionState.TRANSIENT_FAILURE) {
            if (!status.loading() && (reached || !tried)) {
                LOG.infof("Catalog %s: waiting for its server: %s", catalog, status.detail());
            }
            reached = false;
            tried = true;
        }
    }

    private boolean attempt() throws InterruptedException {

        try {
            if (connected()) {
                read(connection.client(TIME_ALLOWED));
            }
            return true;
        } catch (RuntimeException e) {
            if (!Thread.currentThread().isInterrupted()) {
                metrics.countRead("failed");
                LOG.warnf("Catalog %s keeps the packages it had: %s", catalog, e.getMessage());
            }
            return false;
        } finally {
            tried = true;
        }
    }

    private void read(CatalogClient client) throws InterruptedException {
        Instant start = clock.instant();
        Optional<String> offered = client.contentDigest();
        if (offered.isPresent() && offered.equals(digest)) {
            metrics.countRead("unchanged");
            return;
        }
        List<PackageContent> packages = new CatalogReader(catalog, client, () -> lastProgress = clock.instant()).read();
        digest = offered;
        sink.accept(packages);
        metrics.countRead("complete");
        LOG.infof(
                "Catalog %s: read %d packages in %d ms",
                catalog,
                packages.size(),
                Duration.between(start, clock.instant()).toMillis());
    }
}
