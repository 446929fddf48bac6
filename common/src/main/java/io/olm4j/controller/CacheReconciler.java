package io.olm4j.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import io.olm4j.api.Key;
import io.olm4j.retry.Backoff;
import io.quarkiverse.operatorsdk.runtime.api.ConfigurableReconciler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/**
 * An operator SDK reconciler that reads from the shared {@link Cache}s. The SDK queues, serialises, retries and measures
 * the work for each key, but holds no objects: so a kind is in memory once, a malformed object stops no watch, and a key
 * is reconciled while its object terminates and after it has gone.
 */
public abstract class CacheReconciler<P extends HasMetadata> implements Reconciler<P>, ConfigurableReconciler<P> {
    private static final Logger LOG = Logger.getLogger(CacheReconciler.class);
    private static final String NOTHING = "olm4j.io/none,!olm4j.io/none";
    private static final Backoff RETRIES = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(30));
    /** For exceptions other than a refusal, which the SDK logs with a stack trace each time. */
    private static final Duration FIRST_RETRY_OF_A_FAULT = Duration.ofSeconds(1);

    private static final int QUIET_ATTEMPTS = 4;

    private final NameOnlyItemStore<P> handles;
    private final ReconcileTriggers<P> triggers;
    private final ReconcileSlots slots;
    private final Duration resync;
    private final Map<Key, Integer> refusals = new ConcurrentHashMap<>();

    /** {@code blank} is the constructor of the primary kind, such as {@code Subscription::new}. */
    protected CacheReconciler(ControllerRuntime cluster, Supplier<P> blank, Duration resync) {
        this(cluster, blank, resync, Integer.MAX_VALUE);
    }

    /** For a reconciler that may have thousands of keys to write at once, and must leave threads to the others. */
    protected CacheReconciler(ControllerRuntime cluster, Supplier<P> blank, Duration resync, int mostAtOnce) {
        this.handles = new NameOnlyItemStore<>(blank);
        this.triggers = new ReconcileTriggers<>(cluster, handles::of);
        this.slots = new ReconcileSlots(mostAtOnce, triggers::fire);
        this.resync = resync;
    }

    /** Says which changes concern which keys. Called once, before the start. */
    protected abstract void watch(ReconcileTriggers<P> triggers);

    /** Brings about what the key's object asks for, or cleans up after it. An exception is retried with back-off. */
    protected abstract Requeue reconcile(Key key);

    @Override
    public final UpdateControl<P> reconcile(P handle, Context<P> context) {
        Key key = NameOnlyItemStore.keyOf(handle);
        triggers.beginning(key);
        UpdateControl<P> control = UpdateControl.noUpdate();
        return switch (slots.run(key, () -> attempt(key, handle.getKind()))) {
            case Requeue.After after ->
                control.rescheduleAfter(Math.max(1, after.delay().toMillis()));
            case Requeue.Resync _ ->
                control.rescheduleAfter(
                        (long) (resync.toMillis() * ThreadLocalRandom.current().nextDouble(0.8, 1.2)));
            case Requeue.Never _ -> {
                triggers.finish(key, context);
                yield control;
            }
        };
    }

    /** A refusal by the API server is routine: it gets a line in the log if it lasts, and never a stack trace. */
    private Requeue attempt(Key key, String kind) {
        try {
            Requeue next = reconcile(key);
            refusals.remove(key);
            return next;
        } catch (ApiException e) {
            int attempts = refusals.merge(key, 1, Integer::sum);
            Logger.Level level = attempts > QUIET_ATTEMPTS ? Logger.Level.WARN : Logger.Level.DEBUG;
            LOG.logf(level, "%s %s will be tried again: %s", kind, key, e.getMessage());
            return Requeue.after(RETRIES.after(attempts));
        }
    }

    @Override
    public final void updateConfigurationFrom(ControllerConfigurationOverrider<P> configuration) {
        configuration
                .withLabelSelector(NOTHING)
                .withItemStore(handles)
                .withRetry(new GenericRetry()
                        .withoutMaxAttempts()
                        .setInitialInterval(FIRST_RETRY_OF_A_FAULT.toMillis())
                        .setIntervalMultiplier(2)
                        .setMaxInterval(RETRIES.longest().toMillis()));
    }

    @Override
    public final List<EventSource<?, P>> prepareEventSources(EventSourceContext<P> context) {
        watch(triggers);
        return List.of(triggers);
    }
}
