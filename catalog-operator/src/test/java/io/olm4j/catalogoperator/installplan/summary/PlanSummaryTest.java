package io.olm4j.catalogoperator.installplan.summary;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogoperator.testing.Samples;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.json.JsonTrees;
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
                + CRD widgets.example.com: served version v1
                + CRD widgets.example.com: storage version v1
                - CRD widgets.example.com: served version v1alpha1
                - CRD widgets.example.com: storage version v1alpha1
                + ClusterRoleBinding all: ClusterRole cluster-admin for ServiceAccount ns/operator
                + ServiceAccount operator, cluster-wide: secrets: list, watch
                - ServiceAccount operator, cluster-wide: *.apps: *
                - ServiceAccount operator, cluster-wide: pods: get
                """);
    }

    @Test
    void anotherSpellingOfTheSameRulesIsNoChange() {
        cluster.add(csv("a.v1", rule("", List.of("secrets", "pods"), "get")));

        assertThat(summary(csv("a.v2", rule("", List.of("pods"), "get"), rule("", List.of("secrets"), "get"))))
                .isEqualTo("a.v2 replaces a.v1\n  No change to permissions or CRD versions\n");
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
