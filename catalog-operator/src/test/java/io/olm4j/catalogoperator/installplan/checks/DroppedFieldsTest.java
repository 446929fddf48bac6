package io.olm4j.catalogoperator.installplan.checks;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.CrdUpgrade;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DroppedFieldsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {a: 1, b: 1}           | {properties: {a: {}}}                                                       | field b
            {a: [{b: 1, c: 1}]}    | {properties: {a: {items: {properties: {b: {}}}}}}                           | field a[].c
            {a: {x: {b: 1}}}       | {properties: {a: {additionalProperties: {type: object}}}}                   | field a.*.b
            {a: {x: 1}}            | {properties: {a: {additionalProperties: {type: integer}}}}                  | ''
            {a: {b: [{c: 1}]}}     | {x-kubernetes-preserve-unknown-fields: true}                                | ''
            {a: {b: 1}, c: 1}      | {x-kubernetes-preserve-unknown-fields: true, properties: {a: {}}}           | field a.b
            {a: {kind: Pod, b: 1}} | {properties: {a: {x-kubernetes-embedded-resource: true}}}                   | field a.b
            {a: {}, b: []}         | {}                                                                          | field a
            {mode: fast}           | {}                                                                          | ''
            {mode: slow}           | {}                                                                          | field mode
            """)
    void findsWhatTheApiServerWouldPruneButNotDefaults(String fields, String schema, String dropped) {
        DroppedFields found = new DroppedFields();

        found.add(widget("one").setAll(yaml(fields)), yaml("properties: {mode: {default: fast}}"), yaml(schema));

        assertThat(found.losses("widgets").stream().map(DataLoss::dropped).collect(Collectors.joining(", ")))
                .isEqualTo(dropped);
    }

    @Test
    void namesAFewOfTheResources() {
        DroppedFields found = new DroppedFields();

        IntStream.range(0, 7).forEach(i -> found.add(widget("w" + i).put("a", 1), object(), object()));

        assertThat(found.losses("widgets"))
                .singleElement()
                .extracting(DataLoss::users)
                .asString()
                .endsWith("Widget ns/w4 and more");
    }

    @Test
    void aNewStorageVersionPrunesWhatIsStoredUnlessAWebhookConvertsIt() {
        String version = "{name: %s, served: true, storage: %s, schema: {openAPIV3Schema: {properties: {%s: {}}}}}";
        CrdUpgrade upgrade = new CrdUpgrade(
                yaml("spec: {versions: [" + version + "]}", "v1", true, "old"),
                yaml(
                        "spec: {versions: [" + version + ", " + version + "]}",
                        "v1",
                        false,
                        "old",
                        "v2",
                        true,
                        "renamed"));

        assertThat(upgrade.pruningSchemas("v1", false)).containsExactly(yaml("properties: {renamed: {}}"));
        assertThat(upgrade.pruningSchemas("v1", true)).isEmpty();
    }

    private static ObjectNode widget(String name) {
        return new Kind("example.com/v1", "Widget", "widgets").blank(new Key("ns", name));
    }
}
