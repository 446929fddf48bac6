package io.olm4j.registry.fbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.document.CanonicalJson;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.Dependency;
import io.olm4j.grpc.Property;
import io.olm4j.version.Version;
import java.util.ArrayList;
import java.util.List;

/** Gathers a bundle's properties into its gRPC message, which repeats some of them in older forms. */
public final class BundleFields {
    private final Bundle.Builder message;
    private final List<GroupVersionKind> providedApis = new ArrayList<>();

    public BundleFields(String packageName, String name, String image) {
        message =
                Bundle.newBuilder().setPackageName(packageName).setCsvName(name).setBundlePath(image);
    }

    public void addProperty(String type, DocumentFields value) {
        String json = CanonicalJson.ofValue(value.node());
        message.addProperties(Property.newBuilder().setType(type).setValue(json));
        switch (type) {
            case "olm.gvk" -> {
                var api = api(value.object());
                message.addProvidedApis(api);
                // The same few names recur in every version of an operator.
                providedApis.add(new GroupVersionKind(
                        api.getGroup().intern(),
                        api.getVersion().intern(),
                        api.getKind().intern()));
            }
            case "olm.gvk.required" -> {
                message.addRequiredApis(api(value.object()));
                message.addDependencies(
                        Dependency.newBuilder().setType("olm.gvk").setValue(json));
            }
            case "olm.package.required" -> {
                JsonNode needed = JsonNodeFactory.instance
                        .objectNode()
                        .put("packageName", value.object().text("packageName"))
                        .put("version", value.text("versionRange"));
                message.addDependencies(
                        Dependency.newBuilder().setType("olm.package").setValue(CanonicalJson.ofValue(needed)));
            }
            default -> {}
        }
    }

    public CatalogBundle build(Version version, String release, StoredManifests manifests) {
        return new CatalogBundle(
                message.getCsvName(),
                version,
                release,
                message.getBundlePath(),
                List.copyOf(providedApis),
                message.setVersion(version.toString()).build().toByteString(),
                manifests,
                "");
    }

    private static io.olm4j.grpc.GroupVersionKind api(DocumentFields value) {
        return io.olm4j.grpc.GroupVersionKind.newBuilder()
                .setGroup(value.text("group"))
                .setVersion(value.text("version"))
                .setKind(value.text("kind"))
                .build();
    }
}
