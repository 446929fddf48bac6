package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What olm4j has a hand in for one namespace, as a line for each object, without what is new after each install. It is
 * polled, and so does not use kubectl, whose starts would take more CPU than the controllers do.
 */
final class NamespaceState {

    private static final Kind ITEM = new Kind("shop.e2e.olm4j.io/v1", "Item", "items");
    private static final Key ITEMS_CRD = Key.clusterScoped("items.shop.e2e.olm4j.io");

    private record Query(Kind kind, Function<Kind, List<ObjectNode>> objects, Function<JsonNode, List<?>> fields) {

        List<String> lines() {
            return objects.apply(kind).stream()
                    .map(object -> kind.name() + " " + fields.apply(object))
                    .sorted()
                    .toList();
        }
    }

    private final ResourceClient api = new ControllerRuntime(CLIENT, "test").api();
    private final String namespace;
    private final List<Query> queries;

    NamespaceState(String namespace) {
        this.namespace = namespace;
        Function<Kind, List<ObjectNode>> here = kind -> api.list(kind, namespace, "");
        Function<Kind, List<ObjectNode>> owned = kind -> api.list(kind, "", "olm.owner.namespace=" + namespace);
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
                .map(kind -> new Query(kind, here, NamespaceState::installedFields));
        Stream<Query> others = Stream.of(
                new Query(Kind.RELEASE, here, NamespaceState::releaseFields),
                new Query(Kind.INSTALL_PLAN, here, at("/spec/clusterServiceVersionNames", "/status/phase")),
                new Query(
                        Kind.INSTALL_POLICY,
                        kind -> api.list(kind, "", "site=" + namespace),
                        NamespaceState::policyFields),
                new Query(Kind.CLUSTER_ROLE, owned, at("/metadata/name", "/rules")),
                new Query(Kind.CLUSTER_ROLE_BINDING, owned, at("/metadata/name", "/subjects")),
                new Query(Kind.CRD, kind -> api.get(kind, ITEMS_CRD).stream().toList(), at("/metadata/uid")),
                new Query(ITEM, here, at("/metadata/uid")));
        queries = Stream.concat(installed, others).toList();
    }

    /** One list of lines for each kind. */
    List<List<String>> read() {
        return queries.stream().map(Query::lines).toList();
    }

    /** Reads no further than the first kind that differs. */
    void assertIs(List<List<String>> goal, String description) {
        try {
            for (int i = 0; i < queries.size(); i++) {
                assertThat(queries.get(i).lines()).as(description).containsExactlyElementsOf(goal.get(i));
            }
        } catch (ApiException e) {
            // An API server that has just started may refuse, and only an assertion is polled again.
            throw new AssertionError(description, e);
        }
    }

    /** With their uids, since what was deleted and made again has been lost too. */
    List<String> usersValues() {
        return Stream.of(
                        existing(Kind.SECRET, "found"),
                        existing(Kind.SECRET, "filled"),
                        existing(Kind.CONFIG_MAP, "settings"),
                        existing(ITEM, "data"))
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

    private ObjectNode existing(Kind kind, String name) {
        return api.get(kind, new Key(namespace, name))
                .orElseThrow(() -> new AssertionError(kind.name() + " " + name + " has been lost"));
    }
}
