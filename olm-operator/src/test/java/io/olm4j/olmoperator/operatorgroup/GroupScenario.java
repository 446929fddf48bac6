package io.olm4j.olmoperator.operatorgroup;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.ApiServerResource;
import io.olm4j.testing.TestApiServer;
import io.quarkus.test.common.QuarkusTestResource;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Sets up groups and operators as a user would. The operators have no Deployments, so they succeed at once. */
@QuarkusTestResource(ApiServerResource.class)
public abstract class GroupScenario {
    protected static final String READ_PODS = "{apiGroups: [''], resources: [pods], verbs: [get]}";

    @Inject
    protected KubernetesClient client;

    /** Has no caches, so the operator learns of a test's writes only through its watches. */
    protected ResourceClient api;

    /** Unique, since a global operator's name is taken in every namespace. */
    protected final String name = "op-" + UUID.randomUUID().toString().substring(0, 8);

    private final List<Key> groups = new ArrayList<>();

    @BeforeEach
    void connect() {
        api = new ControllerRuntime(client, "test").api();
    }

    @AfterEach
    void removeGroups() {
        groups.forEach(group -> api.delete(Kind.OPERATOR_GROUP, group));
    }

    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .untilAsserted(assertion);
    }

    protected String namespace() {
        return TestApiServer.newNamespace(client);
    }

    protected ObjectNode create(Kind kind, Key key, String fields) {
        ObjectNode object = yaml(fields).put("apiVersion", kind.apiVersion()).put("kind", kind.name());
        object.withObjectProperty("metadata").put("name", key.name()).put("namespace", key.namespace());
        return api.create(kind, object);
    }

    /** A missing node if there is no such object. */
    protected JsonNode read(Kind kind, Key key) {
        return api.get(kind, key).map(JsonNode.class::cast).orElse(MissingNode.getInstance());
    }

    protected String text(Kind kind, Key key, String pointer) {
        return read(kind, key).at(pointer).asText();
    }

    protected Map<String, String> labels(Kind kind, Key key) {
        return JsonTrees.textMap(read(kind, key).at("/metadata/labels"));
    }

    protected void awaitPresent(Kind kind, Key key) {
        eventually(() ->
                assertThat(api.get(kind, key)).as("%s %s", kind.name(), key).isPresent());
    }

    protected void awaitAbsent(Kind kind, Key key) {
        eventually(() ->
                assertThat(api.get(kind, key)).as("%s %s", kind.name(), key).isEmpty());
    }

    protected void awaitText(Kind kind, Key key, String pointer, String expected) {
        eventually(() -> {
            JsonNode object = read(kind, key);
            assertThat(object.at(pointer).asText())
                    .as("%s of %s", pointer, object)
                    .isEqualTo(expected);
        });
    }

    protected Key group(String namespace, String spec) {
        return group(new Key(namespace, "group"), "spec: {" + spec + "}");
    }

    protected Key group(Key key, String fields) {
        create(Kind.OPERATOR_GROUP, key, fields);
        groups.add(key);
        return key;
    }

    protected void retarget(Key group, String... targets) {
        api.patch(Kind.OPERATOR_GROUP, group, yaml("spec: {" + targeting(targets) + "}"));
    }

    protected static String targeting(String... targets) {
        return "targetNamespaces: " + List.of(targets);
    }

    /** An operator that supports every install mode. */
    protected Key operator(String namespace, String install, String spec) {
        Key key = new Key(namespace, name);
        create(Kind.CSV, key, """
                metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}'}}
                spec:
                  displayName: Test
                  installModes: [{type: OwnNamespace, supported: true}, {type: SingleNamespace, supported: true},
                    {type: MultiNamespace, supported: true}, {type: AllNamespaces, supported: true}]
                  install: {strategy: deployment, spec: {deployments: [], %s}}
                  %s
                """.formatted(install, spec));
        return key;
    }

    protected Key operator(String namespace) {
        return operator(namespace, "", "");
    }

    /** An operator with the account, Role and RoleBinding that a plan would create, all named after it. */
    protected Key operatorThatReadsPods(String namespace) {
        Key role = new Key(namespace, name + "-pods");
        create(Kind.SERVICE_ACCOUNT, new Key(namespace, name), "{}");
        create(Kind.ROLE, role, ownedBy(namespace) + "rules: [" + READ_PODS + "]");
        create(Kind.ROLE_BINDING, role, ownedBy(namespace) + binding("Role", role.name(), new Key(namespace, name)));
        return operator(
                namespace, "permissions: [{serviceAccountName: %s, rules: [%s]}]".formatted(name, READ_PODS), "");
    }

    protected String ownedBy(String namespace) {
        return "metadata: {labels: {olm.owner: %s, olm.owner.namespace: %s, olm.owner.kind: ClusterServiceVersion}}\n"
                .formatted(name, namespace);
    }

    protected static String binding(String kind, String role, Key account) {
        return "roleRef: {kind: %s, name: %s}\nsubjects: [{kind: ServiceAccount, namespace: %s, name: %s}]"
                .formatted(kind, role, account.namespace(), account.name());
    }

    /** Creates the CRD that {@link #operatorOfWidgets} owns. */
    protected Key widgets() {
        Key crd = Key.clusterScoped("widgets." + name + ".test");
        create(Kind.CRD, crd, """
                spec:
                  group: %s.test
                  scope: Namespaced
                  names: {plural: widgets, kind: Widget}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                """.formatted(name));
        return crd;
    }

    protected Key operatorOfWidgets(String namespace) {
        return operator(
                namespace,
                "",
                "customresourcedefinitions: {owned: [{name: widgets.%s.test, version: v1, kind: Widget}]}"
                        .formatted(name));
    }

    protected Key succeeded(Key csv) {
        awaitText(Kind.CSV, csv, "/status/phase", "Succeeded");
        return csv;
    }

    /** The messages of the Events on a ClusterServiceVersion that have this reason. */
    protected List<String> events(Key csv, String reason) {
        return api.list(Kind.EVENT, csv.namespace(), "").stream()
                .filter(event -> event.path("reason").asText().equals(reason))
                .filter(event -> event.at("/involvedObject/name").asText().equals(csv.name()))
                .map(event -> event.path("message").asText())
                .toList();
    }
}
