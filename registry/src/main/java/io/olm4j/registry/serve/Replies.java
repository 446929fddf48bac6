package io.olm4j.registry.serve;

import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.olm4j.registry.index.NotFoundException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How the outcome of a query goes to a gRPC client. */
final class Replies {
    private Replies() {}

    static <T> void send(StreamObserver<T> reply, Supplier<Stream<T>> query) {
        try {
            query.get().forEachOrdered(reply::onNext);
            reply.onCompleted();
        } catch (NotFoundException miss) {
            reply.onError(statusOf(miss).asException());
        }
    }

    /** Clients written for opm expect UNKNOWN, not NOT_FOUND. */
    static Status statusOf(NotFoundException miss) {
        return Status.UNKNOWN.withDescription(miss.getMessage());
    }
}
