package io.olm4j.catalogoperator.testing;

import io.grpc.Server;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.GetBundleRequest;
import io.olm4j.grpc.GetPackageRequest;
import io.olm4j.grpc.ListBundlesRequest;
import io.olm4j.grpc.ListPackageRequest;
import io.olm4j.grpc.Package;
import io.olm4j.grpc.PackageName;
import io.olm4j.grpc.RegistryGrpc;
import io.olm4j.testing.LoopbackGrpc;
import java.util.List;
import java.util.stream.Stream;

/** A catalog server on loopback, as old as they come: no health service and no content digest. */
public final class FakeCatalog implements AutoCloseable {
    private volatile List<Bundle> bundles;
    private final int port;
    private Server server;

    public FakeCatalog(Bundle... bundles) {
        this.bundles = List.of(bundles);
        server = listen(0);
        port = server.getPort();
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    /** Restarts with other content, as a catalog's pod does. */
    public void serve(Bundle... next) {
        close();
        bundles = List.of(next);
        server = listen(port);
    }

    @Override
    public void close() {
        try {
            server.shutdownNow().awaitTermination();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private Server listen(int wanted) {
        return LoopbackGrpc.start(wanted, builder -> builder.addService(new Service()));
    }

    private static <T> void answer(StreamObserver<T> observer, Stream<T> replies) {
        replies.forEach(observer::onNext);
        observer.onCompleted();
    }

    private final class Service extends RegistryGrpc.RegistryImplBase {
        @Override
        public void listPackages(ListPackageRequest request, StreamObserver<PackageName> replies) {
            answer(
                    replies,
                    bundles.stream()
                            .map(bundle -> PackageName.newBuilder()
                                    .setName(bundle.getPackageName())
                                    .build())
                            .distinct());
        }

        @Override
        public void getPackage(GetPackageRequest request, StreamObserver<Package> reply) {
            answer(
                    reply,
                    Stream.of(Package.newBuilder()
                            .setName(request.getName())
                            .setDefaultChannelName("stable")
                            .build()));
        }

        @Override
        public void listBundles(ListBundlesRequest request, StreamObserver<Bundle> replies) {
            answer(replies, bundles.stream());
        }

        @Override
        public void getBundle(GetBundleRequest request, StreamObserver<Bundle> reply) {
            bundles.stream()
                    .filter(bundle -> bundle.getCsvName().equals(request.getCsvName()))
                    .findFirst()
                    .ifPresentOrElse(
                            bundle -> answer(reply, Stream.of(bundle)),
                            () -> reply.onError(Status.UNKNOWN.asException()));
        }
    }
}
