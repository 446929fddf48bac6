package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Kind;
import io.olm4j.catalogoperator.testing.Samples;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.json.JsonTrees;
import jakarta.inject.Inject;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Two namespaces, and cluster-wide names that no other test uses. */
abstract class TwoSites {
    static final String READ_PODS = "{apiGroups: [''], resources: [pods], verbs: [get]}";
    static final String READ_NODES = "{apiGroups: [''], resources: [nodes], verbs: [get]}";
    static final String VIEWERS =
            "{roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}, subjects: [%s]}";

    @Inject
    ControllerRuntime cluster;

    @Inject
    KubernetesClient client;

    Site here;
    Site there;
    String unique;
    Kind widgets;

    @BeforeEach
    void createSites() {
        here = new Site(cluster, client);
        there = new Site(cluster, client);
        unique = here.namespace;
        widgets = new Kind(unique + ".example.com/v1", "Widget", "widgets");
    }

    @AfterEach
    void removeSites() {
        here.close();
        there.close();
    }

    /** The CRD of {@link #widgets}, with these text fields in its spec. */
    ObjectNode crd(String... fields) {
        ObjectNode crd = Samples.crd(widgets.group(), "v1", object("type", "integer"));
        ObjectNode spec = crd.withObject("/spec/versions/0/schema/openAPIV3Schema/properties/spec")
                .put("type", "object");
        Stream.of(fields)
                .forEach(field -> spec.withObject("/properties/" + field).put("type", "string"));
        return crd;
    }

    String crdName() {
        return "widgets." + widgets.group();
    }

    List<String> crdFields() {
        return here.get(Kind.CRD, crdName())
                .at("/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The API server takes a moment to serve a CRD's new schema, and until then it prunes by the old one. */
    void createWidget(Site site, String name, String spec) {
        eventually(() -> {
            try {
                site.delete(widgets, name);
                assertThat(site.create(widgets, name, "spec: %s", spec).path("spec"))
                        .isEqualTo(yaml("%s", spec));
            } catch (ApiException e) {
                throw new AssertionError(e);
            }
        });
    }

    static Map<String, String> data(JsonNode object) {
        Map<String, String> data = new TreeMap<>(JsonTrees.textMap(object.path("data")));
        if (JsonTrees.kind(object).equals(Kind.SECRET.name())) {
            data.replaceAll((_, value) -> new String(Base64.getDecoder().decode(value), UTF_8));
        }
        return data;
    }
}
