package io.olm4j.registry.serve;

import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.quarkus.grpc.GlobalInterceptor;
import jakarta.enterprise.inject.spi.Prioritized;
import jakarta.inject.Singleton;

/**
 * Quarkus starts a call at its first event, which is that it is ready for a reply. That event does not come while other
 * streams of the connection are stalled, so even a health check would hang.
 */
@Singleton
@GlobalInterceptor
class EagerCallStart implements ServerInterceptor, Prioritized {
    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        ServerCall.Listener<Q> listener = next.startCall(call, headers);
        listener.onReady();
        return listener;
    }

    /** Outside Quarkus's own interceptors. */
    @Override
    public int getPriority() {
        return Integer.MAX_VALUE;
    }
}
