package io.olm4j.registry.serve;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.commandline.Failures;
import io.olm4j.registry.index.CatalogIndex;
import io.quarkus.runtime.ImageMode;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.QuarkusBindException;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import jakarta.enterprise.event.Observes;
import java.io.IOException;
import java.net.BindException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.graalvm.nativeimage.RuntimeOptions;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Opens the port while it loads the catalog, and then serves that until the process is told to stop. */
class CatalogServer implements QuarkusApplication {
    private static final Logger LOG = Logger.getLogger(CatalogServer.class);
    private static final long FREE_HEAP_BYTES = 2L << 20;

    /** Quarkus makes the instance and passes it only text, so these cross over by themselves. */
    private static volatile @Nullable FutureTask<CatalogIndex> loader;

    private static volatile long loadStart;

    private static volatile @Nullable String failure;

    private final ServedCatalog catalog;

    CatalogServer(ServedCatalog catalog) {
        this.catalog = catalog;
    }

    static void serve(String address, int port, boolean debug, Callable<CatalogIndex> load) throws IOException {
        System.setProperty("quarkus.http.host", address);
        System.setProperty("quarkus.http.port", Integer.toString(port));
        if (debug) {
            System.setProperty("quarkus.log.category.\"io.quarkus\".level", "INFO");
        }
        loadStart = System.nanoTime();
        loader = new FutureTask<>(load);
        Thread.ofPlatform().name("catalog-loader").daemon().start(loader);
        String endpoint = address + ":" + port;
        Quarkus.run(
                CatalogServer.class,
                (_, cause) -> {
                    if (cause != null) {
                        failure = describe(cause, endpoint);
                    }
                },
                endpoint);
        if (failure != null) {
            throw new IOException(failure);
        }
    }

    @Override
    public int run(String... endpoint) {
        LOG.infof("Listening on %s", endpoint[0]);

        try {
            CatalogIndex index = Objects.requireNonNull(loader).get();
            Duration loadTime = Duration.ofNanos(System.nanoTime() - loadStart);
            catalog.publish(index, loadTime);
            LOG.infof(
                    "Serving %d packages with %d bundles, loaded in %d ms",
                    index.packageNames().size(), index.bundleCount(), loadTime.toMillis());
            index.completeTable();
        } catch (ExecutionException | InterruptedException e) {
            failure = Failures.describe(requireNonNullElse(e.getCause(), e));
            catalog.fail(failure);
            return 1;
        }
        loader = null;
        releaseMemory();
        Quarkus.waitForExit();
        return 0;
    }

    void announceStop(@Observes ShutdownDelayInitiatedEvent event) {
        if (failure == null) {
            LOG.info("Stopping once the calls in progress have finished");
        }
    }

    /** Serving allocates so little that nothing else would hand the load's memory back. */
    private static void releaseMemory() {
        if (ImageMode.current().isNativeImage()) {
            // Until now, free heap was kept for the load to use again.
            RuntimeOptions.set("MaxHeapFree", FREE_HEAP_BYTES);
        }
        System.gc();
    }

    private static String describe(Throwable failure, String endpoint) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof QuarkusBindException
                    || cause instanceof BindException
                    || cause instanceof UnknownHostException) {
                return "cannot listen on " + endpoint + ": " + Failures.describe(cause);
            }
        }
        return Failures.describe(failure);
    }
}
