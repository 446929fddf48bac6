package io.olm4j.registry.serve;

import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import grpc.health.v1.HealthOuterClass.HealthCheckResponse.ServingStatus;
import io.grpc.Status;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServiceResponse;
import io.olm4j.catalogformat.ContentDigest;
import io.olm4j.catalogformat.OmitHeader;
import io.olm4j.document.Documents;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.ChannelEntry;
import io.olm4j.grpc.Dependency;
import io.olm4j.grpc.ExperimentalListPackageCustomSchemasRequest;
import io.olm4j.grpc.ExperimentalRegistryGrpc;
import io.olm4j.grpc.GetAllProvidersRequest;
import io.olm4j.grpc.GetAllReplacementsRequest;
import io.olm4j.grpc.GetBundleInChannelRequest;
import io.olm4j.grpc.GetBundleRequest;
import io.olm4j.grpc.GetDefaultProviderRequest;
import io.olm4j.grpc.GetLatestProvidersRequest;
import io.olm4j.grpc.GetPackageRequest;
import io.olm4j.grpc.GetReplacementRequest;
import io.olm4j.grpc.ListBundlesRequest;
import io.olm4j.grpc.ListPackageRequest;
import io.olm4j.grpc.Package;
import io.olm4j.grpc.RegistryGrpc;
import io.olm4j.registry.Samples;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.index.CatalogInput;
import io.olm4j.registry.index.Indexer;
import io.olm4j.registry.index.LoadLog;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;

@QuarkusTest
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServingTest {
    @Inject
    ServedCatalog catalog;

    private Client client;

    @BeforeEach
    void connect(TestInfo test) throws IOException {
        client = new Client(RestAssured.port);
        if (!catalog.isLoaded() && !test.getTags().contains("before-load")) {
            load();
        }
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    @Test
    @Order(1)
    @Tag("before-load")
    void isLiveAtOnceAndHoldsCallsUntilReady() throws IOException {
        var packages = client.send(RegistryGrpc.getListPackagesMethod(), ListPackageRequest.getDefaultInstance())
                .resume();
        var bundles = client.send(RegistryGrpc.getListBundlesMethod(), ListBundlesRequest.getDefaultInstance())
                .resume();
        assertThat(client.health("liveness")).isEqualTo(ServingStatus.SERVING);
        assertThat(client.health("")).isEqualTo(ServingStatus.NOT_SERVING);
        get("/healthz").then().statusCode(200);
        get("/readyz").then().statusCode(503);
        assertThat(List.of(packages.status, bundles.status)).noneMatch(status -> status.isDone());

        load();

        assertThat(packages.read().messages()).hasSize(2);
        assertThat(bundles.read().messages()).hasSize(6);
        assertThat(client.health("Registry")).isEqualTo(ServingStatus.SERVING);
        get("/readyz").then().statusCode(200);
        assertThat(get("/metrics").asString()).contains("olm4j_registry_bundles 5.0");
    }

    @Test
    void listsEntriesInOrderWithManifestsOnlyWhereThereIsNoImage() {
        var answer = client.ask(RegistryGrpc.getListBundlesMethod(), ListBundlesRequest.getDefaultInstance());

        assertThat(answer.messages())
                .map(bundle -> bundle.getChannelName() + " " + bundle.getCsvName() + " " + bundle.getReplaces() + " "
                        + bundle.getObjectCount())
                .containsExactly(
                        "4.10 ghouls.v1  0",
                        "alpha wisps-v1.0.0-2 wisps.v1 0",
                        "alpha wisps.v1  2",
                        "stable ghouls.v1 ghouls.v0 0",
                        "stable ghouls.v2 ghouls.v1 0",
                        "stable ghouls.v3 ghouls.v1 0");
        assertThat(answer.headers().get(ContentDigest.KEY))
                .isEqualTo(catalog.index().digest());
    }

    @Test
    void describesAPackage() {
        var answer = client.ask(
                RegistryGrpc.getGetPackageMethod(),
                GetPackageRequest.newBuilder().setName("ghouls").build());

        Package ghouls = answer.messages().getFirst();
        assertThat(ghouls.getDeprecation().getMessage()).isEqualTo("Use wisps.");
        assertThat(ghouls.getChannelsList())
                .map(channel ->
                        channel.getCsvName() + " " + channel.getDeprecation().getMessage())
                .containsExactly("ghouls.v1 Use stable.", "ghouls.v3 ");
        assertThat(answer.headers().get(ContentDigest.KEY))
                .isEqualTo(catalog.index().digest());
    }

    @Test
    void makesUpACsvFromMetadata() {
        var request = GetBundleInChannelRequest.newBuilder()
                .setPkgName("ghouls")
                .setChannelName("stable")
                .build();
        Bundle head = client.ask(RegistryGrpc.getGetBundleForChannelMethod(), request)
                .messages()
                .getFirst();

        JsonNode csv = Documents.readOne(head.getCsvJson(), "csvJson");
        assertThat(csv.at("/spec/displayName").asText()).isEqualTo("Ghouls");
        assertThat(csv.at("/spec/icon/0/base64data").asText()).isEqualTo("PHN2Zy8+");
        assertThat(head.getObjectList()).containsExactly(head.getCsvJson());
        assertThat(head.getReplaces()).isEmpty();
        assertThat(head.getDependenciesList()).map(Dependency::getType).containsExactly("olm.gvk", "olm.package");
        assertThat(client.ask(
                                RegistryGrpc.getGetBundleForChannelMethod(),
                                request,
                                OmitHeader.HEADER,
                                OmitHeader.OBJECTS)
                        .messages())
                .containsExactly(head.toBuilder().clearObject().build());
    }

    @Test
    void findsReplacements() {
        var all = GetAllReplacementsRequest.newBuilder().setCsvName("ghouls.v1").build();
        assertThat(edges(client.ask(RegistryGrpc.getGetChannelEntriesThatReplaceMethod(), all)))
                .containsExactly("wisps-v1.0.0-2<wisps.v1", "ghouls.v2<ghouls.v1", "ghouls.v3<ghouls.v1");
        var one = GetReplacementRequest.newBuilder()
                .setPkgName("ghouls")
                .setChannelName("stable")
                .setCsvName("ghouls.v1")
                .build();
        assertThat(client.ask(RegistryGrpc.getGetBundleThatReplacesMethod(), one)
                        .messages())
                .map(Bundle::getCsvName)
                .containsExactly("ghouls.v3");
    }

    @Test
    void findsProviders() {
        var all = GetAllProvidersRequest.newBuilder()
                .setGroup("example.test")
                .setVersion("v1")
                .setKind("Wisp")
                .build();
        assertThat(edges(client.ask(RegistryGrpc.getGetChannelEntriesThatProvideMethod(), all)))
                .containsExactly("wisps-v1.0.0-2<wisps.v1", "wisps-v1.0.0-2<ghouls.v1");
        var latest = GetLatestProvidersRequest.newBuilder()
                .setGroup("example.test")
                .setVersion("v1")
                .setKind("Ghost")
                .build();
        assertThat(edges(client.ask(RegistryGrpc.getGetLatestChannelEntriesThatProvideMethod(), latest)))
                .containsExactly("ghouls.v1<", "wisps-v1.0.0-2<wisps.v1", "ghouls.v3<ghouls.v1", "ghouls.v3<ghouls.v2");
        var preferred = GetDefaultProviderRequest.newBuilder()
                .setGroup("example.test")
                .setVersion("v1")
                .setKind("Ghost")
                .build();
        assertThat(client.ask(RegistryGrpc.getGetDefaultBundleThatProvidesMethod(), preferred)
                        .messages())
                .map(Bundle::getCsvName)
                .containsExactly("ghouls.v3");
    }

    @Test
    void reportsAMissAsUnknownAndRefusesAHugeRequest() {
        var request = GetBundleRequest.newBuilder()
                .setPkgName("ghouls")
                .setChannelName("stable")
                .setCsvName("é + 100%");
        Status miss =
                client.ask(RegistryGrpc.getGetBundleMethod(), request.build()).status();
        assertThat(miss.getCode()).isEqualTo(Status.Code.UNKNOWN);
        assertThat(miss.getDescription())
                .isEqualTo("package \"ghouls\", channel \"stable\", bundle \"é + 100%\" not found");

        Status huge = client.ask(
                        RegistryGrpc.getGetBundleMethod(),
                        request.setCsvName("x".repeat(1 << 20)).build())
                .status();
        assertThat(huge.getCode()).isEqualTo(Status.Code.RESOURCE_EXHAUSTED);
        assertThat(client.packageNames()).containsExactly("ghouls", "wisps");
    }

    @Test
    void aServiceMethodDoesTheSame() {
        var request = GetPackageRequest.newBuilder().setName("é + 100%");
        Status miss =
                client.ask(RegistryGrpc.getGetPackageMethod(), request.build()).status();
        assertThat(miss.getCode()).isEqualTo(Status.Code.UNKNOWN);
        assertThat(miss.getDescription()).isEqualTo("package \"é + 100%\" not found");

        Status huge = client.ask(
                        RegistryGrpc.getGetPackageMethod(),
                        request.setName("x".repeat(1 << 20)).build())
                .status();
        assertThat(huge.getCode()).isEqualTo(Status.Code.RESOURCE_EXHAUSTED);
        assertThat(client.packageNames()).containsExactly("ghouls", "wisps");
    }

    @Test
    void streamsCustomDocumentsOnlyWhenAcknowledged() {
        var method = ExperimentalRegistryGrpc.getExperimentalListPackageCustomSchemasMethod();
        var request = ExperimentalListPackageCustomSchemasRequest.newBuilder().setSchema("example.notes");
        String[] acknowledged = {"x-acknowledge-experimental", "true"};

        var unacknowledged = client.ask(method, request.build());
        assertThat(unacknowledged.status().isOk()).isTrue();
        assertThat(unacknowledged.messages()).isEmpty();
        assertThat(client.ask(method, request.build(), acknowledged).messages())
                .map(document -> document.getFieldsOrThrow("name").getStringValue())
                .containsExactly("of-no-package");
        assertThat(client.ask(method, request.setSchema("../x").build(), acknowledged)
                        .status()
                        .getCode())
                .isEqualTo(Status.Code.INVALID_ARGUMENT);
    }

    @Test
    void listsItsServicesByReflection() {
        var request = ServerReflectionRequest.newBuilder().setListServices("").build();
        assertThat(client.ask(ServerReflectionGrpc.getServerReflectionInfoMethod(), request)
                        .messages()
                        .getFirst()
                        .getListServicesResponse()
                        .getServiceList())
                .map(ServiceResponse::getName)
                .contains("api.Registry", "api.ExperimentalRegistry", "grpc.health.v1.Health", "olm4j.Diagnostics");
    }

    private static List<String> edges(Client.Answer<ChannelEntry> answer) {
        return answer.messages().stream()
                .map(entry -> entry.getBundleName() + "<" + entry.getReplaces())
                .toList();
    }

    private void load() throws IOException {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        Indexer indexer = new Indexer(null, temporary, true, new LoadLog(_ -> {}, _ -> {}), Clock.systemUTC());
        catalog.publish(
                indexer.open(CatalogInput.fileBased(CatalogFiles.of(Samples.resource("catalog")))), Duration.ZERO);
    }
}
