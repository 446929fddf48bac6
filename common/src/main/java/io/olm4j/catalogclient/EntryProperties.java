package io.olm4j.catalogclient;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.catalog.Property;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.Dependency;
import io.olm4j.grpc.GroupVersionKind;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A bundle's properties, completed from the fields in which old servers tell the same. */
public final class EntryProperties {
    private static final String API = "olm.gvk";
    private static final String PACKAGE = "olm.package";
    private static final String REQUIRED = ".required";

    private final List<Property> properties = new ArrayList<>();

    private EntryProperties() {}

    public static List<Property> of(Bundle bundle) {
        EntryProperties all = new EntryProperties();
        bundle.getPropertiesList().stream()
                .filter(property -> !Property.isForDisplay(property.getType()))
                .forEach(property -> all.properties.add(new Property(property.getType(), property.getValue())));
        if (bundle.getPropertiesCount() == 0) {
            bundle.getProvidedApisList().forEach(api -> all.add(API, value(api)));
        }
        if (bundle.getDependenciesCount() == 0) {
            bundle.getRequiredApisList().forEach(api -> all.add(API + REQUIRED, value(api)));
        }
        bundle.getDependenciesList().forEach(all::require);
        if (all.properties.stream().noneMatch(property -> property.type().equals(PACKAGE))) {
            all.add(PACKAGE, object("packageName", bundle.getPackageName(), "version", bundle.getVersion()));
        }
        return all.properties;
    }

    private void require(Dependency dependency) {
        String type = dependency.getType();
        if (!Set.of(API, PACKAGE, "olm.label").contains(type)) {
            return;
        }
        JsonNode value = tree(dependency.getValue());
        if (!value.isObject()) {
            // Kept as it is, so that resolution refuses the bundle rather than install it without its dependency.
            properties.add(new Property(type + REQUIRED, dependency.getValue()));
        } else if (type.equals(PACKAGE)) {
            String name = JsonTrees.text(value, "/packageName");
            add(type + REQUIRED, object("packageName", name, "versionRange", JsonTrees.text(value, "/version")));
        } else {
            add(type + REQUIRED, value);
        }
    }

    private void add(String type, JsonNode value) {
        if (properties.stream()
                .noneMatch(old -> old.type().equals(type) && tree(old.value()).equals(value))) {
            properties.add(new Property(type, value.toString()));
        }
    }

    private static JsonNode value(GroupVersionKind api) {
        return object("group", api.getGroup(), "kind", api.getKind(), "version", api.getVersion());
    }

    private static JsonNode tree(String json) {
        try {
            return JsonTrees.parse(json);
        } catch (IllegalArgumentException _) {
            return MissingNode.getInstance();
        }
    }
}
