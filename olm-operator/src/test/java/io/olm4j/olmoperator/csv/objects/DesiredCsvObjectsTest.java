package io.olm4j.olmoperator.csv.objects;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.Csv;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.DeploymentPatches;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.testing.Manifests;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DesiredCsvObjectsTest {
    private final List<ComponentObject> existing = new ArrayList<>();
    private final ExistingObjects inventory = new ExistingObjects() {
        @Override
        public Optional<ComponentObject> find(Kind kind, Key key) {
            return all(kind).filter(found -> found.meta().key().equals(key)).findFirst();
        }

        @Override
        public List<ComponentObject> labelledFor(Kind kind, Key csv) {
            return all(kind).filter(found -> found.meta().isLabelledFor(csv)).toList();
        }

        private Stream<ComponentObject> all(Kind kind) {
            return existing.stream()
                    .filter(found -> found.tree().path("kind").asText().equals(kind.name()));
        }
    };

    @Test
    void aServerGetsItsObjectsUnderTheCustomaryNamesBeforeAnythingCallsIt() {
        ObjectNode csv =
                Manifests.withApiService(Manifests.withWebhook(Manifests.csv("ns", "app"), "g", 443), "api.g", 5443);
        csv.withObject("/spec/webhookdefinitions/0").put("targetPort", "https");

        List<DesiredObject> wanted = blueprint(csv, "{}").wanted();

        assertThat(wanted)
                .map(DesiredObject::toString)
                .containsExactly(
                        "Secret app-service-cert",
                        "Service app-service",
                        "Role app-service-cert",
                        "RoleBinding app-service-cert",
                        "ClusterRoleBinding app-service-system:auth-delegator",
                        "RoleBinding app-service-auth-reader",
                        "Deployment app",
                        "APIService v1.api.g",
                        "ValidatingWebhookConfiguration validate.g");
        assertThat(wanted.get(1).object().path("spec"))
                .isEqualTo(
                        yaml(
                                "{selector: {app: app}, ports: [{name: '5443', port: 5443, targetPort: 5443}, {name: '443', port: 443, targetPort: https}]}"));
        assertThat(wanted.get(6)
                        .object()
                        .at("/spec/template/spec/containers/0/volumeMounts")
                        .findValuesAsText("mountPath"))
                .containsExactly("/apiserver.local.config/certificates", "/tmp/k8s-webhook-server/serving-certs");
    }

    @Test
    void aContainerThatMountsTheCertificateItselfGetsNoSecondMount() {
        ObjectNode csv = Manifests.withWebhook(Manifests.csv("ns", "app"), "g", 443);
        csv.withArray("/spec/install/spec/deployments/0/spec/template/spec/containers/0/volumeMounts")
                .add(yaml("{name: webhook-cert, mountPath: /certs}"));

        assertThat(deployment(csv, "{}").object().findValuesAsText("mountPath"))
                .containsExactly("/certs", "/apiserver.local.config/certificates");
    }

    @Test
    void aDeploymentOfTheOriginalOlmKeepsItsSpecAndHashUntilSomethingElseIsWanted() {
        ObjectNode csv = Manifests.csv("ns", "app");
        String config = "{resources: {limits: {cpu: 0.5}}, env: [{name: EMPTY, value: ''}]}";
        ObjectNode stored = deployment(csv, config).object().deepCopy();
        stored.withObject("/metadata/labels").put(Deployments.SPEC_HASH, "theirs");
        stored.withObject("/spec").put("replicas", 0);
        ObjectNode container = stored.withObject("/spec/template/spec/containers/0");
        container.withObject("/resources/limits").put("cpu", "500m");
        container.withObject("/env/0").remove("value");
        container.withArray("/env").add(yaml("{name: BY_HAND, value: x}"));
        container.put("image", "mended-by-hand");
        existing.add(ComponentObject.of(stored));

        ObjectNode accepted = deployment(csv, config).mergedInto(stored);

        assertThat(accepted.path("spec")).isEqualTo(stored.path("spec"));
        assertThat(ComponentObject.of(accepted).meta().labels())
                .containsEntry(Deployments.SPEC_HASH, "theirs")
                .containsKey(DeploymentTakeover.ACCEPTED_HASH);
        assertThat(deployment(csv, "{resources: {limits: {cpu: 1}}}").object().has("spec"))
                .as("a change made while no controller ran")
                .isTrue();

        existing.set(0, ComponentObject.of(accepted));
        assertThat(deployment(csv, config).isMetBy(accepted)).isTrue();
        ObjectNode rewritten = deployment(csv, "{}").mergedInto(accepted);
        assertThat(rewritten.at("/spec/template/spec/containers/0/env")).hasSize(1);
        assertThat(ComponentObject.of(rewritten).meta().labels()).doesNotContainKey(DeploymentTakeover.ACCEPTED_HASH);
    }

    @Test
    void aDeploymentKeepsUnknownFieldsAndExistingAnnotationsWinOverTheSubscription() {
        ObjectNode csv = Manifests.csv("ns", "app");
        csv.withObject("/metadata/annotations").put("a", "csv").put(Keyring.ROTATE, "now");
        csv.withObject("/spec/install/spec/deployments/0/spec")
                .put("future", true)
                .put("revisionHistoryLimit", 9);

        ObjectNode deployment = blueprint(csv, "annotations: {a: config, b: config}")
                .wanted()
                .getFirst()
                .object();

        assertThat(deployment.at("/spec/template/metadata/annotations")).isEqualTo(yaml("{a: csv, b: config}"));
        assertThat(deployment.at("/spec/future").asBoolean()).isTrue();
        assertThat(deployment.at("/spec/revisionHistoryLimit").asInt()).isOne();
        assertThat(deployment.at("/spec/template/spec/containers/0/env/0"))
                .isEqualTo(yaml("{name: OPERATOR_CONDITION_NAME, value: app}"));
    }

    @Test
    void manualEditsOfADeploymentStayButAChangedSpecIsDrift() {
        ObjectNode csv = Manifests.csv("ns", "app");
        ObjectNode edited = blueprint(csv, "{}").wanted().getFirst().object();
        edited.withObject("/spec").put("replicas", 0);
        edited.withArray("/spec/template/spec/containers").insertObject(0).put("name", "sidecar");

        assertThat(blueprint(csv, "{}").wanted().getFirst().isMetBy(edited)).isTrue();
        assertThat(blueprint(csv, "nodeSelector: {a: b}").wanted().getFirst().isMetBy(edited))
                .isFalse();
    }

    @Test
    void aWebhookThatIsNoLongerDefinedIsSurplus() {
        ObjectNode configuration = blueprint(Manifests.withWebhook(Manifests.csv("ns", "app"), "g", 443), "{}")
                .wanted()
                .getLast()
                .object();
        configuration.withObject("/metadata").put("name", "validate.g-abcde");
        existing.add(ComponentObject.of(configuration));

        assertThat(blueprint(Manifests.withWebhook(Manifests.csv("ns", "app"), "g", 443), "{}")
                        .surplus())
                .isEmpty();
        assertThat(blueprint(Manifests.csv("ns", "app"), "{}").surplus())
                .map(extra -> extra.meta().key().name())
                .containsExactly("validate.g-abcde");
    }

    private DesiredObject deployment(ObjectNode csv, String config) {
        return blueprint(csv, config).wanted().stream()
                .filter(wanted -> wanted.kind().equals(Kind.DEPLOYMENT))
                .findFirst()
                .orElseThrow();
    }

    private DesiredCsvObjects blueprint(ObjectNode tree, String config) {
        Csv csv = Manifests.model(tree);
        Map<String, Keyring> keyrings = ServingDeployment.of(csv).stream()
                .collect(Collectors.toMap(
                        ServingDeployment::name, server -> Keyring.issue(server.hosts(), "", "", Instant.EPOCH)));
        return DesiredCsvObjects.of(
                csv,
                keyrings,
                new DeploymentOverrides(yaml(config), DeploymentPatches.NONE),
                JsonTrees.object(),
                inventory);
    }
}
