package io.olm4j.olmoperator.testing;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.TestApiServer;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;

/** A fresh namespace on the test API server, in which a test plays both the user and the kubelet. */
public final class Tenant {
    private final KubernetesClient client;
    private final String namespace;

    public Tenant(KubernetesClient client) {
        this.client = client;
        this.namespace = TestApiServer.newNamespace(client);
    }

    public static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(90))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(150))
                .ignoreExceptions()
                .untilAsserted(assertion);
    }

    /** A new one each time, so that a test's steady calls are not taken for a loop of writes. */
    public ResourceClient api() {
        return new ControllerRuntime(client, "test").api();
    }

    public String namespace() {
        return namespace;
    }

    /** An API group that no other test uses. */
    public String apiGroup() {
        return namespace + ".example.test";
    }

    public Key key(String name) {
        return new Key(namespace, name);
    }

    /** Creates the group {@code group}, which targets its own namespace. */
    public Tenant withGroup() {
        return withGroup("targetNamespaces: [" + namespace + "]");
    }

    public Tenant withGroup(String spec) {
        create(Kind.OPERATOR_GROUP, "group", "spec: {" + spec + "}");
        return this;
    }

    public ObjectNode create(Kind kind, String name, String fields, Object... arguments) {
        ObjectNode object = kind.blank(key(name)).setAll(yaml(fields, arguments));
        JsonTrees.metadata(object).put("namespace", namespace).put("name", name);
        return api().create(kind, object);
    }

    public void patch(Kind kind, String name, String patch, Object... arguments) {
        api().patch(kind, key(name), yaml(patch, arguments));
    }

    public ObjectNode get(Kind kind, String name) {
        return api().get(kind, key(name))
                .orElseThrow(() -> new AssertionError(kind.name() + " " + name + " does not exist"));
    }

    public ObjectNode csv(String name) {
        return Manifests.csv(namespace, name);
    }

    /** Creates the ClusterServiceVersion, and starts its pods until it has succeeded. */
    public void install(ObjectNode csv) {
        api().create(Kind.CSV, csv);
        runUntilSucceeded(Key.of(csv).name());
    }

    public void runUntilSucceeded(String csv) {
        eventually(() -> {
            setPodsReady(true);
            assertState(csv, "Succeeded/InstallSucceeded");
        });
    }

    /** Waits for a {@code phase/reason}, and for a message with all the given parts. */
    public void awaitState(String csv, String state, String... inMessage) {
        eventually(() -> assertState(csv, state, inMessage));
    }

    public void awaitGone(Kind kind, Key key) {
        eventually(() -> assertThat(api().get(kind, key)).isEmpty());
    }

    /** Each {@code phase/reason} in its status, oldest first. */
    public List<String> history(String csv) {
        return get(Kind.CSV, csv)
                .at("/status/conditions")
                .valueStream()
                .map(Tenant::state)
                .toList();
    }

    public List<ObjectNode> pods() {
        return api().list(Kind.POD, namespace, "");
    }

    public void setPodsReady(boolean ready) {
        pods().stream()
                .filter(pod -> JsonTrees.isTrue(JsonTrees.condition(pod, "Ready")) != ready)
                .forEach(pod -> setReady(pod, ready));
    }

    public void setReady(ObjectNode pod, boolean ready) {
        api().patchStatus(
                        Kind.POD,
                        Key.of(pod),
                        yaml(
                                "status: {phase: Running, conditions: [{type: Ready, status: '%s', lastTransitionTime: '2020-01-01T00:00:00Z'}]}",
                                ready ? "True" : "False"));
    }

    private void assertState(String csv, String state, String... inMessage) {
        JsonNode status = get(Kind.CSV, csv).path("status");
        assertThat(state(status)).as(status.path("message").asText()).isEqualTo(state);
        for (String part : inMessage) {
            assertThat(status.path("message").asText()).contains(part);
        }
    }

    private static String state(JsonNode status) {
        return status.path("phase").asText() + "/" + status.path("reason").asText();
    }
}
