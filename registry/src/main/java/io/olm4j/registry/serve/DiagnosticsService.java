package io.olm4j.registry.serve;

import io.grpc.stub.StreamObserver;
import io.olm4j.grpc.DiagnosticsGrpc;
import io.olm4j.grpc.LeftOutPackage;
import io.olm4j.grpc.ListLeftOutPackagesRequest;
import io.quarkus.grpc.GrpcService;

/** What olm4j tells of a catalog beyond the catalog API. */
@GrpcService
class DiagnosticsService extends DiagnosticsGrpc.DiagnosticsImplBase {
    private final ServedCatalog catalog;

    DiagnosticsService(ServedCatalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void listLeftOutPackages(ListLeftOutPackagesRequest request, StreamObserver<LeftOutPackage> reply) {
        Replies.send(reply, catalog.index()::leftOutPackages);
    }
}
