package io.olm4j.olmoperator.csv.requirements;

import static io.olm4j.olmoperator.testing.Manifests.withSpec;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvValidation;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.DeploymentPatches;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects;
import io.olm4j.olmoperator.testing.Manifests;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
    private static final String DEPLOYMENT = "/spec/install/spec/deployments/0/spec";
    private static final String CONTAINER =
            "{env: [{name: a}], envFrom: [{prefix: a}], volumeMounts: [{name: a, mountPath: /a}], resources: {}}";
    private static final String POD = """
            {serviceAccountName: a, volumes: [{name: a}], tolerations: [{key: a}], nodeSelector: {a: b},
             affinity: {nodeAffinity: {}}, containers: [%s]}
            """.formatted(CONTAINER);
    private static final Keyring KEYRING = Keyring.issue(List.of("app"), "", "", Instant.EPOCH);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {strategy: helm}                                                                      | "helm"
            {strategy: deployment, spec: {deployments: 7}}                                        | spec cannot be read
            {strategy: deployment, spec: {deployments: [{name: a, spec: {}}, {name: a, spec: {}}]}} | deployment a twice
            {strategy: deployment, spec: {deployments: [{name: ../a, spec: {}}]}}                 | not a valid name
            {strategy: deployment, spec: {deployments: [{name: a, spec: {template: []}}]}}        | spec.template must be an object
            {strategy: deployment, spec: {deployments: [{name: a, spec: {template: {spec: {containers: [{env: x}]}}}}]}} | env in
            {strategy: deployment, spec: {deployments: [], permissions: [{serviceAccountName: a, rules: [{resources: [b]}]}]}} | has no verbs
            {strategy: deployment, spec: {deployments: [], permissions: [{serviceAccountName: a, rules: [{verbs: [get]}]}]}}   | needs both
            """)
    void namesWhatIsWrongWithAStrategy(String install, String inMessage) {
        Csv csv = Manifests.model(withSpec(Manifests.csv("ns", "app"), "install: " + install));

        assertThat(csv.strategyFault()).get().asString().contains(inMessage);
    }

    /** An exception here would reach only the log, and leave the status silent. */
    @ParameterizedTest
    @ValueSource(strings = {"null", "text", "7", "[]", "{}", "[null]", "[text]", "[[]]", "{key: {}}"})
    void anyValueInAnyPlaceOfADeploymentIsEitherRefusedOrPassedOn(String value) {
        ObjectNode sound = Manifests.withWebhook(Manifests.csv("ns", "app"), "example.test", 443);
        sound.withObject(DEPLOYMENT + "/template/metadata/annotations").put("key", "value");
        sound.withObject(DEPLOYMENT + "/template").set("spec", yaml(POD));
        ObjectNode config = yaml(POD).setAll(yaml(CONTAINER));

        for (JsonPointer place : places(sound, JsonPointer.compile(DEPLOYMENT)).toList()) {
            ObjectNode tree = sound.deepCopy();
            JsonNode junk = yaml("value: " + value).get("value");
            switch (tree.at(place.head())) {
                case ArrayNode list -> list.set(place.last().getMatchingIndex(), junk);
                case JsonNode object -> ((ObjectNode) object).set(place.last().getMatchingProperty(), junk);
            }
            Csv csv = Manifests.model(tree);

            assertThatCode(() -> {
                        if (csv.strategyFault().isEmpty()) {
                            DesiredCsvObjects.of(
                                    csv,
                                    Map.of("app", KEYRING),
                                    new DeploymentOverrides(config, DeploymentPatches.NONE),
                                    JsonTrees.object(),
                                    Manifests.NO_OBJECTS);
                        }
                    })
                    .as("%s", place)
                    .doesNotThrowAnyException();
        }
    }

    private static Stream<JsonPointer> places(JsonNode tree, JsonPointer top) {
        JsonNode node = tree.at(top);
        Stream<JsonPointer> children = node.isArray()
                ? IntStream.range(0, node.size()).mapToObj(top::appendIndex)
                : node.propertyStream().map(field -> top.appendProperty(field.getKey()));
        return children.flatMap(child -> Stream.concat(Stream.of(child), places(tree, child)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            generateName: validate.first                                                              | repeated
            deploymentName: other                                                                     | "other"
            rules: [{apiGroups: ["*"]}]                                                               | API group *
            rules: [{apiGroups: [admissionregistration.k8s.io], resources: ["*"]}]                    | cover *
            rules: [{apiGroups: [admissionregistration.k8s.io], resources: [MutatingWebhookConfiguration]}]    | Mutating
            rules: [{apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations]}] | validating
            type: ConversionWebhook                                                                   | only AllNamespaces
            """)
    void namesWhatIsWrongWithAWebhook(String change, String inMessage) {
        ObjectNode csv =
                Manifests.withWebhook(Manifests.withWebhook(Manifests.csv("ns", "app"), "first", 443), "second", 443);
        assertThat(CsvValidation.ofWebhooks(Manifests.model(csv).spec())).isEmpty();

        csv.withObject("/spec/webhookdefinitions/1").setAll(yaml(change));

        assertThat(CsvValidation.ofWebhooks(Manifests.model(csv).spec()))
                .get()
                .asString()
                .contains(inMessage);
    }
}
