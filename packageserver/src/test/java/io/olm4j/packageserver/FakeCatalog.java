package io.olm4j.packageserver;

import io.grpc.ForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.olm4j.catalogformat.ContentDigest;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.Channel;
import io.olm4j.grpc.GetBundleInChannelRequest;
import io.olm4j.grpc.GetPackageRequest;
import io.olm4j.grpc.ListBundlesRequest;
import io.olm4j.grpc.ListPackageRequest;
import io.olm4j.grpc.Package;
import io.olm4j.grpc.PackageName;
import io.olm4j.grpc.RegistryGrpc;
import io.olm4j.testing.LoopbackGrpc;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A catalog server on loopback. Each package has the channel "stable", and a default channel whose head is unreadable.
 */
final class FakeCatalog implements RegistryGrpc.AsyncService, AutoCloseable {
    static final String DESCRIPTION = "Brews \u2615: yes\n- no # null\n".repeat(2000);

    final AtomicInteger readings = new AtomicInteger();
    volatile List<String> packages;
    volatile String version = "1.0.0";
    volatile boolean sendsDigest = true;
    volatile boolean breaksStreams;
    volatile CompletableFuture<Void> mayAnswer = CompletableFuture.completedFuture(null);

    private Server server;
    private int port;

    FakeCatalog(String... packages) {
        this.packages = List.of(packages);
        start();
    }

    void start() {
        server = LoopbackGrpc.start(
                port,
                builder -> builder.addService(RegistryGrpc.bindService(this)).intercept(new DigestHeader()));
        port = server.getPort();
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    /** Restarts with other packages, as a new pod would. */
    void replace(String... next) throws Exception {
        close();
        packages = List.of(next);
        start();
    }

    @Override
    public void close() throws InterruptedException {
        server.shutdownNow().awaitTermination();
    }

    @Override
    public void listPackages(ListPackageRequest request, StreamObserver<PackageName> reply) {
        packages.forEach(
                name -> reply.onNext(PackageName.newBuilder().setName(name).build()));
        reply.onCompleted();
    }

    @Override
    public void listBundles(ListBundlesRequest request, StreamObserver<Bundle> reply) {
        readings.incrementAndGet();
        mayAnswer.join();
        for (String name : packages) {
            reply.onNext(Bundle.newBuilder()
                    .setPackageName(name)
                    .setChannelName("stable")
                    .setCsvName(name + ".v" + version)
                    .setVersion(version)
                    .build());
            if (breaksStreams) {
                reply.onError(Status.UNKNOWN.asException());
                return;
            }
        }
        reply.onCompleted();
    }

    @Override
    public void getPackage(GetPackageRequest request, StreamObserver<Package> reply) {
        reply.onNext(Package.newBuilder()
                .setName(request.getName())
                .setDefaultChannelName("broken")
                .addChannels(Channel.newBuilder().setName("broken").setCsvName("broken.v0"))
                .addChannels(Channel.newBuilder().setName("stable").setCsvName(request.getName() + ".v" + version))
                .build());
        reply.onCompleted();
    }

    /** The package "drawn" has an SVG for an icon, and "page" offers HTML as one. */
    @Override
    @SuppressWarnings("deprecation")
    public void getBundleForChannel(GetBundleInChannelRequest request, StreamObserver<Bundle> reply) {
        String icons = switch (request.getPkgName()) {
            case "drawn" -> "{\"mediatype\": \"image/svg+xml\", \"base64data\": \"PHN2Zy8+\"}";
            case "page" -> "{\"mediatype\": \"text/html\", \"base64data\": \"PGh0bWwvPg==\"}";
            default -> "";
        };
        String csv = """
                {"metadata": {"name": "%1$s.v%2$s"},
                 "spec": {"version": "%2$s", "provider": {"name": "Kitchen"}, "icon": [%3$s], "description": "%4$s"}}
                """.formatted(request.getPkgName(), version, icons, DESCRIPTION.replace("\n", "\\n"));
        reply.onNext(Bundle.newBuilder()
                .setCsvJson(request.getChannelName().equals("stable") ? csv : "{")
                .build());
        reply.onCompleted();
    }

    private final class DigestHeader implements ServerInterceptor {
        @Override
        public <Q, R> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, R> call, Metadata asked, ServerCallHandler<Q, R> next) {
            return next.startCall(
                    new ForwardingServerCall.SimpleForwardingServerCall<>(call) {
                        @Override
                        public void sendHeaders(Metadata headers) {
                            if (sendsDigest) {
                                headers.put(ContentDigest.KEY, version + packages);
                            }
                            super.sendHeaders(headers);
                        }
                    },
                    asked);
        }
    }
}
