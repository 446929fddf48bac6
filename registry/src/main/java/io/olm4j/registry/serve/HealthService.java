package io.olm4j.registry.serve;

import grpc.health.v1.HealthGrpc;
import grpc.health.v1.HealthOuterClass.HealthCheckRequest;
import grpc.health.v1.HealthOuterClass.HealthCheckResponse;
import grpc.health.v1.HealthOuterClass.HealthCheckResponse.ServingStatus;
import io.grpc.stub.StreamObserver;
import io.quarkus.grpc.GrpcService;
import java.util.stream.Stream;

/** Any name but {@code liveness} means readiness, because existing clients each send a name of their own. */
@GrpcService
class HealthService extends HealthGrpc.HealthImplBase {
    private final ServedCatalog catalog;

    HealthService(ServedCatalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> reply) {
        boolean serving = request.getService().equals("liveness") || catalog.isLoaded();
        ServingStatus status = serving ? ServingStatus.SERVING : ServingStatus.NOT_SERVING;
        Replies.send(
                reply,
                () -> Stream.of(
                        HealthCheckResponse.newBuilder().setStatus(status).build()));
    }
}
