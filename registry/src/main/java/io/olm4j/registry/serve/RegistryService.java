package io.olm4j.registry.serve;

import io.grpc.stub.StreamObserver;
import io.olm4j.grpc.GetPackageRequest;
import io.olm4j.grpc.ListPackageRequest;
import io.olm4j.grpc.Package;
import io.olm4j.grpc.PackageName;
import io.olm4j.grpc.RegistryGrpc;
import io.quarkus.grpc.GrpcService;
import java.util.stream.Stream;

/** The calls of the catalog API whose replies are small. {@link CatalogRoutes} answers the others. */
@GrpcService
class RegistryService extends RegistryGrpc.RegistryImplBase {
    private final ServedCatalog catalog;

    RegistryService(ServedCatalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void listPackages(ListPackageRequest request, StreamObserver<PackageName> reply) {
        Replies.send(
                reply,
                () -> catalog.index().packageNames().stream()
                        .map(name -> PackageName.newBuilder().setName(name).build()));
    }

    @Override
    public void getPackage(GetPackageRequest request, StreamObserver<Package> reply) {
        Replies.send(reply, () -> Stream.of(catalog.index().getPackage(request.getName())));
    }
}
