package io.olm4j.catalogoperator.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.BundleLog;
import io.olm4j.bundle.LogSeal;
import io.olm4j.catalogoperator.cache.Awaitable;
import io.olm4j.catalogoperator.catalogsource.pod.PodView;
import io.olm4j.catalogoperator.catalogsource.pod.PodView.Stage;
import io.olm4j.catalogoperator.catalogsource.pod.UnpackPod;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Has a kubelet pull a bundle into a pod, and reads the bundle from that pod's log. */
@Singleton
final class NodePull {
    private static final Logger LOG = Logger.getLogger(NodePull.class);

    /** Names the process that waits for the pod, so that its successor can clear away what it left. */
    private static final String PROCESS_LABEL = "olm4j.io/unpacker";

    private static final Set<Stage> UNDER_WAY = Set.of(Stage.STARTING, Stage.LOADING, Stage.READY);

    private static final long RETRY_SECONDS = 5;

    private final String process = UUID.randomUUID().toString();
    private final ResourceClient api;
    private final Settings settings;
    private final Awaitable<PodView> pods;

    /** The files, and the digest of the image if the node tells it. */
    record Pulled(BundleFiles files, String digest) {}

    NodePull(ControllerRuntime cluster, Settings settings) {
        this.api = cluster.api();
        this.settings = settings;
        this.pods =
                new Awaitable<>(cluster.watch(Kind.POD).withLabel(PROCESS_LABEL).as(PodView::of));
        cluster.whenLeading(() -> Thread.ofPlatform().daemon().start(this::deleteAbandoned));
    }

    Pulled pull(CatalogSource source, String image, Duration limit) throws IOException, InterruptedException {
        LogSeal seal = LogSeal.create();
        ObjectNode desired = UnpackPod.of(source, image, seal.recipient(), settings);
        JsonTrees.labels(desired).put(PROCESS_LABEL, process);
        Key key = Key.of(api.create(Kind.POD, desired));
        try {
            PodView pod = pods.await(key, view -> !UNDER_WAY.contains(view.stage()), limit)
                    .orElseThrow(() -> new IOException("the unpacking pod was deleted"));
            if (UNDER_WAY.contains(pod.stage())) {
                throw new IOException("the unpacking pod did not finish in time"
                        + (pod.stage() == Stage.STARTING ? ": " + pod.detail() : ""));
            }
            if (pod.stage() != Stage.FINISHED) {
                throw new IOException(pod.detail());
            }
            return new Pulled(readLog(key, seal, image), pod.digest());
        } finally {
            delete(key);
        }
    }

    private BundleFiles readLog(Key pod, LogSeal seal, String image) throws IOException {
        try (InputStream log = api.log(pod, UnpackPod.CONTAINER)) {
            return BundleLog.read(log, seal, image);
        } catch (ApiException e) {
            throw new IOException("cannot read the unpacking pod's log: " + e.getMessage(), e);
        }
    }

    private void deleteAbandoned() {
        for (Key key : pods.cache().keys()) {
            if (pods.cache()
                    .get(key)
                    .filter(pod -> !pod.label(PROCESS_LABEL).equals(process))
                    .isPresent()) {
                delete(key);
            }
        }
    }

    private void delete(Key pod) {
        try {
            api.delete(Kind.POD, pod);
        } catch (ApiException e) {
            if (e.isPassing()) {
                Executor ownThread = task -> Thread.ofPlatform().daemon().start(task);
                CompletableFuture.delayedExecutor(RETRY_SECONDS, TimeUnit.SECONDS, ownThread)
                        .execute(() -> delete(pod));
            } else {
                LOG.warnf("The unpacking pod %s stays until the next start: %s", pod, e.getMessage());
            }
        }
    }
}
