package io.olm4j.registry.serve;

import io.grpc.Status;
import io.olm4j.catalogformat.ContentDigest;
import io.olm4j.grpc.DiagnosticsGrpc;
import io.olm4j.grpc.ExperimentalRegistryGrpc;
import io.olm4j.grpc.RegistryGrpc;
import io.vertx.core.Context;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Holds each call about the catalog until that is loaded, and gives the reply the catalog's digest. */
@Singleton
class CatalogGate {
    private final ServedCatalog catalog;

    CatalogGate(ServedCatalog catalog) {
        this.catalog = catalog;
    }

    void register(@Observes Router router) {
        for (String service : List.of(
                RegistryGrpc.SERVICE_NAME, ExperimentalRegistryGrpc.SERVICE_NAME, DiagnosticsGrpc.SERVICE_NAME)) {
            router.post("/" + service + "/*")
                    .order(CatalogRoutes.BEFORE_GRPC - 1)
                    .handler(this::awaitCatalog);
        }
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
}
