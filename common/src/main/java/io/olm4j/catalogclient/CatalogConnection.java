package io.olm4j.catalogclient;

import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A connection to one catalog address that mends itself.
 *
 * <p>Each attempt looks the name up again and makes a new channel, because gRPC's own reconnection waits for up to two
 * minutes and logs a starting catalog as a fault. {@code READY} is announced anew for each server that is reached, so
 * it is the cue to read the catalog again. {@code TRANSIENT_FAILURE} lasts until a server answers.
 */
public final class CatalogConnection implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(CatalogConnection.class);

    /** Finds a server that vanished without closing its socket. Go servers hang up on clients that use pings. */
    private static final long HEALTH_INTERVAL_SECONDS = 30;

    private final String address;
    private final CatalogDialer dialer;
    private final Consumer<ConnectionStatus> listener;
    private final Thread thread;
    private final RedialPause backoff = new RedialPause();

    private volatile ConnectionStatus status = ConnectionStatus.IDLE;
    private volatile @Nullable ManagedChannel readyChannel;
    private volatile boolean closed;

    CatalogConnection(String address, CatalogDialer dialer, Consumer<ConnectionStatus> listener) {
        this.address = address;
        this.dialer = dialer;
        this.listener = listener;
        this.thread = Thread.ofPlatform().name("catalog-connection").daemon().unstarted(this::follow);
    }

    void start() {
        thread.start();
    }

    public String address() {
        return address;
    }

    public ConnectionStatus status() {
        return status;
    }

    /**
     * A client of the server that is connected now, whose calls share one deadline.
     *
     * @throws CatalogException if the connection is not ready
     */
    public CatalogClient client(Duration timeAllowed) {
        ManagedChannel channel = readyChannel;
        if (channel == null) {
            throw new CatalogException("the catalog at " + address + " is not ready: " + status.detail());
        }
        return new CatalogClient(channel, timeAllowed);
    }

    /** Stops dialling and fails the calls in progress. The listener then hears {@code SHUTDOWN}, last of all. */
    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }

    private void follow() {
        announce(ConnectionStatus.CONNECTING);
        try {
            for (int attempt = 0; !closed; attempt++) {
                connect(attempt);
                backoff.pause();
            }
        } catch (InterruptedException _) {
            LOG.debugf("Closing the connection to %s", address);
        }
        announce(ConnectionStatus.SHUTDOWN);
    }

    private void connect(int attempt) throws InterruptedException {
        try {
            hold(dialer.channel(address, attempt));
            announce(ConnectionStatus.CONNECTING);
        } catch (RuntimeException e) {
            if (!closed) {
                announce(ConnectionStatus.failed(Objects.requireNonNullElse(e.getMessage(), e.toString())));
            }
        }
    }

    /** Returns when a connection that was ready has ended. */
    private void hold(ManagedChannel channel) throws InterruptedException {
        try {
            while (!HealthCheck.serving(channel, address)) {
                if (!status.loading()) {
                    backoff.reset();
                }
                announce(ConnectionStatus.LOADING);
                backoff.pause();
            }
            CountDownLatch lost = new CountDownLatch(1);
            channel.notifyWhenStateChanged(ConnectivityState.READY, lost::countDown);
            readyChannel = channel;
            announce(ConnectionStatus.READY);
            backoff.reset();
            boolean alive = true;
            while (alive) {
                alive = !lost.await(HEALTH_INTERVAL_SECONDS, TimeUnit.SECONDS) && HealthCheck.serving(channel, address);
            }
        } finally {
            readyChannel = null;
            // A server that said goodbye finishes the calls that it has begun. One that fell silent never will.
            if (!closed && channel.getState(false) == ConnectivityState.IDLE) {
                channel.shutdown();
            } else {
                channel.shutdownNow();
            }
        }
    }

    private void announce(ConnectionStatus next) {
        if (next.equals(status)) {
            return;
        }
        LOG.debugf("The connection to %s is %s %s", address, next.state(), next.detail());
        status = next;
        try {
            listener.accept(next);
        } catch (RuntimeException e) {
            LOG.errorf(e, "The listener of the connection to %s failed", address);
        }
    }
}
