package io.olm4j.controller;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.naming.Names;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import org.jboss.logging.Logger;

/** Records Kubernetes Events. They are a courtesy, so failing to record one fails nothing else. */
public final class Events {
    private static final Logger LOG = Logger.getLogger(Events.class);
    private static final int LONGEST_MESSAGE = 1024;

    /** The object that an Event is about. */
    public record Subject(Kind kind, Key key, String uid) {}

    private final ControllerRuntime cluster;
    private final Clock clock;

    public Events(ControllerRuntime cluster, Clock clock) {
        this.cluster = cluster;
        this.clock = clock;
    }

    public void normal(Subject subject, String reason, String message) {
        send(event(subject, "Normal", reason, message));
    }

    public void warning(Subject subject, String reason, String message) {
        send(event(subject, "Warning", reason, message));
    }

    /** Records a warning about one field of the subject, such as {@code status.plan[2]}. */
    public void warning(Subject subject, String fieldPath, String reason, String message) {
        ObjectNode event = event(subject, "Warning", reason, message);
        event.withObjectProperty("involvedObject").put("fieldPath", fieldPath);
        send(event);
    }

    /** Records a warning under a fixed name, so that it stands once and can be deleted when it no longer holds. */
    public void standingWarning(String name, Subject subject, String reason, String message) {
        ObjectNode event = event(subject, "Warning", reason, message);
        event.withObjectProperty("metadata").put("name", name).remove("generateName");
        send(event);
    }

    private ObjectNode event(Subject subject, String type, String reason, String message) {
        Key key = subject.key();
        ObjectNode event = Kind.EVENT.blank(new Key(key.namespace().isEmpty() ? "default" : key.namespace(), ""));
        event.withObjectProperty("metadata")
                .put("generateName", Names.shorten(key.name(), Names.LONGEST_NAME - 1) + "-");
        event.putObject("involvedObject")
                .put("apiVersion", subject.kind().apiVersion())
                .put("kind", subject.kind().name())
                .put("namespace", key.namespace())
                .put("name", key.name())
                .put("uid", subject.uid());
        event.putObject("source").put("component", cluster.component());
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        return event.put("type", type)
                .put("reason", reason)
                .put("message", message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)))
                .put("firstTimestamp", now)
                .put("lastTimestamp", now)
                .put("count", 1);
    }

    private void send(ObjectNode event) {
        try {
            cluster.api().create(Kind.EVENT, event);
        } catch (ApiException e) {
            LOG.debugf("Cannot record an Event: %s", e.getMessage());
        }
    }
}
