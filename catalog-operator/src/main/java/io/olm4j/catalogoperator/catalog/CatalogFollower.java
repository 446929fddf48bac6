package io.olm4j.catalogoperator.catalog;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogclient.CatalogClient;
import io.olm4j.catalogclient.CatalogConnection;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.catalogclient.CatalogException;
import io.olm4j.catalogclient.CatalogReadLoop;
import io.olm4j.catalogclient.ConnectionState;
import io.olm4j.catalogclient.ConnectionStatus;
import io.olm4j.catalogoperator.catalog.model.CatalogState;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One catalog: its connection, and a thread that reads it whenever a server is reached, and now and then after. */
public final class CatalogFollower {
    private static final Logger LOG = Logger.getLogger(CatalogFollower.class);
    private static final Duration TIME_TO_READ = Duration.ofMinutes(10);
    private static final Duration CHECK_BY_DIGEST = Duration.ofSeconds(30);
    private static final Duration CHECK_BY_READING = Duration.ofMinutes(5);

    private final CatalogKey key;
    private final String uid;
    private final CatalogDialer dialer;
    private final MeterRegistry meters;
    private final Runnable changed;
    private final Counter snapshots;
    private final Gauge ready;
    private final CatalogReadLoop reader = new CatalogReadLoop(() -> !isConnected() || read(), this::untilNextCheck);

    private volatile @Nullable CatalogConnection connection;
    private volatile @Nullable CatalogContent content;
    private volatile @Nullable String readProblem;
    private volatile @Nullable String absence;
    private volatile boolean healthy = true;
    private volatile Set<String> images = Set.of();
    private volatile Set<String> imagesOfContent = Set.of();
    private String server = "";
    private Instant dialled = Instant.EPOCH;
    private Optional<String> digest = Optional.empty();

    CatalogFollower(CatalogKey key, String uid, CatalogDialer dialer, MeterRegistry meters, Runnable changed) {
        this.key = key;
        this.uid = uid;
        this.dialer = dialer;
        this.meters = meters;
        this.changed = changed;
        Tags tags = Tags.of("namespace", key.namespace(), "name", key.name());
        snapshots = meters.counter("catalog_source_snapshots_total", tags);
        ready = Gauge.builder("catalogsource_ready", () -> isConnected() ? 1 : 0)
                .tags(tags)
                .register(meters);
        reader.start();
    }

    /** Dials the address, and dials anew if {@code instance}, which names the server behind it, has changed. */
    public void connect(String address, String instance, Instant now) {
        String wanted = address + " " + instance;
        if (!wanted.equals(server)) {
            absence = null;
            hangUp();
            server = wanted;
            dialled = now;
            connection = dialer.dial(address, _ -> connectionChanged());
            connectionChanged();
        }
    }

    /** Stops dialling, because there is no server for the given reason. The content stays. */
    public void disconnect(String why) {
        if (connection != null || !why.equals(absence)) {
            absence = why;
            hangUp();
            changed.run();
        }
    }

    /** Tells the digests of the pods that may answer. Once one has gone, the content is checked without it. */
    public void setImages(Set<String> digests) {
        if (!digests.equals(images)) {
            images = digests;
            reader.wake();
        }
    }

    public void setHealthy(boolean value) {
        if (healthy != value) {
            healthy = value;
            changed.run();
        }
    }

    public Optional<ConnectionStatus> connection() {
        return Optional.ofNullable(connection).map(CatalogConnection::status);
    }

    public Instant dialled() {
        return dialled;
    }

    public CatalogState state() {
        ConnectionStatus status = connection().orElse(null);
        if (status == null) {
            return new CatalogState(content, absence, healthy, imagesOfContent);
        }
        if (status.loading() || status.state() == ConnectionState.TRANSIENT_FAILURE) {
            return new CatalogState(content, status.detail(), healthy, imagesOfContent);
        }
        // The reader clears the problem after it has set the content, so they are read in the opposite order.
        String problem = readProblem;
        return new CatalogState(content, problem, healthy, imagesOfContent);
    }

    String uid() {
        return uid;
    }

    CatalogClient client(Duration timeAllowed) {
        CatalogConnection current = connection;
        if (current == null) {
            throw new CatalogException("the catalog " + key + " is not connected");
        }
        return current.client(timeAllowed);
    }

    void close() {
        reader.close();
        hangUp();
        meters.remove(snapshots);
        meters.remove(ready);
    }

    private boolean isConnected() {
        return connection().filter(ConnectionStatus::ready).isPresent();
    }

    private void hangUp() {
        CatalogConnection old = connection;
        connection = null;
        server = "";
        if (old != null) {
            old.close();
        }
    }

    private void connectionChanged() {
        reader.wake();
        changed.run();
    }

    private Duration untilNextCheck() {
        return digest.isPresent() ? CHECK_BY_DIGEST : CHECK_BY_READING;
    }

    private boolean read() {
        CatalogContent before = content;
        Set<String> imagesBefore = imagesOfContent;
        Set<String> answering = new HashSet<>(images);
        String problem = null;
        try {
            CatalogClient client = client(TIME_TO_READ);
            Optional<String> latest = client.contentDigest();
            if (latest.isEmpty() || !latest.equals(digest)) {
                CatalogContent read = ContentReader.read(client);
                snapshots.increment();
                digest = latest;
                if (!read.equals(before)) {
                    // First, so that new content is never seen under the old images alone.
                    imagesOfContent = Stream.of(imagesBefore, answering, images)
                            .flatMap(Set::stream)
                            .collect(Collectors.toUnmodifiableSet());
                    content = read;
                    LOG.infof(
                            "Catalog %s offers %d packages",
                            key, read.packages().size());
                }
            }
            answering.addAll(images);
            imagesOfContent = Set.copyOf(answering);
        } catch (RuntimeException e) {
            problem = requireNonNullElse(e.getMessage(), e.toString());
            LOG.debugf(e, "Cannot read the catalog %s", key);
        }
        if (!Objects.equals(problem, readProblem)
                || !Objects.equals(content, before)
                || !imagesOfContent.equals(imagesBefore)) {
            readProblem = problem;
            changed.run();
        }
        return problem == null;
    }
}
