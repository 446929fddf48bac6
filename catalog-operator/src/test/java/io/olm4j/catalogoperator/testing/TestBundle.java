package io.olm4j.catalogoperator.testing;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.document.Documents;
import io.olm4j.grpc.Bundle;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;

/** A bundle for a {@link FakeCatalog}, whose further manifests are written as YAML. */
public final class TestBundle {
    private final Bundle.Builder entry;
    private final ObjectNode csv;
    private final List<ObjectNode> manifests = new ArrayList<>();

    private TestBundle(String packageName, String version) {
        entry = FakeCatalog.bundle(packageName, version);
        csv = Samples.csv(entry.getCsvName(), version);
    }

    public static TestBundle bundle(String packageName, String version) {
        return new TestBundle(packageName, version);
    }

    public static ObjectNode yaml(String text, Object... values) {
        return (ObjectNode) Documents.readOne("---\n" + text.formatted(values), "the test");
    }

    public TestBundle replaces(String version) {
        entry.setReplaces(entry.getPackageName() + ".v" + version);
        return this;
    }

    public TestBundle in(String channel) {
        entry.setChannelName(channel);
        return this;
    }

    public TestBundle needs(String packageName) {
        entry.addPropertiesBuilder()
                .setType("olm.package.required")
                .setValue(object("packageName", packageName, "versionRange", ">=1.0.0")
                        .toString());
        return this;
    }

    public TestBundle ships(Kind kind, String name, String fields, Object... values) {
        ObjectNode manifest = kind.blank(new Key("", "")).setAll(yaml(fields, values));
        JsonTrees.metadata(manifest).put("name", name);
        return ships(manifest);
    }

    public TestBundle ships(ObjectNode manifest) {
        manifests.add(manifest);
        return this;
    }

    public TestBundle withDeployment(String name) {
        csv.withArray("/spec/install/spec/deployments").add(object("name", name, "spec", Samples.deploymentSpec(name)));
        return this;
    }

    public TestBundle withCsvMetadata(String fields) {
        JsonTrees.metadata(csv).setAll(yaml(fields));
        return this;
    }

    public Bundle build() {
        return entry.clone()
                .setCsvJson(csv.toString())
                .clearObject()
                .addObject(csv.toString())
                .addAllObject(manifests.stream().map(ObjectNode::toString).toList())
                .build();
    }
}
