package io.olm4j.catalogclient;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import io.olm4j.catalogformat.ContentDigest;
import io.olm4j.catalogformat.OmitHeader;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.DiagnosticsGrpc;
import io.olm4j.grpc.GetBundleInChannelRequest;
import io.olm4j.grpc.GetBundleRequest;
import io.olm4j.grpc.GetPackageRequest;
import io.olm4j.grpc.LeftOutPackage;
import io.olm4j.grpc.ListBundlesRequest;
import io.olm4j.grpc.ListLeftOutPackagesRequest;
import io.olm4j.grpc.ListPackageRequest;
import io.olm4j.grpc.Package;
import io.olm4j.grpc.RegistryGrpc;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Blocking reads from one catalog server, safe to share between threads. A method that returns has the whole answer;
 * anything less is a {@link CatalogException}.
 */
public final class CatalogClient {
    private final Channel channel;
    private final CallOptions options;

    CatalogClient(Channel channel, Duration timeAllowed) {
        this.channel = channel;
        this.options = CallOptions.DEFAULT.withDeadlineAfter(timeAllowed);
    }

    /** A text that stays the same while the catalog's content does. Only olm4j's own registry has one. */
    public Optional<String> contentDigest() {
        AtomicReference<Metadata> headers = new AtomicReference<>();
        Channel capturing = ClientInterceptors.intercept(
                channel, MetadataUtils.newCaptureMetadataInterceptor(headers, new AtomicReference<>()));
        stream(capturing, RegistryGrpc.getListPackagesMethod(), ListPackageRequest.getDefaultInstance(), _ -> {});
        return Optional.ofNullable(headers.get()).map(received -> received.get(ContentDigest.KEY));
    }

    public List<String> packageNames() {
        List<String> names = new ArrayList<>();
        ListPackageRequest request = ListPackageRequest.getDefaultInstance();
        stream(channel, RegistryGrpc.getListPackagesMethod(), request, reply -> names.add(reply.getName()));
        return names;
    }

    /** Hands over every channel entry as it arrives. If this throws, discard whatever the consumer has gathered. */
    public void forEachBundle(Consumer<Bundle> consumer) {
        stream(channel, RegistryGrpc.getListBundlesMethod(), ListBundlesRequest.getDefaultInstance(), consumer);
    }

    /** Hands over the packages that break a rule. Only olm4j's own registry serves a catalog that has any. */
    public void forEachLeftOutPackage(Consumer<LeftOutPackage> consumer) {
        stream(
                channel,
                DiagnosticsGrpc.getListLeftOutPackagesMethod(),
                ListLeftOutPackagesRequest.getDefaultInstance(),
                consumer);
    }

    public Optional<Package> findPackage(String name) {
        GetPackageRequest request = GetPackageRequest.newBuilder().setName(name).build();
        return find(channel, RegistryGrpc.getGetPackageMethod(), request);
    }

    public Optional<Bundle> findBundle(String packageName, String channelName, String bundleName) {
        GetBundleRequest request = GetBundleRequest.newBuilder()
                .setPkgName(packageName)
                .setChannelName(channelName)
                .setCsvName(bundleName)
                .build();
        return find(channel, RegistryGrpc.getGetBundleMethod(), request);
    }

    /** The CSV of a channel's head as UTF-8 JSON, which is empty if the bundle has none. */
    public Optional<byte[]> findHeadCsv(String packageName, String channelName) {
        GetBundleInChannelRequest request = GetBundleInChannelRequest.newBuilder()
                .setPkgName(packageName)
                .setChannelName(channelName)
                .build();
        Metadata headers = new Metadata();
        headers.put(OmitHeader.KEY, OmitHeader.OBJECTS);
        Channel sparing = ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
        MethodDescriptor<GetBundleInChannelRequest, Bundle> method = RegistryGrpc.getGetBundleForChannelMethod();
        return find(
                sparing,
                method.toBuilder(method.getRequestMarshaller(), new CsvMarshaller())
                        .build(),
                request);
    }

    private <Q, R> Optional<R> find(Channel via, MethodDescriptor<Q, R> method, Q request) {
        try {
            return Optional.of(ClientCalls.blockingUnaryCall(via, method, options, request));
        } catch (StatusRuntimeException e) {
            if (isMiss(e.getStatus())) {
                return Optional.empty();
            }
            throw CatalogException.of(method.getBareMethodName() + " failed", e.getStatus());
        }
    }

    /** opm reports a miss as UNKNOWN. So does gRPC a broken socket, with a cause, or a proxy's HTTP error. */
    private static boolean isMiss(Status status) {
        return switch (status.getCode()) {
            case NOT_FOUND -> true;
            case UNKNOWN ->
                status.getCause() == null
                        && !Objects.toString(status.getDescription(), "").contains("HTTP status code");
            default -> false;
        };
    }

    private <Q, R> void stream(Channel via, MethodDescriptor<Q, R> method, Q request, Consumer<R> consumer) {
        BlockingClientCall<Q, R> call = ClientCalls.blockingV2ServerStreamingCall(via, method, options, request);
        boolean complete = false;
        try {
            for (R reply = call.read(); reply != null; reply = call.read()) {
                consumer.accept(reply);
            }
            complete = true;
        } catch (StatusException e) {
            boolean optional = DiagnosticsGrpc.SERVICE_NAME.equals(method.getServiceName());
            if (!optional || e.getStatus().getCode() != Status.Code.UNIMPLEMENTED) {
                throw CatalogException.of(method.getBareMethodName() + " failed", e.getStatus());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CatalogException(method.getBareMethodName() + " was interrupted");
        } finally {
            if (!complete) {
                call.cancel("abandoned by the client", null);
            }
        }
    }
}
