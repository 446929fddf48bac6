package io.olm4j.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.olm4j.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Holds the generated CRDs to those of the original OLM, so that a cluster can move in either direction. The files in
 * {@code crd-contract} list the names, versions and field types of its v0.46.0, and change only when that does.
 */
class CrdContractTest {

    static final List<String> PLURALS = List.of(
            "catalogsources",
            "clusterserviceversions",
            "installplans",
            "olmconfigs",
            "operatorconditions",
            "operatorgroups",
            "operators",
            "subscriptions");

    /** Fields whose type is Kubernetes' own. Only these may be left open, and their required lists are not OLM's. */
    private static final Pattern EMBEDDED =
            Pattern.compile(".*\\.(affinity|tolerations|selector|labelSelector|objectSelector|rules"
                    + "|config\\.(env|envFrom|volumes|volumeMounts|resources)|deployments\\[]\\.spec)([.\\[].*)?");

    /** Client-side apply keeps a copy of the object in an annotation, and annotations are limited to this. */
    private static final int ANNOTATION_LIMIT = 256 * 1024;

    private final YAMLMapper mapper = new YAMLMapper();

    @ParameterizedTest
    @FieldSource("PLURALS")
    void hasTheSameNamesVersionsColumnsAndFields(String plural) throws IOException {
        JsonNode ours = generated(plural).path("spec");
        Set<String> open = new TreeSet<>();
        Map<String, String> facts = facts(ours, open);
        facts.put(
                "names",
                mapper.convertValue(ours.path("names"), new TypeReference<TreeMap<String, Object>>() {})
                        .toString());
        facts.put("scope", ours.path("scope").asText());

        assertThat(open).allMatch(EMBEDDED.asMatchPredicate());
        assertThat(facts.entrySet())
                .map(fact -> (fact.getKey() + ": " + fact.getValue()).strip())
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(
                        Project.root().resolve("common/src/test/resources/crd-contract/" + plural + ".txt")));
    }

    @ParameterizedTest
    @FieldSource("PLURALS")
    void fitsClientSideApply(String plural) throws IOException {
        assertThat(generated(plural).toString()).hasSizeLessThan(ANNOTATION_LIMIT);
    }

    private JsonNode generated(String plural) throws IOException {
        return mapper.readTree(
                Project.crds().resolve(plural + ".operators.coreos.com-v1.yml").toFile());
    }

    /** One entry for each version and each field; the paths of fields that are left open go to {@code open}. */
    private static Map<String, String> facts(JsonNode crdSpec, Set<String> open) {
        Map<String, String> facts = new TreeMap<>();
        for (JsonNode version : crdSpec.path("versions")) {
            String name = version.path("name").asText();
            List<String> columns = version.path("additionalPrinterColumns")
                    .valueStream()
                    .map(column -> column.path("name") + " " + column.path("type") + column.path("jsonPath")
                            + column.path("priority").asInt())
                    .toList();
            facts.put(
                    "version " + name,
                    List.of(version.path("served"), version.path("storage"), version.path("subresources"), columns)
                            .toString());
            describe(name, version.at("/schema/openAPIV3Schema"), facts, open);
        }
        return facts;
    }

    private static void describe(String path, JsonNode schema, Map<String, String> facts, Set<String> open) {
        String fact = schema.path("x-kubernetes-int-or-string").asBoolean()
                ? "int or string"
                : schema.path("type").asText();
        if (!EMBEDDED.matcher(path).matches()) {
            fact += " default " + schema.path("default") + " required "
                    + schema.path("required")
                            .valueStream()
                            .map(JsonNode::asText)
                            .sorted()
                            .toList();
        }
        facts.put(path, fact);
        if (schema.path("x-kubernetes-preserve-unknown-fields").asBoolean()) {
            open.add(path);
        }
        schema.path("properties").forEachEntry((name, field) -> describe(path + "." + name, field, facts, open));
        if (schema.has("items")) {
            describe(path + "[]", schema.get("items"), facts, open);
        }
        if (schema.has("additionalProperties")) {
            describe(path + ".*", schema.get("additionalProperties"), facts, open);
        }
    }
}
