package io.olm4j.resolution;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalog.Property;
import io.olm4j.resolution.cel.CelException;
import io.olm4j.resolution.cel.CelRule;
import io.olm4j.version.VersionRange;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a property into the requirement that it states. */
final class RequirementParser {

    private static final int MAX_CONSTRAINT_BYTES = 131_072;
    private static final int MAX_CONSTRAINT_DEPTH = 64;
    private static final String FAILURE_MESSAGE = "failureMessage";

    private RequirementParser() {}

    static boolean isRequirement(Property property) {
        return switch (property.type()) {
            case BundleProperties.GVK_REQUIRED,
                    BundleProperties.PACKAGE_REQUIRED,
                    BundleProperties.LABEL_REQUIRED,
                    BundleProperties.CONSTRAINT -> true;
            default -> false;
        };
    }

    /**
     * Parses a property for which {@link #isRequirement} holds.
     *
     * @throws InvalidPropertyException if it is malformed
     * @throws CelException if a rule in it does not compile
     */
    static Requirement parse(Property property) {
        if (property.value().getBytes(StandardCharsets.UTF_8).length > MAX_CONSTRAINT_BYTES) {
            throw new InvalidPropertyException("it is larger than " + MAX_CONSTRAINT_BYTES + " bytes");
        }
        JsonNode value = BundleProperties.parse(property.value());
        return switch (property.type()) {
            case BundleProperties.GVK_REQUIRED -> api(value);
            case BundleProperties.PACKAGE_REQUIRED -> inPackage(value);
            case BundleProperties.LABEL_REQUIRED -> new Requirement.HasLabel(text(value, "label"));
            default -> constraint(value, 1);
        };
    }

    private static Requirement constraint(JsonNode value, int depth) {
        if (depth > MAX_CONSTRAINT_DEPTH) {
            throw new InvalidPropertyException("it is nested more than " + MAX_CONSTRAINT_DEPTH + " deep");
        }
        List<String> keys = value.propertyStream()
                .filter(field -> !field.getValue().isNull())
                .map(Map.Entry::getKey)
                .filter(key -> !key.equals(FAILURE_MESSAGE))
                .toList();
        if (keys.size() != 1) {
            throw new InvalidPropertyException(
                    "a constraint needs exactly one of gvk, package, all, any, not and cel, but has " + keys);
        }
        JsonNode body = value.path(keys.getFirst());
        Requirement requirement = switch (keys.getFirst()) {
            case "gvk" -> api(body);
            case "package" -> inPackage(body);
            case "all" -> new Requirement.All(parts(body, depth));
            case "any" -> new Requirement.Any(parts(body, depth));
            case "not" -> new Requirement.None(parts(body, depth));
            case "cel" -> new Requirement.Cel(CelRule.compile(text(body, "rule")));
            default -> throw new InvalidPropertyException("unknown key " + keys.getFirst());
        };
        String message = value.path(FAILURE_MESSAGE).asText("");
        return message.isEmpty() ? requirement : new Requirement.Explained(requirement, message);
    }

    private static List<Requirement> parts(JsonNode compound, int depth) {
        JsonNode parts = compound.path("constraints");
        if (!parts.isArray()) {
            throw new InvalidPropertyException("the list constraints is missing");
        }
        return parts.valueStream().map(part -> constraint(part, depth + 1)).toList();
    }

    private static Requirement api(JsonNode value) {
        return new Requirement.ProvidesApi(
                new GroupVersionKind(value.path("group").asText(""), text(value, "version"), text(value, "kind")));
    }

    private static Requirement inPackage(JsonNode value) {
        try {
            return new Requirement.InPackage(
                    text(value, "packageName"), VersionRange.parse(text(value, "versionRange")));
        } catch (IllegalArgumentException e) {
            throw new InvalidPropertyException("versionRange: " + e.getMessage());
        }
    }

    private static String text(JsonNode object, String field) {
        return Optional.ofNullable(object.path(field).textValue())
                .orElseThrow(() -> new InvalidPropertyException("the text field " + field + " is missing"));
    }
}
