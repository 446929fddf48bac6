package io.olm4j.catalogoperator.testing;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.ApiServerResource;
import io.quarkus.test.common.QuarkusTestResource;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.awaitility.Awaitility;

/** A namespace of one test, in which the test plays the user, the kubelet and the olm-operator. */
@QuarkusTestResource(ApiServerResource.class)
public final class Tenant {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final AtomicLong COUNT = new AtomicLong();

    private final ResourceClient api;
    private final String namespace;

    public Tenant(ControllerRuntime cluster) {
        Awaitility.await().atMost(PATIENCE).until(cluster::isLeading);
        api = cluster.api();
        namespace = "test-" + COUNT.incrementAndGet() + "-ns";
        api.create(Kind.NAMESPACE, Kind.NAMESPACE.blank(Key.clusterScoped(namespace)));
    }

    public ResourceClient api() {
        return api;
    }

    public String namespace() {
        return namespace;
    }

    public Key key(String name) {
        return new Key(namespace, name);
    }

    public ObjectNode create(Kind kind, String name, ObjectNode fields) {
        ObjectNode object = kind.blank(key(name)).setAll(fields);
        JsonTrees.metadata(object).put("namespace", namespace).put("name", name);
        return api.create(kind, object);
    }

    public void patch(Kind kind, String name, ObjectNode patch) {
        api.patch(kind, key(name), patch);
    }

    public void setStatus(Kind kind, String name, JsonNode status) {
        api.patchStatus(kind, key(name), object("status", status));
    }

    public void delete(Kind kind, String name) {
        api.delete(kind, key(name));
    }

    /** A missing node if there is none. */
    public JsonNode get(Kind kind, String name) {
        return api.get(kind, key(name)).map(JsonNode.class::cast).orElse(MissingNode.getInstance());
    }

    public List<ObjectNode> list(Kind kind) {
        return api.list(kind, namespace, "");
    }

    /** An OperatorGroup, settled as the olm-operator would settle it. The account may be empty. */
    public void operatorGroup(String name, String account) {
        create(Kind.OPERATOR_GROUP, name, object("spec", object("serviceAccountName", account)));
        ObjectNode ref =
                account.isEmpty() ? null : object("kind", "ServiceAccount", "name", account, "namespace", namespace);
        setStatus(
                Kind.OPERATOR_GROUP,
                name,
                object(
                        "namespaces",
                        List.of(namespace),
                        "lastUpdated",
                        "2026-01-01T00:00:00Z",
                        "serviceAccountRef",
                        ref));
    }

    public void catalog(String name, FakeCatalog server) {
        create(Kind.CATALOG_SOURCE, name, object("spec", object("sourceType", "grpc", "address", server.address())));
    }

    /** Waits until the text at a JSON pointer of an object contains the given one, and returns the object. */
    public JsonNode await(Kind kind, String name, String pointer, String text) {
        AtomicReference<JsonNode> latest = new AtomicReference<>(MissingNode.getInstance());
        eventually(() -> {
            latest.set(get(kind, name));
            assertThat(JsonTrees.text(latest.get(), pointer))
                    .as("%s of %s", pointer, latest.get().path("status"))
                    .isNotEmpty()
                    .contains(text);
        });
        return latest.get();
    }

    public static void eventually(Runnable assertion) {
        Awaitility.await()
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .untilAsserted(assertion::run);
    }
}
