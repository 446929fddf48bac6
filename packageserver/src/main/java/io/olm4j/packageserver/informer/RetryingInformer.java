package io.olm4j.packageserver.informer;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jboss.logging.Logger;

/** An informer that never gives up, and can say why it has nothing yet. */
public final class RetryingInformer<T extends HasMetadata> implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(RetryingInformer.class);

    private final String subject;
    private final SharedIndexInformer<T> informer;
    private volatile String problem = "";

    public RetryingInformer(String subject, Informable<T> objects) {
        this.subject = subject;
        this.informer = objects.runnableInformer(0).exceptionHandler((_, failure) -> {
            report(failure);
            return true;
        });
    }

    /** An object that was replaced by another of its name is reported as removed first. */
    @SuppressWarnings("FutureReturnValueIgnored") // Failures reach the exception handler.
    public void start(Consumer<T> onPresent, Consumer<T> onRemoved) {
        informer.addEventHandler(new Relay<T>(object -> object.getMetadata().getUid(), onPresent, onRemoved));
        informer.start();
    }

    public List<T> objects() {
        return informer.getStore().list();
    }

    /** Empty once the first list has arrived. */
    public Optional<String> awaited() {
        return informer.hasSynced() ? Optional.empty() : Optional.of(subject + problem);
    }

    @Override
    public void close() {
        informer.close();
    }

    private void report(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof KubernetesClientException e && e.getStatus() != null)) {
            cause = cause.getCause();
        }
        String reason = cause instanceof KubernetesClientException e && e.getStatus() != null
                ? e.getStatus().getMessage()
                : cause.toString();
        if (!problem.equals(": " + reason)) {
            problem = ": " + reason;
            LOG.warnf("Cannot read %s, and will keep trying: %s", subject, reason);
        }
    }

    /** Its type has no bound, since Quarkus would put every kind that fits the bound into the native image. */
    private record Relay<O>(Function<O, String> uid, Consumer<O> onPresent, Consumer<O> onRemoved)
            implements ResourceEventHandler<O> {
        @Override
        public void onAdd(O object) {
            onPresent.accept(object);
        }

        @Override
        public void onUpdate(O old, O object) {
            if (!Objects.equals(uid.apply(old), uid.apply(object))) {
                onRemoved.accept(old);
            }
            onPresent.accept(object);
        }

        @Override
        public void onDelete(O object, boolean finalStateUnknown) {
            onRemoved.accept(object);
        }
    }
}
