package io.olm4j.controller;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.olm4j.api.Key;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.UUID;
import org.jboss.logging.Logger;

/**
 * Elects one replica through a Lease, and says before each write whether the lease is still certain to be ours.
 *
 * <p>A leader that cannot reach the API server stops writing but keeps trying, and carries on if nobody has taken its
 * place. The fabric8 elector is not used because it gives up instead, and lets one unanswered request outlast the lease.
 */
final class Leadership {
    private static final Logger LOG = Logger.getLogger(Leadership.class);
    private static final Duration LEASE = Duration.ofSeconds(15);
    private static final Duration WRITING_TIME = Duration.ofSeconds(12);
    private static final Duration REQUEST_TIME = Duration.ofSeconds(4);
    private static final Duration LEADER_PAUSE = Duration.ofSeconds(2);
    private static final Duration STANDBY_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_ROUND = STANDBY_PAUSE.plus(REQUEST_TIME);
    private static final DateTimeFormatter MICRO_TIME =
            new DateTimeFormatterBuilder().appendInstant(6).toFormatter(Locale.ROOT);

    private final ApiTransport transport;
    private final Key lease;
    private final Runnable onElected;
    private final Runnable onReplaced;
    private final String identity = identity();
    private final Thread campaign = Thread.ofPlatform().daemon().name("lease").unstarted(this::campaign);
    private volatile long heldUntil = System.nanoTime();
    private volatile boolean resigned;
    private boolean elected;
    private JsonNode seenSpec = ApiTransport.JSON.createObjectNode();
    private long lastSeen;
    private long unchangedNanos;

    Leadership(ApiTransport transport, Key lease, Runnable onElected, Runnable onReplaced) {
        this.transport = transport;
        this.lease = lease;
        this.onElected = onElected;
        this.onReplaced = onReplaced;
    }

    void seek() {
        campaign.start();
    }

    boolean isHeld() {
        return !resigned && System.nanoTime() - heldUntil < 0;
    }

    /** Hands the lease back, so that a successor need not wait for it to expire. */
    void resign() {
        resigned = true;
        campaign.interrupt();
        release();
    }

    private void campaign() {
        boolean failing = false;
        while (!resigned) {
            try {
                contend();
                failing = false;
            } catch (RuntimeException e) {
                if (!failing && !resigned) {
                    LOG.warnf("Cannot take or renew lease %s, and will keep trying: %s", lease, e.getMessage());
                }
                failing = true;
            }
            try {
                Thread.sleep(elected && !failing ? LEADER_PAUSE : STANDBY_PAUSE);
            } catch (InterruptedException stopped) {
                return;
            }
        }
    }

    private synchronized void contend() {
        ObjectNode current = read();
        String holder = holder(current);
        boolean expired = hasExpired(current);
        if (holder.isEmpty() || holder.equals(identity)) {
            claim(current);
        } else if (expired && !elected) {
            new LeaderFence(transport, REQUEST_TIME).shutOut(new Key(lease.namespace(), holder));
            claim(current);
        } else if (elected) {
            resigned = true;
            LOG.errorf("Lost lease %s to %s", lease, holder);
            onReplaced.run();
        }
    }

    /**
     * Judges by how long we have seen the lease unchanged, since the holder's clock may differ from ours. An outage of
     * the API server counts as one round, since the holder could not renew in it either.
     */
    private boolean hasExpired(ObjectNode current) {
        JsonNode spec = current.path("spec");
        long now = System.nanoTime();
        unchangedNanos = spec.equals(seenSpec) ? unchangedNanos + Math.min(now - lastSeen, LONGEST_ROUND.toNanos()) : 0;
        seenSpec = spec.deepCopy();
        lastSeen = now;
        Duration term = Duration.ofSeconds(spec.path("leaseDurationSeconds").asLong(LEASE.toSeconds()));
        return unchangedNanos > term.toNanos();
    }

    /** A renewal counts from the moment that it was sent, however long the answer took. */
    private void claim(ObjectNode current) {
        long sent = System.nanoTime();
        String now = MICRO_TIME.format(Instant.now());
        ObjectNode spec = current.withObjectProperty("spec");
        if (!holder(current).equals(identity)) {
            spec.put("leaseTransitions", spec.path("leaseTransitions").asInt(-1) + 1);
            spec.put("holderIdentity", identity).put("acquireTime", now);
        }
        spec.put("leaseDurationSeconds", LEASE.toSeconds()).put("renewTime", now);
        write(current);
        heldUntil = sent + WRITING_TIME.toNanos();
        if (!elected) {
            elected = true;
            LOG.infof("Lease %s is held by %s", lease, identity);
            onElected.run();
        }
    }

    private synchronized void release() {
        try {
            ObjectNode current = read();
            if (holder(current).equals(identity)) {
                current.withObjectProperty("spec").put("holderIdentity", "");
                write(current);
            }
        } catch (ApiException e) {
            LOG.infof("Lease %s is left to expire: %s", lease, e.getMessage());
        }
    }

    /** A lease that does not exist yet reads as one without a holder or a version. */
    private ObjectNode read() {
        ObjectNode current = ApiTransport.JSON.createObjectNode();
        current.put("apiVersion", "coordination.k8s.io/v1").put("kind", "Lease");
        ObjectNode metadata = current.putObject("metadata").put("name", lease.name());
        try {
            JsonNode stored = send(transport.request(leases() + "/" + lease.name()));
            metadata.set("resourceVersion", stored.at("/metadata/resourceVersion"));
            current.set("spec", stored.get("spec"));
        } catch (ApiException e) {
            if (!e.isNotFound()) {
                throw e;
            }
        }
        return current;
    }

    /** Fails with a conflict if anybody else has written the lease since it was read. */
    private void write(ObjectNode changed) {
        if (changed.path("metadata").has("resourceVersion")) {
            send(transport
                    .request(leases() + "/" + lease.name())
                    .method("PATCH", "application/merge-patch+json", changed.toString()));
        } else {
            send(transport.request(leases()).method("POST", "application/json", changed.toString()));
        }
    }

    private JsonNode send(HttpRequest.Builder request) {
        return ApiTransport.parse(transport.sendOnce(request, REQUEST_TIME).body());
    }

    private String leases() {
        return "/apis/coordination.k8s.io/v1/namespaces/" + lease.namespace() + "/leases";
    }

    private static String holder(JsonNode lease) {
        return lease.at("/spec/holderIdentity").asText("");
    }

    /** A restarted container has its pod's name again, and so resumes its own lease without waiting. */
    private static String identity() {
        String pod = System.getenv("HOSTNAME");
        return pod != null && System.getenv("KUBERNETES_SERVICE_HOST") != null
                ? pod
                : UUID.randomUUID().toString();
    }
}
