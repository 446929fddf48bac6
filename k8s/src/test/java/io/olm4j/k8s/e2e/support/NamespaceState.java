package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Kind;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What olm4j has a hand in for one namespace, as a line for each object, without what is new after each install. It is
 * polled, and so does not use kubectl, whose starts would take more CPU than the controllers do.
 */
final class NamespaceState {

    private static final String CRD = "items.shop.e2e.olm4j.io";

    private record Query(String path, Function<JsonNode, List<?>> fields) {

        List<String> lines() {
            return read(path)
                    .path("items")
                    .valueStream()
                    .map(object -> path + " " + fields.apply(object))
                    .sorted()
                    .toList();
        }
    }

    private final String namespace;
    private final List<Query> queries;

    NamespaceState(String namespace) {
        this.namespace = namespace;
        Stream<Query> installed = Stream.of(
                        Kind.SUBSCRIPTION,
                        Kind.CSV,
                        Kind.OPERATOR_CONDITION,
                        Kind.DEPLOYMENT,
                        Kind.SERVICE_ACCOUNT,
                        Kind.ROLE,
                        Kind.ROLE_BINDING,
                        Kind.CONFIG_MAP,
                        Kind.SECRET)
                .map(kind -> new Query(here(kind), NamespaceState::installedFields));
        String owned = "?labelSelector=olm.owner.namespace%3D" + namespace;
        Stream<Query> others = Stream.of(
                new Query(here(Kind.RELEASE), NamespaceState::releaseFields),
                new Query(here(Kind.INSTALL_PLAN), at("/spec/clusterServiceVersionNames", "/status/phase")),
                new Query(
                        all(Kind.INSTALL_POLICY) + "?labelSelector=site%3D" + namespace, NamespaceState::policyFields),
                new Query(all(Kind.CLUSTER_ROLE) + owned, at("/metadata/name", "/rules")),
                new Query(all(Kind.CLUSTER_ROLE_BINDING) + owned, at("/metadata/name", "/subjects")),
                new Query(all(Kind.CRD) + "?fieldSelector=metadata.name%3D" + CRD, at("/metadata/uid")),
                new Query(items(), at("/metadata/uid")));
        queries = Stream.concat(installed, others).toList();
    }

    /** One list of lines for each kind. */
    List<List<String>> read() {
        return queries.stream().map(Query::lines).toList();
    }

    /** Reads no further than the first kind that differs. */
    void assertIs(List<List<String>> goal, String description) {
        for (int i = 0; i < queries.size(); i++) {
            assertThat(queries.get(i).lines()).as(description).containsExactlyElementsOf(goal.get(i));
        }
    }

    /** With their uids, since what was deleted and made again has been lost too. */
    List<String> usersValues() {
        return Stream.of(
                        here(Kind.SECRET) + "/found",
                        here(Kind.SECRET) + "/filled",
                        here(Kind.CONFIG_MAP) + "/settings",
                        items() + "/data")
                .map(NamespaceState::read)
                .map(object -> Stream.of("/metadata/uid", "/data/password", "/data/mode", "/data/added")
                        .map(pointer -> object.at(pointer).asText())
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private static List<?> installedFields(JsonNode object) {
        return List.of(
                at(
                                "/metadata/name",
                                "/metadata/deletionTimestamp",
                                "/status/phase",
                                "/status/state",
                                "/status/installedCSV",
                                "/status/readyReplicas",
                                "/rules",
                                "/subjects",
                                "/data/version")
                        .apply(object),
                object.at("/metadata/ownerReferences").findValuesAsText("name"),
                object.at("/status/conditions")
                        .valueStream()
                        .filter(condition -> condition.path("type").asText().equals("Ready"))
                        .map(condition -> condition.path("reason"))
                        .toList());
    }

    private static List<?> releaseFields(JsonNode release) {
        return List.of(
                at("/metadata/name", "/status/missing").apply(release),
                release.at("/spec/revisions")
                        .valueStream()
                        .map(at("/csv", "/outcome"))
                        .toList());
    }

    private static List<?> policyFields(JsonNode policy) {
        return List.of(
                policy.at("/status/conditions").findValuesAsText("reason"),
                policy.at("/status/violations").findValuesAsText("message"));
    }

    private static Function<JsonNode, List<?>> at(String... pointers) {
        return object -> Stream.of(pointers).map(object::at).toList();
    }

    private static JsonNode read(String path) {
        String body = CLIENT.raw(path);
        assertThat(body).as(path).isNotNull();
        return CLIENT.getKubernetesSerialization().unmarshal(body, JsonNode.class);
    }

    private String items() {
        return "/apis/shop.e2e.olm4j.io/v1/namespaces/" + namespace + "/items";
    }

    private String here(Kind kind) {
        return root(kind) + "/namespaces/" + namespace + "/" + kind.plural();
    }

    private static String all(Kind kind) {
        return root(kind) + "/" + kind.plural();
    }

    private static String root(Kind kind) {
        return (kind.group().isEmpty() ? "/api/" : "/apis/") + kind.apiVersion();
    }
}
