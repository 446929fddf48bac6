package io.olm4j.resolution;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalog.Property;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes the JSON inside bundle properties. */
public final class BundleProperties {

    public static final String PACKAGE = "olm.package";
    public static final String PACKAGE_REQUIRED = "olm.package.required";
    public static final String GVK = "olm.gvk";
    public static final String GVK_REQUIRED = "olm.gvk.required";
    public static final String LABEL = "olm.label";
    public static final String LABEL_REQUIRED = "olm.label.required";
    public static final String CONSTRAINT = "olm.constraint";
    public static final String DEPRECATED = "olm.deprecated";

    /** The annotation in which an installed ClusterServiceVersion keeps its bundle's properties. */
    public static final String ANNOTATION = "operatorframework.io/properties";

    private static final ObjectMapper JSON = new ObjectMapper();

    private BundleProperties() {}

    /** The properties as an installed ClusterServiceVersion's annotation holds them. */
    public static String toAnnotation(List<Property> properties) {
        ObjectNode root = JSON.createObjectNode();
        ArrayNode list = root.putArray("properties");
        for (Property property : properties) {
            JsonNode value = parse(property.value());
            if (!value.isMissingNode()) {
                list.addObject().put("type", property.type()).set("value", value);
            }
        }
        return root.toString();
    }

    /** The reverse of {@link #toAnnotation}; empty if the text is not such an annotation. */
    public static Optional<List<Property>> fromAnnotation(String annotation) {
        JsonNode root = parse(annotation);
        if (!root.isObject()) {
            return Optional.empty();
        }
        List<Property> properties = new ArrayList<>();
        for (JsonNode item : root.path("properties")) {
            properties.add(
                    new Property(item.path("type").asText(), item.path("value").toString()));
        }
        return Optional.of(properties);
    }

    /** An {@link #GVK} or {@link #GVK_REQUIRED} property. */
    public static Property ofApi(String type, GroupVersionKind api) {
        ObjectNode value = JSON.createObjectNode()
                .put("group", api.group())
                .put("kind", api.kind())
                .put("version", api.version());
        return new Property(type, value.toString());
    }

    public static Property ofPackage(String packageName, String version) {
        ObjectNode value =
                JSON.createObjectNode().put("packageName", packageName).put("version", version);
        return new Property(PACKAGE, value.toString());
    }

    public static List<GroupVersionKind> requiredApis(List<Property> properties) {
        return properties.stream()
                .filter(property -> property.type().equals(GVK_REQUIRED))
                .map(property -> api(parse(property.value())))
                .toList();
    }

    /** The package that the properties name; empty if none. */
    public static String packageName(List<Property> properties) {
        return properties.stream()
                .filter(property -> property.type().equals(PACKAGE))
                .map(property -> parse(property.value()).path("packageName").asText(""))
                .findFirst()
                .orElse("");
    }

    /** The JSON, or a missing node if it is malformed. */
    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    static GroupVersionKind api(JsonNode value) {
        return new GroupVersionKind(
                value.path("group").asText(""),
                value.path("version").asText(""),
                value.path("kind").asText(""));
    }

    /** The properties as a CEL rule sees them. */
    static List<Map<String, Object>> decode(List<Property> properties) {
        return properties.stream()
                .map(property -> {
                    Map<String, Object> decoded = new HashMap<>();
                    decoded.put("type", property.type());
                    decoded.put("value", plain(parse(property.value())));
                    return decoded;
                })
                .toList();
    }

    private static @Nullable Object plain(JsonNode node) {
        return switch (node.getNodeType()) {
            case OBJECT -> {
                Map<String, @Nullable Object> fields = new HashMap<>();
                node.properties().forEach(field -> fields.put(field.getKey(), plain(field.getValue())));
                yield fields;
            }
            case ARRAY -> node.valueStream().map(BundleProperties::plain).toList();
            case STRING -> node.textValue();
            case NUMBER -> node.doubleValue();
            case BOOLEAN -> node.booleanValue();
            default -> null;
        };
    }
}
