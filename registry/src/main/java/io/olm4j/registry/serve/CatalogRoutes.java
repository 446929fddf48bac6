package io.olm4j.registry.serve;

import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalogformat.OmitHeader;
import io.olm4j.grpc.ChannelEntry;
import io.olm4j.grpc.ExperimentalRegistryGrpc;
import io.olm4j.grpc.RegistryGrpc;
import io.olm4j.registry.fbc.CustomDocument;
import io.olm4j.registry.index.CatalogIndex;
import io.olm4j.registry.index.CatalogIndex.Found;
import io.olm4j.registry.index.StoredReply;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Answers the calls whose replies can be large, one step before the gRPC server. A service method would parse and encode
 * each bundle again, and queue a long stream on the heap for a client that does not read.
 */
@Singleton
class CatalogRoutes {
    static final int BEFORE_GRPC = -1000;

    private final ServedCatalog catalog;

    CatalogRoutes(ServedCatalog catalog) {
        this.catalog = catalog;
    }

    void register(@Observes Router router) {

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
        entries(
                router,
                RegistryGrpc.getGetChannelEntriesThatReplaceMethod(),
                (index, request) -> index.entriesThatReplace(request.getCsvName()));
        entries(
                router,
                RegistryGrpc.getGetChannelEntriesThatProvideMethod(),
                (index, request) -> index.entriesThatProvide(
                        new GroupVersionKind(request.getGroup(), request.getVersion(), request.getKind())));
        entries(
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

    private <T> void entries(
            Router router,
            MethodDescriptor<T, ChannelEntry> method,
            BiFunction<CatalogIndex, T, Stream<ChannelEntry>> query) {
        stored(router, method, (request, _) -> StoredReply.of(query.apply(catalog.index(), request)));
    }

    private static <T> void stored(
            Router router, MethodDescriptor<T, ?> method, BiFunction<T, HttpServerRequest, StoredReply> query) {
        router.post("/" + method.getFullMethodName())
                .order(BEFORE_GRPC)
                .handler(call -> StoredCall.answer(
                        call.request(), message -> query.apply(method.parseRequest(message), call.request())));
    }
}
