package io.olm4j.catalogoperator.installplan.summary;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.catalogoperator.testing.Samples;
import io.olm4j.json.JsonTrees;
import io.olm4j.summary.PlanSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlanSummaryTest {

    private final List<ObjectNode> cluster = new ArrayList<>();

    @Test
    void listsWhatAnUpgradeAddsAndRemoves() {
        cluster.add(csv("a.v1", rule("", List.of("secrets", "pods"), "get"), rule("apps", List.of("*"), "*")));
        cluster.add(Samples.crd("example.com", "v1alpha1", object()));
        ObjectNode binding = Kind.CLUSTER_ROLE_BINDING.blank(Key.clusterScoped("all"));
        binding.set("roleRef", object("kind", "ClusterRole", "name", "cluster-admin"));
        binding.withArray("subjects").add(object("kind", "ServiceAccount", "name", "operator", "namespace", "ns"));

        String text = summary(
                csv("a.v2", rule("", List.of("secrets"), "list", "get", "watch"), rule("apps", List.of("sets"), "get")),
                Samples.crd("example.com", "v1", object()),
                binding);

        assertThat(text).isEqualTo("""
                a.v2 replaces a.v1
                + ClusterRoleBinding all: ClusterRole cluster-admin for ServiceAccount ns/operator
                + ServiceAccount operator, cluster-wide: secrets: list, watch
                - CRD widgets.example.com: served version v1alpha1
                - CRD widgets.example.com: storage version v1alpha1
                + CRD widgets.example.com: served version v1
                + CRD widgets.example.com: storage version v1
                - ServiceAccount operator, cluster-wide: *.apps: *
                - ServiceAccount operator, cluster-wide: pods: get
                """);
    }

    @Test
    void coversPodsImagesRegistrationsAndSchemasMostDangerousFirst() {
        String csv = """
   kind: ClusterServiceVersion
   metadata: {name: %s}
   spec:
     apiservicedefinitions: {owned: [%s]}
     install: {spec: {deployments: [{name: a, spec: {template: {spec: {volumes: [%s], containers: [
       {name: main, image: "%s", env: [{name: RELATED_IMAGE_DB, value: "%s"}], securityContext: {%s}}]}}}}]}}
   """;
        cluster.add(yaml(csv, "a.v1", "", "", "host:5000/a:1", "host/db:1", "runAsNonRoot: true"));
        cluster.add(Samples.crd(
                "example.com", "v1", yaml("{type: object, properties: {old: {}, k: {minimum: 1, maximum: 9}}}")));

        String text = summary(
                yaml(
                        csv,
                        "a.v2",
                        "{group: a.io, version: v1, kind: A}",
                        "{hostPath: {path: /}}",
                        "host:5000/a@sha256:1",
                        "other/db:1",
                        "capabilities: {add: [SYS_ADMIN]}"),
                Samples.crd(
                        "example.com",
                        "v1",
                        yaml(
                                "{type: object, description: new, x-kubernetes-validations: [{rule: self.k > 2}], properties: {k: {minimum: 1.0, maximum: 5, nullable: false}, more: {}}}")));

        assertThat(text).isEqualTo("""
   a.v2 replaces a.v1
   + Deployment a: hostPath /
   + Deployment a, container main: capability SYS_ADMIN
   + Deployment a, container main: may run as root
   ~ Deployment a, container main, RELATED_IMAGE_DB: image host/db:1 becomes other/db:1, from another repository
   + APIService v1.a.io: A
   - CRD widgets.example.com, v1: field size.old
   + CRD widgets.example.com, v1: field size: rule self.k > 2
   + CRD widgets.example.com, v1: field size.k: maximum 5
   - CRD widgets.example.com, v1: field size.k: maximum 9
   ~ Deployment a, container main: image host:5000/a:1 becomes host:5000/a@sha256:1
   + CRD widgets.example.com, v1: field size.more
   """);
    }

    @Test
    void anotherSpellingOfTheSameRulesIsNoChange() {
        cluster.add(csv("a.v1", rule("", List.of("secrets", "pods"), "get")));

        assertThat(summary(csv("a.v2", rule("", List.of("pods"), "get"), rule("", List.of("secrets"), "get"))))
                .isEqualTo(
                        "a.v2 replaces a.v1\n  No change to images, privileges, webhooks, APIServices, permissions or CRDs\n");
    }

    @Test
    void shippedRoleIsComparedOnlyWithAnOperatorsRole() {
        cluster.add(role(rule("", List.of("secrets"), "get")));
        ObjectNode next = role(rule("", List.of("pods"), "get"));
        assertThat(summary(next)).isEqualTo("a.v2 is new\n+ ClusterRole reader: pods: get\n");

        JsonTrees.labels(cluster.getFirst()).put("olm.managed", "true");
        assertThat(summary(next)).endsWith("- ClusterRole reader: secrets: get\n");
    }

    @Test
    void neitherLineBreaksNorSizeLetABundleHideAChangeSilently() {
        List<String> many = IntStream.range(0, 5000).mapToObj(i -> "kind" + i).toList();
        assertThat(summary(csv("a.v2", rule("", List.of("pods\n- forged"), "get")))
                        .lines())
                .hasSize(2);
        assertThat(summary(csv("a.v2", rule("", many, "get"))))
                .hasSizeLessThan(70_000)
                .endsWith("more lines are left out\n");
        assertThat(summary(csv("a.v2", rule("", many, many.toArray(String[]::new)))))
                .contains("too large to compare");
    }

    private String summary(ObjectNode... manifests) {
        PlanSummary summary = new PlanSummary(
                "ns",
                (kind, key) -> cluster.stream()
                        .filter(object -> JsonTrees.kind(object).equals(kind.name())
                                && JsonTrees.name(object).equals(key.name()))
                        .findFirst());
        summary.add(new PlanSummary.Bundle("a.v2", "a.v1", List.of(manifests), List.of(), List.of()));
        return summary.text();
    }

    private static ObjectNode csv(String name, ObjectNode... rules) {
        ObjectNode csv = Kind.CSV.blank(new Key("", name));
        csv.withArray("/spec/install/spec/clusterPermissions")
                .add(object("serviceAccountName", "operator", "rules", List.of(rules)));
        return csv;
    }

    private static ObjectNode role(ObjectNode rule) {
        ObjectNode role = Kind.CLUSTER_ROLE.blank(Key.clusterScoped("reader"));
        role.withArray("rules").add(rule);
        return role;
    }

    private static ObjectNode rule(String group, List<String> resources, String... verbs) {
        return object("apiGroups", List.of(group), "resources", resources, "verbs", List.of(verbs));
    }
}
