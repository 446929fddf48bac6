package io.olm4j.registry.serve;

import com.google.protobuf.MessageLite;
import grpc.health.v1.HealthGrpc;
import grpc.health.v1.HealthOuterClass.HealthCheckResponse;
import grpc.health.v1.HealthOuterClass.HealthCheckResponse.ServingStatus;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalogformat.ContentDigest;
import io.olm4j.catalogformat.OmitHeader;
import io.olm4j.grpc.DiagnosticsGrpc;
import io.olm4j.grpc.ExperimentalRegistryGrpc;
import io.olm4j.grpc.PackageName;
import io.olm4j.grpc.RegistryGrpc;
import io.olm4j.registry.fbc.CustomDocument;
import io.olm4j.registry.index.CatalogIndex;
import io.olm4j.registry.index.CatalogIndex.Found;
import io.olm4j.registry.index.StoredReply;
import io.vertx.core.Context;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Answers the calls of the {@link Services} straight from the index, and holds them until it is loaded. A service method
 * would copy and frame every message on the heap, and would not be called at all while other streams of its connection
 * are stalled.
 */
@Singleton
class CatalogRoutes {
    private static final int BEFORE_GRPC = -1000;

    private final ServedCatalog catalog;

    CatalogRoutes(ServedCatalog catalog) {
        this.catalog = catalog;
    }

    void register(@Observes Router router) {
        route(router, RegistryGrpc.SERVICE_NAME + "/*").handler(this::awaitCatalog);
        route(router, ExperimentalRegistryGrpc.SERVICE_NAME + "/*").handler(this::awaitCatalog);
        route(router, DiagnosticsGrpc.SERVICE_NAME + "/*").handler(this::awaitCatalog);
        messages(router, DiagnosticsGrpc.getListLeftOutPackagesMethod(), (index, _) -> index.leftOutPackages());

        stored(
                router,
                HealthGrpc.getCheckMethod(),
                (request, _) -> StoredReply.of(Stream.of(health(request.getService()))));
        messages(
                router,
                RegistryGrpc.getListPackagesMethod(),
                (index, _) -> index.packageNames().stream()
                        .map(name -> PackageName.newBuilder().setName(name).build()));
        messages(
                router,
                RegistryGrpc.getGetPackageMethod(),
                (index, request) -> Stream.of(index.getPackage(request.getName())));
        stored(
                router,
                RegistryGrpc.getListBundlesMethod(),
                (_, _) -> catalog.index().allBundles());
        bundle(
                router,
                RegistryGrpc.getGetBundleMethod(),
                (index, request) -> index.bundle(request.getPkgName(), request.getChannelName(), request.getCsvName()));
        bundle(
                router,
                RegistryGrpc.getGetBundleForChannelMethod(),
                (index, request) -> index.head(request.getPkgName(), request.getChannelName()));
        bundle(
                router,
                RegistryGrpc.getGetBundleThatReplacesMethod(),
                (index, request) ->
                        index.bundleThatReplaces(request.getCsvName(), request.getPkgName(), request.getChannelName()));
        bundle(
                router,
                RegistryGrpc.getGetDefaultBundleThatProvidesMethod(),
                (index, request) -> index.defaultBundleThatProvides(
                        new GroupVersionKind(request.getGroup(), request.getVersion(), request.getKind())));
        messages(
                router,
                RegistryGrpc.getGetChannelEntriesThatReplaceMethod(),
                (index, request) -> index.entriesThatReplace(request.getCsvName()));
        messages(
                router,
                RegistryGrpc.getGetChannelEntriesThatProvideMethod(),
                (index, request) -> index.entriesThatProvide(
                        new GroupVersionKind(request.getGroup(), request.getVersion(), request.getKind())));
        messages(
                router,
                RegistryGrpc.getGetLatestChannelEntriesThatProvideMethod(),
                (index, request) -> index.headsThatProvide(
                        new GroupVersionKind(request.getGroup(), request.getVersion(), request.getKind())));
        stored(
                router,
                ExperimentalRegistryGrpc.getExperimentalListPackageCustomSchemasMethod(),
                (request, http) -> "true".equals(http.getHeader("x-acknowledge-experimental"))
                        ? customDocuments(request.getSchema(), request.getPackageName())
                        : StoredReply.of(Stream.empty()));
    }

    private void awaitCatalog(RoutingContext call) {
        if (catalog.isLoaded()) {
            call.response().putHeader(ContentDigest.HEADER, catalog.index().digest());
            call.next();
            return;
        }
        // Quarkus keeps the request paused until a handler asks for its body.
        Context eventLoop = call.vertx().getOrCreateContext();
        catalog.whenLoaded(
                () -> eventLoop.runOnContext(_ -> {
                    if (!call.response().closed()) {
                        awaitCatalog(call);
                    }
                }),
                cause -> eventLoop.runOnContext(_ -> StoredCall.refuse(
                        call.request(), Status.UNAVAILABLE.withDescription("the catalog cannot be loaded: " + cause))));
    }

    /** Any name but {@code liveness} means readiness, because existing clients each send a name of their own. */
    private HealthCheckResponse health(String service) {
        boolean serving = service.equals("liveness") || catalog.isLoaded();
        return HealthCheckResponse.newBuilder()
                .setStatus(serving ? ServingStatus.SERVING : ServingStatus.NOT_SERVING)
                .build();
    }

    private StoredReply customDocuments(String schema, String packageName) {
        if (!CustomDocument.NAME.matcher(schema).matches()
                || !(packageName.isEmpty()
                        || CustomDocument.NAME.matcher(packageName).matches())) {
            throw Status.INVALID_ARGUMENT
                    .withDescription("the schema is required, and it and the package must match " + CustomDocument.NAME)
                    .asRuntimeException();
        }
        return catalog.index().customDocuments(schema, packageName);
    }

    private <T> void bundle(Router router, MethodDescriptor<T, ?> method, BiFunction<CatalogIndex, T, Found> query) {
        stored(router, method, (request, http) -> {
            boolean withObjects = !OmitHeader.OBJECTS.equals(http.getHeader(OmitHeader.HEADER));
            return catalog.index().reply(query.apply(catalog.index(), request), withObjects);
        });
    }

    private <T, R extends MessageLite> void messages(
            Router router, MethodDescriptor<T, R> method, BiFunction<CatalogIndex, T, Stream<R>> query) {
        stored(router, method, (request, _) -> StoredReply.of(query.apply(catalog.index(), request)));
    }

    private static <T> void stored(
            Router router, MethodDescriptor<T, ?> method, BiFunction<T, HttpServerRequest, StoredReply> query) {
        route(router, method.getFullMethodName())
                .handler(call -> StoredCall.answer(
                        call.request(), message -> query.apply(method.parseRequest(message), call.request())));
    }

    private static Route route(Router router, String path) {
        return router.post("/" + path).order(path.endsWith("*") ? BEFORE_GRPC - 1 : BEFORE_GRPC);
    }
}
