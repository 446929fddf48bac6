package io.olm4j.catalogoperator.catalogsource;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static io.restassured.RestAssured.when;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.catalog.Catalogs;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogObjects;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.catalogoperator.testing.FakeCatalog;
import io.olm4j.catalogoperator.testing.Tenant;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Image sources also name an address, because no Service can be dialled where there is no kubelet. */
@QuarkusTest
class CatalogSourceTest {
    private static final Kind SOURCE = Kind.CATALOG_SOURCE;
    private static final Kind POLICY = new Kind("networking.k8s.io/v1", "NetworkPolicy", "networkpolicies");
    private static final String READY_REASON = "/status/conditions/0/reason";

    @Inject
    ControllerRuntime cluster;

    @Inject
    Catalogs catalogs;

    private Tenant tenant;
    private FakeCatalog server;

    @BeforeEach
    void start() {
        tenant = new Tenant(cluster);
        server = new FakeCatalog(MadeUpBundle.bundle("etcd", "1.0.0").asReply());
    }

    @AfterEach
    void stop() {
        tenant.list(SOURCE).forEach(source -> tenant.delete(SOURCE, JsonTrees.name(source)));
        server.close();
    }

    @Test
    void anAddressIsReadAndItsLastContentOutlivesAnOutage() {
        CatalogKey key = new CatalogKey(tenant.namespace(), "main");
        tenant.catalog("main", server);
        JsonNode source = tenant.await(SOURCE, "main", READY_REASON, "Serving");
        assertThat(JsonTrees.text(source, "/status/connectionState/lastObservedState"))
                .isEqualTo("READY");
        assertThat(tenant.list(Kind.POD)).isEmpty();
        assertThat(when().get("/metrics").asString())
                .contains("catalogsource_ready{name=\"main\",namespace=\"" + tenant.namespace() + "\"} 1")
                .contains(
                        "catalog_source_snapshots_total{",
                        "catalog_source_count ",
                        "install_plan_count ",
                        "installplan_warnings_total ");
        when().get("/readyz").then().statusCode(200);
        when().get("/healthz").then().statusCode(200);

        server.close();
        tenant.await(SOURCE, "main", READY_REASON, "Unreachable");
        assertThat(catalogs.state(key).content().packages()).containsOnlyKeys("etcd");

        server.serve(MadeUpBundle.bundle("redis", "1.0.0").asReply());
        eventually(() -> assertThat(catalogs.state(key).content().packages()).containsOnlyKeys("redis"));

        tenant.delete(SOURCE, "main");
        eventually(() -> assertThat(when().get("/metrics").asString()).doesNotContain(tenant.namespace()));
    }

    @Test
    void aBadSpecIsNamedUntilItIsMended() {
        tenant.create(SOURCE, "main", object("spec", object("sourceType", "grpc")));
        tenant.await(SOURCE, "main", "/status/reason", "SpecInvalidError");
        tenant.patch(SOURCE, "main", object("spec", object("address", server.address())));
        assertThat(tenant.await(SOURCE, "main", READY_REASON, "Serving")
                        .path("status")
                        .has("reason"))
                .isFalse();
    }

    @Test
    void aSuccessorIsReadyBeforeTheOldPodGoes() {
        imageSource(object());
        String first = JsonTrees.name(pods(1).getFirst());
        run(first, "sha256:1");
        tenant.await(SOURCE, "main", READY_REASON, "Serving");

        tenant.patch(SOURCE, "main", object("spec", object("image", "registry.test/catalog:2")));
        tenant.await(SOURCE, "main", READY_REASON, "Updating");
        ObjectNode successor = other(first);
        assertThat(JsonTrees.label(successor, "olm.catalogSource")).isEmpty();

        run(JsonTrees.name(successor), "sha256:2");
        ObjectNode survivor = pods(1).getFirst();
        assertThat(JsonTrees.name(survivor)).isEqualTo(JsonTrees.name(successor));
        assertThat(JsonTrees.label(survivor, "olm.catalogSource")).isEqualTo("main");
    }

    @Test
    void aPollKeepsThePodUnlessTheImageIsAnother() {
        imageSource(object("updateStrategy", object("registryPoll", object("interval", "1s"))));
        String first = JsonTrees.name(pods(1).getFirst());
        run(first, "sha256:1");

        String same = JsonTrees.name(other(first));
        run(same, "sha256:1");
        eventually(() -> assertThat(tenant.get(Kind.POD, same).isMissingNode()).isTrue());

        run(JsonTrees.name(other(first)), "sha256:2");
        eventually(() -> assertThat(tenant.get(Kind.POD, first).isMissingNode()).isTrue());
        tenant.await(SOURCE, "main", "/status/latestImageRegistryPoll", "Z");
    }

    @Test
    void theKubeletsErrorShowsOnTheSource() {
        tenant.create(SOURCE, "main", object("spec", object("sourceType", "grpc", "image", "registry.test/absent:1")));
        String pod = JsonTrees.name(pods(1).getFirst());
        report(pod, false, "", object("running", object()));
        tenant.await(SOURCE, "main", READY_REASON, "Loading");

        report(pod, false, "", object("waiting", object("reason", "ErrImagePull", "message", "manifest unknown")));
        JsonNode source = tenant.await(SOURCE, "main", "/status/message", "manifest unknown");
        assertThat(JsonTrees.text(source, "/status/message")).contains("registry.test/absent:1");
        assertThat(JsonTrees.text(source, "/status/connectionState/lastObservedState"))
                .isEqualTo("TRANSIENT_FAILURE");
    }

    @Test
    void objectsAreRestoredAndSecretsKeptCurrent() {
        imageSource(object("secrets", List.of("old")));
        pods(1);
        tenant.delete(Kind.SERVICE, "main");
        tenant.await(Kind.SERVICE, "main", "/spec/ports/0/name", "grpc");
        tenant.patch(POLICY, "main-grpc-server", object("spec", object("policyTypes", List.of("Ingress"))));
        tenant.await(POLICY, "main-grpc-server", "/spec/policyTypes/1", "Egress");

        tenant.patch(
                Kind.SERVICE_ACCOUNT,
                "main",
                object("imagePullSecrets", CatalogSourceSpecs.references(List.of("injected", "old"))));
        tenant.patch(SOURCE, "main", object("spec", object("secrets", List.of("new"))));
        eventually(() -> assertThat(CatalogObjects.pullSecrets(tenant.get(Kind.SERVICE_ACCOUNT, "main")))
                .containsExactly("injected", "new"));

        tenant.patch(SOURCE, "main", object("spec", object("image", "")));
        eventually(() -> assertThat(
                        Stream.of(Kind.POD, Kind.SERVICE, POLICY).flatMap(kind -> tenant.list(kind).stream()))
                .isEmpty());
    }

    @Test
    void whatIsAddedToAPolicyIsTakenOut() {
        imageSource(object());
        pods(1);
        String policy = "main-unpack-bundles";
        JsonNode before = tenant.get(POLICY, policy).path("spec");
        assertThat(before.path("egress").toString()).isEqualTo("[{}]");

        ObjectNode onePort = object("egress", List.of(object("ports", List.of(object("port", 25)))));
        ObjectNode fewerPods = object("podSelector", object("matchLabels", object("tier", "none")));
        for (ObjectNode narrowing : List.of(onePort, fewerPods)) {
            tenant.patch(POLICY, policy, object("spec", narrowing));
            eventually(() -> assertThat(tenant.get(POLICY, policy).path("spec")).isEqualTo(before));
        }
    }

    @Test
    void aDataOnlyImageIsAdmittedUnderRestricted() {
        cluster.api()
                .patch(
                        Kind.NAMESPACE,
                        Key.clusterScoped(tenant.namespace()),
                        object(
                                "metadata",
                                object("labels", object("pod-security.kubernetes.io/enforce", "restricted"))));
        imageSource(object(
                "grpcPodConfig", object("extractContent", object("catalogDir", "/configs"), "memoryTarget", "100Mi")));
        JsonNode container = pods(1).getFirst().at("/spec/containers/0");
        assertThat(container.at("/securityContext/readOnlyRootFilesystem").asBoolean())
                .isTrue();
        assertThat(container.path("args").toString()).contains("serve", "/configs");
        assertThat(JsonTrees.text(container, "/env/0/value")).isEqualTo("100MiB");
    }

    @Test
    void thePodIsScheduledAsConfiguredAndTheAnnotationOverridesItsPriority() {
        ObjectNode rule = object("key", "zone", "operator", "Exists");
        ObjectNode terms = object("nodeSelectorTerms", List.of(object("matchExpressions", List.of(rule))));
        ObjectNode scheduling = object(
                "nodeSelector", object("pool", "infra"),
                "affinity", object("nodeAffinity", object("requiredDuringSchedulingIgnoredDuringExecution", terms)),
                "priorityClassName", "system-node-critical");
        imageSource(object(
                "grpcPodConfig",
                scheduling.deepCopy().set("tolerations", object().arrayNode().add(rule))));

        JsonNode spec = pods(1).getFirst().path("spec");
        scheduling.forEachEntry((field, value) -> assertThat(spec.path(field)).isEqualTo(value));
        assertThat(spec.path("tolerations")).contains(rule);

        ObjectNode annotations = object("operatorframework.io/priorityclass", "system-cluster-critical");
        tenant.patch(SOURCE, "main", object("metadata", object("annotations", annotations)));
        eventually(() -> assertThat(tenant.list(Kind.POD))
                .extracting(pod -> JsonTrees.text(pod, "/spec/priorityClassName"))
                .containsExactly("system-cluster-critical"));
    }

    @Test
    void aChangedConfigMapReplacesThePod() {
        tenant.create(Kind.CONFIG_MAP, "content", object("data", object("packages", "")));
        tenant.create(SOURCE, "main", object("spec", object("sourceType", "internal", "configMap", "content")));
        String first = JsonTrees.name(pods(1).getFirst());
        assertThat(tenant.await(Kind.CONFIG_MAP, "content", "/metadata/labels/olm.managed", "false")
                        .at("/metadata/ownerReferences"))
                .isEmpty();

        tenant.patch(Kind.CONFIG_MAP, "content", object("data", object("packages", "[]")));
        String version = JsonTrees.text(tenant.get(Kind.CONFIG_MAP, "content"), "/metadata/resourceVersion");
        tenant.await(SOURCE, "main", "/status/configMapReference/resourceVersion", version);
        assertThat(JsonTrees.name(pods(1).getFirst())).isNotEqualTo(first);

        tenant.delete(Kind.CONFIG_MAP, "content");
        tenant.await(SOURCE, "main", "/status/reason", "ConfigMapError");
    }

    @Test
    void theOwnerThatEarlierInstallersPutOnAConfigMapIsTakenOffButNotAUsers() {
        JsonNode source =
                tenant.create(SOURCE, "main", object("spec", object("sourceType", "internal", "configMap", "content")));
        ObjectNode earlier = JsonTrees.owner("CatalogSource", "main", JsonTrees.uid(source), false);
        Map<String, JsonNode> owners = Map.of(
                "former",
                earlier,
                "deliberate",
                earlier.deepCopy().without(List.of("controller", "blockOwnerDeletion")),
                "content",
                earlier);
        owners.forEach((name, owner) -> tenant.create(
                Kind.CONFIG_MAP,
                name,
                object(
                        "metadata",
                        object("labels", object("olm.managed", "false"), "ownerReferences", List.of(owner)))));
        tenant.patch(SOURCE, "main", object("spec", object("displayName", "Main")));
        eventually(() -> assertThat(tenant.list(Kind.CONFIG_MAP))
                .filteredOn(
                        configMap -> !configMap.at("/metadata/ownerReferences").isEmpty())
                .extracting(JsonTrees::name)
                .containsExactly("deliberate"));

        tenant.delete(SOURCE, "main");

        eventually(() -> assertThat(tenant.get(Kind.CONFIG_MAP, "deliberate")).isEmpty());
        assertThat(tenant.list(Kind.CONFIG_MAP)).extracting(JsonTrees::name).contains("content", "former");
    }

    @Test
    void aTemplateSetsTheImage() {
        imageSource(object());
        annotate("registry.test/catalog:v{kube_major_version}");
        tenant.await(SOURCE, "main", "/spec/image", "catalog:v1");
        annotate("registry.test/catalog:v{unknown}");
        JsonNode source = tenant.await(SOURCE, "main", "/status/conditions/1/reason", "UnableToResolve");
        assertThat(JsonTrees.text(source, "/spec/image")).endsWith(":v1");
        annotate("");
        tenant.await(SOURCE, "main", "/status/conditions/0/type", "Ready");
    }

    private void annotate(String template) {
        tenant.patch(
                SOURCE,
                "main",
                object("metadata", object("annotations", object("olm.catalogImageTemplate", template))));
    }

    private void imageSource(ObjectNode spec) {
        spec.put("sourceType", "grpc").put("image", "registry.test/catalog:1").put("address", server.address());
        tenant.create(SOURCE, "main", object("spec", spec));
    }

    private List<ObjectNode> pods(int count) {
        AtomicReference<List<ObjectNode>> pods = new AtomicReference<>();
        eventually(
                () -> assertThat(pods.updateAndGet(_ -> tenant.list(Kind.POD))).hasSize(count));
        return pods.get();
    }

    private ObjectNode other(String name) {
        return pods(2).stream()
                .filter(pod -> !JsonTrees.name(pod).equals(name))
                .findFirst()
                .orElseThrow();
    }

    private void run(String pod, String digest) {
        report(pod, true, "registry.test/catalog@" + digest, object("running", object()));
    }

    /** A mesh's proxy comes first, and never changes. */
    private void report(String pod, boolean ready, String imageId, ObjectNode state) {
        ObjectNode proxy = object("name", "proxy", "imageID", "proxy@sha256:0", "state", object("running", object()));
        ObjectNode catalog = object("name", "registry-server", "imageID", imageId, "state", state);
        ObjectNode condition = object("type", "Ready", "status", ready ? "True" : "False");
        tenant.setStatus(
                Kind.POD, pod, object("conditions", List.of(condition), "containerStatuses", List.of(proxy, catalog)));
    }
}
