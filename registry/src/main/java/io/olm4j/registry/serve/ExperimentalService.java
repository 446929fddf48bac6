package io.olm4j.registry.serve;

import io.olm4j.grpc.ExperimentalRegistryGrpc;
import io.quarkus.grpc.GrpcService;

/** Makes reflection describe this service, whose one call {@link CatalogRoutes} answers with stored bytes. */
@GrpcService
class ExperimentalService extends ExperimentalRegistryGrpc.ExperimentalRegistryImplBase {}
