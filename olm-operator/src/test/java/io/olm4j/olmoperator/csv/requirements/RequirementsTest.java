package io.olm4j.olmoperator.csv.requirements;

import static io.olm4j.olmoperator.testing.Manifests.withSpec;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.RequirementStatus;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.cache.model.Crd;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import io.olm4j.olmoperator.testing.Manifests;
import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Rule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequirementsTest {
    private static final RequirementContext CLUSTER = new RequirementContext() {
        @Override
        public String serverVersion() {
            return "v1.30.2-gke.100";
        }

        @Override
        public Optional<Crd> crd(String name) {
            List<String> writers = name.equals("stale") ? List.of("ns/app.v1") : List.of();
            return Optional.of(new Crd(
                            Meta.of(JsonTrees.object()),
                            List.of("v1", "retired"),
                            List.of("v1"),
                            "",
                            !name.equals("fresh"),
                            writers,
                            JsonTrees.object(),
                            JsonTrees.object()))
                    .filter(_ -> !name.equals("absent"));
        }

        @Override
        public Optional<ComponentObject> apiService(String name) {
            ObjectNode object = yaml(
                    "status: {conditions: [{type: Available, status: '%s'}]}",
                    name.equals("v1.down") ? "False" : "True");
            object.withObject("/metadata")
                    .set(
                            "labels",
                            JsonTrees.object(Labels.ownedBy(
                                    Kind.CSV.name(), name.equals("v1.foreign") ? "elsewhere" : "ns", "app.v1")));
            return Optional.of(ComponentObject.of(object));
        }

        @Override
        public boolean serves(String group, String version, String kind) {
            return kind.equals("Served");
        }

        @Override
        public Optional<Meta> serviceAccount(Key account) {
            List<Meta.Owner> owners =
                    account.name().equals("old") ? List.of(new Meta.Owner(Kind.CSV.name(), "app.v1", "")) : List.of();
            return Optional.of(new Meta(account, "", Map.of(), owners, false))
                    .filter(_ -> !account.name().equals("absent"));
        }

        @Override
        public Grants grants(Key account, String namespace) {
            return new Grants(
                    namespace.isEmpty()
                            ? List.of()
                            : List.of(Rule.of(yaml("{verbs: [get], apiGroups: [a], resources: [b]}"))));
        }
    };

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            minKubeVersion: v1.30.2                                                       | Present
            minKubeVersion: 1.31.0                                                        | PresentNotSatisfied
            minKubeVersion: recent                                                        | PresentNotSatisfied
            customresourcedefinitions: {required: [{name: absent, version: v1}]}          | NotPresent
            customresourcedefinitions: {required: [{name: fresh, version: v1}]}           | PresentNotAvailable
            customresourcedefinitions: {required: [{name: stale, version: v1}]}           | Present
            customresourcedefinitions: {owned: [{name: stale, version: v1}]}              | PresentNotSatisfied
            customresourcedefinitions: {owned: [{name: a, version: v0}, {name: a, version: v1}]} | NotPresent Present
            apiservicedefinitions: {required: [{group: up, version: v1, kind: Served}]}   | Present
            apiservicedefinitions: {required: [{group: up, version: v1, kind: Other}]}    | NotPresent
            apiservicedefinitions: {required: [{group: down, version: v1, kind: Served}]} | NotPresent
            apiservicedefinitions: {owned: [{group: g, version: v1, deploymentName: app}]} | DeploymentFound
            apiservicedefinitions: {owned: [{group: g, version: v1}]}                     | DeploymentNotFound
            nativeAPIs: [{group: g, version: v1, kind: Served}, {group: g, version: v1, kind: Other}] | Present NotPresent
            install: {spec: {permissions: [{serviceAccountName: absent, rules: []}]}}     | NotPresent
            install: {spec: {permissions: [{serviceAccountName: old, rules: []}]}}        | PresentNotSatisfied
            install: {spec: {permissions: [{serviceAccountName: a, rules: [{verbs: [get], apiGroups: [a], resources: [b]}]}]}} | Present
            install: {spec: {clusterPermissions: [{serviceAccountName: a, rules: [{verbs: [get], apiGroups: [a], resources: [b]}]}]}} | PresentNotSatisfied
            """)
    void status(String spec, String expected) {
        assertThat(Requirements.check(successor(spec), CLUSTER))
                .map(RequirementStatus::status)
                .containsExactly(expected.split(" "));
    }

    @Test
    void anApiServiceIsAdoptedFromAPredecessorButNeverFromAnotherNamespace() {
        String spec = "apiservicedefinitions: {owned: [{group: %s, version: v1}]}";

        assertThat(OwnershipCheck.conflict(successor(spec.formatted("own")), CLUSTER))
                .isEmpty();
        assertThat(OwnershipCheck.conflict(successor(spec.formatted("foreign")), CLUSTER))
                .get()
                .asString()
                .contains("elsewhere/app.v1");
    }

    private static CsvLineage successor(String spec) {
        ObjectNode csv = withSpec(withSpec(Manifests.csv("ns", "app.v2"), "replaces: app.v1"), spec);
        return CsvLineage.of(Manifests.model(csv), List.of(Manifests.model(Manifests.csv("ns", "app.v1"))));
    }
}
