package io.olm4j.catalogoperator.bundle;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.catalogsource.CatalogSourceSpec;
import io.olm4j.bundle.Bundle;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.BundleState;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.catalog.Catalogs;
import io.olm4j.catalogoperator.config.BundlePull;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.catalogoperator.testing.Tenant;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.ImageRegistry;
import io.olm4j.testing.MadeUpBundle;
import io.olm4j.testing.TestImage;
import io.olm4j.testing.TestLayer;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class UnpackingTest {
    private static final String CSV = "app.v1";

    @Inject
    ControllerRuntime cluster;

    @Inject
    Caches caches;

    @Inject
    Catalogs catalogs;

    @Inject
    NodePull node;

    private Path folder;
    private ImageRegistry registry;
    private Tenant tenant;
    private ImageRegistries registries;

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        folder = temporary;
        registry = ImageRegistry.startPrivate(folder);
        tenant = new Tenant(cluster);
        String login =
                Base64.getEncoder().encodeToString(registry.dockerConfig().getBytes(UTF_8));
        tenant.create(Kind.SECRET, "login", object("data", object(".dockerconfigjson", login)));
        tenant.create(
                Kind.CATALOG_SOURCE,
                "main",
                object("spec", object("sourceType", "grpc", "address", registry.host(), "secrets", List.of("login"))));
        registries = new ImageRegistries(cluster, settings("unused"));
    }

    @AfterEach
    void stop() {
        tenant.delete(Kind.CATALOG_SOURCE, "main");
        registries.close();
        registry.close();
    }

    @Test
    void aLargeBundleIsPulledWithTheCatalogsSecretAndPinnedBeyondARestart() throws IOException {
        TestImage first = image("x".repeat(3 << 20));
        String tag = registry.push("app", "1", first);
        UnpackedBundle bundle =
                await(bundles("before"), origin(tag), BundleState.Ready.class).bundle();
        assertThat(bundle.origin().image()).endsWith("@" + first.digest());
        assertThat(tenant.list(Kind.POD)).isEmpty();

        registry.push("app", "1", image("moved"));
        BundleFetchQueue restarted = bundles("after");
        assertThat(await(restarted, bundle.origin(), BundleState.Ready.class)
                        .bundle()
                        .digest())
                .isEqualTo(bundle.digest());
        assertThat(await(restarted, origin(tag), BundleState.Ready.class)
                        .bundle()
                        .digest())
                .isNotEqualTo(bundle.digest());
        assertThat(restarted.unpack("another", bundle.origin())).isInstanceOf(BundleState.Failed.class);
    }

    @Test
    void aPollAsksTheRegistry() throws IOException {
        TestImage image = image("");
        CatalogSource source = cluster.read(tenant.get(Kind.CATALOG_SOURCE, "main"), CatalogSource.class);
        ObjectNode spec = cluster.tree(source.spec()).put("image", registry.push("catalog", "1", image));
        source.setSpec(cluster.read(spec, CatalogSourceSpec.class));
        assertThat(registries.latestDigest(source, source.spec().image())).contains(image.digest());
    }

    @Test
    void aFailedPullFallsBackToANodeShowsBothErrorsAndIsRepeated() throws IOException {
        BundleFetchQueue bundles = bundles("cache");
        BundleOrigin origin = origin(registry.host() + "/app:late");
        tenant.await(Kind.SERVICE_ACCOUNT, "default", "/metadata/name", "default");
        bundles.unpack(tenant.namespace(), origin);
        eventually(() -> assertThat(tenant.list(Kind.POD)).hasSize(1));
        ObjectNode pod = tenant.list(Kind.POD).getFirst();
        assertThat(JsonTrees.text(pod, "/spec/imagePullSecrets/0/name")).isEqualTo("login");

        registry.push("app", "late", image(""));
        ObjectNode waiting = object("waiting", object("reason", "ErrImagePull", "message", "the mirror is down"));
        tenant.setStatus(
                Kind.POD,
                JsonTrees.name(pod),
                object("containerStatuses", List.of(object("name", "unpack", "state", waiting))));
        assertThat(await(bundles, origin, BundleState.Failed.class).message())
                .contains("the mirror is down", "directly");
        assertThat(tenant.list(Kind.POD)).isEmpty();
        assertThat(await(bundles, origin, BundleState.Ready.class).bundle().manifests())
                .hasSize(1);
    }

    @Test
    void aMalformedAnnotationIsNamed() {
        String annotation = "operatorframework.io/bundle-unpack-timeout";
        tenant.create(
                Kind.OPERATOR_GROUP, "group", object("metadata", object("annotations", object(annotation, "soon"))));
        assertThat(await(bundles("cache"), origin(registry.host() + "/app:1"), BundleState.Failed.class)
                        .message())
                .contains(annotation, "soon");
    }

    private Settings settings(String cache) {
        return PullPolicyTest.settings(BundlePull.AUTO, registry.host(), folder.resolve(cache));
    }

    private BundleFetchQueue bundles(String cache) {
        return new BundleFetchQueue(
                cluster,
                settings(cache),
                caches,
                catalogs,
                new BundleFetcher(
                        settings(cache), catalogs, registries, node, new ImageVerifier(registries, Clock.systemUTC())));
    }

    private BundleOrigin origin(String image) {
        return new BundleOrigin(new CatalogKey(tenant.namespace(), "main"), "app", "stable", CSV, image, "");
    }

    private <T extends BundleState> T await(BundleFetchQueue bundles, BundleOrigin origin, Class<T> type) {
        AtomicReference<BundleState> state = new AtomicReference<>();
        eventually(() -> assertThat(state.updateAndGet(_ -> bundles.unpack(tenant.namespace(), origin)))
                .isInstanceOf(type));
        return type.cast(state.get());
    }

    private static TestImage image(String description) throws IOException {
        ObjectNode csv = MadeUpBundle.csv(CSV, "1.0.0");
        JsonTrees.child(csv, "spec").put("description", description);
        return TestImage.of(
                Map.of(),
                new TestLayer()
                        .file("manifests/csv.json", csv.toString())
                        .file(
                                "metadata/annotations.yaml",
                                "annotations: {" + Bundle.PACKAGE + ": app, " + Bundle.CHANNELS + ": stable}")
                        .gzip());
    }
}
