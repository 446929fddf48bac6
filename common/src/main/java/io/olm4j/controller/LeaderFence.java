package io.olm4j.controller;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import java.time.Duration;
import org.jboss.logging.Logger;

/**
 * Shuts out a leader that has gone silent. If it is only frozen, it may wake up half-way through sending a write, which
 * no check of its own can stop. Its token is bound to its pod, so with the pod gone the API server refuses that write.
 */
final class LeaderFence {
    private static final Logger LOG = Logger.getLogger(LeaderFence.class);

    private final ApiTransport transport;
    private final Duration requestTime;

    LeaderFence(ApiTransport transport, Duration requestTime) {
        this.transport = transport;
        this.requestTime = requestTime;
    }

    /** A failure is only logged: a cluster without a leader is worse than a late write. */
    void shutOut(Key pod) {
        String path = ApiPaths.of(Kind.POD, pod);
        try {
            JsonNode found = ApiTransport.parse(
                    transport.sendOnce(transport.request(path), requestTime).body());
            if (isRunning(found)) {
                transport.sendOnce(transport.request(path).delete("application/json", atOnce(found)), requestTime);
                LOG.warnf("Deleted pod %s, which was running but had let its lease expire", pod);
            }
        } catch (ApiException e) {
            if (!e.isNotFound()) {
                LOG.warnf("Cannot delete pod %s, which has let its lease expire: %s", pod, e.getMessage());
            }
        }
    }

    /** A pod that has crashed can send nothing, and is kept for its log. */
    private static boolean isRunning(JsonNode pod) {
        return pod.at("/status/containerStatuses")
                .valueStream()
                .allMatch(container -> container.path("state").has("running"));
    }

    /** A pod that is merely terminating keeps its token for a minute. */
    private static String atOnce(JsonNode pod) {
        ObjectNode options = ApiTransport.JSON.createObjectNode().put("gracePeriodSeconds", 0);
        options.putObject("preconditions").set("uid", pod.at("/metadata/uid"));
        return options.toString();
    }
}
