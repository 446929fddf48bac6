package io.olm4j.catalogoperator.installplan.checks;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Holds a custom resource to a CRD's structural schema. This is Kubernetes' dialect, which JSON Schema libraries do not
 * speak: defaults fill absent fields, nulls and unknown fields are pruned, and patterns are RE2. CEL is not run.
 */
public final class SchemaCheck {
    private final JsonNode root;
    private final Map<String, Optional<Pattern>> patterns = new HashMap<>();

    public SchemaCheck(JsonNode schema) {
        this.root = schema;
    }

    /** Each fault as the field's path and what is wrong with it. */
    public List<String> faults(JsonNode resource) {
        return faults(root, resource, "");
    }

    private List<String> faults(JsonNode schema, JsonNode value, String path) {
        List<String> faults = new ArrayList<>();
        check(schema, value, path, faults);
        return faults;
    }

    private void check(JsonNode schema, JsonNode value, String path, List<String> faults) {
        if (value.isNull() && (schema.path("nullable").asBoolean() || schema.has("default"))) {
            return;
        }
        Consumer<String> fault = text -> faults.add((path.isEmpty() ? "the resource" : path) + " " + text);
        String type = schema.path("x-kubernetes-int-or-string").asBoolean()
                ? "integer or string"
                : schema.path("type").asText();
        if (!hasType(value, type)) {
            fault.accept("must be of type " + type);
            return;
        }
        if (!schema.path("enum").isEmpty() && schema.path("enum").valueStream().noneMatch(item -> same(item, value))) {
            fault.accept("must be one of " + schema.path("enum"));
        }
        switch (value.getNodeType()) {
            case STRING -> checkText(schema, value.asText(), fault);
            case NUMBER -> checkNumber(schema, value.decimalValue(), fault);
            case ARRAY -> {
                checkCount(schema, "Items", value.size(), "items", fault);
                for (int i = 0; i < value.size(); i++) {
                    check(schema.path("items"), value.get(i), path + "[" + i + "]", faults);
                }
            }
            case OBJECT -> {
                checkCount(schema, "Properties", value.size(), "fields", fault);
                checkFields(schema, value, path.isEmpty() ? "" : path + ".", faults);
            }
            default -> {}
        }
        schema.path("allOf").forEach(part -> check(part, value, path, faults));
        checkAlternatives(schema, value, fault);
    }

    private static boolean hasType(JsonNode value, String type) {
        return switch (type) {
            case "object" -> value.isObject();
            case "array" -> value.isArray();
            case "string" -> value.isTextual();
            case "boolean" -> value.isBoolean();
            case "number" -> value.isNumber();
            case "integer" -> value.canConvertToExactIntegral();
            case "integer or string" -> value.canConvertToExactIntegral() || value.isTextual();
            default -> true;
        };
    }

    private static boolean same(JsonNode one, JsonNode other) {
        return (one.isNumber() && other.isNumber())
                ? one.decimalValue().compareTo(other.decimalValue()) == 0
                : one.equals(other);
    }

    private void checkFields(JsonNode schema, JsonNode object, String prefix, List<String> faults) {
        for (JsonNode required : schema.path("required")) {
            JsonNode field = schema.path("properties").path(required.asText());
            if (!isPresent(field, object.path(required.asText())) && !field.has("default")) {
                faults.add(prefix + required.asText() + " is required");
            }
        }
        object.forEachEntry((name, value) -> {
            JsonNode field = schema.path("properties").has(name)
                    ? schema.path("properties").path(name)
                    : schema.path("additionalProperties");
            if (field.isObject() && isPresent(field, value)) {
                check(field, value, prefix + name, faults);
            }
        });
    }

    private static boolean isPresent(JsonNode schema, JsonNode value) {
        return !value.isMissingNode()
                && (!value.isNull() || schema.path("nullable").asBoolean());
    }

    private void checkAlternatives(JsonNode schema, JsonNode value, Consumer<String> fault) {
        Predicate<JsonNode> fits = part -> faults(part, value, "").isEmpty();
        if (!schema.path("anyOf").isEmpty()
                && schema.path("anyOf").valueStream().noneMatch(fits)) {
            fault.accept("must match at least one schema of anyOf");
        }
        if (!schema.path("oneOf").isEmpty()
                && schema.path("oneOf").valueStream().filter(fits).count() != 1) {
            fault.accept("must match exactly one schema of oneOf");
        }
        if (schema.has("not") && fits.test(schema.path("not"))) {
            fault.accept("must not match the schema of not");
        }
    }

    private void checkText(JsonNode schema, String text, Consumer<String> fault) {
        checkCount(schema, "Length", text.codePointCount(0, text.length()), "characters", fault);
        String syntax = schema.path("pattern").asText();
        if (!syntax.isEmpty()) {
            patterns.computeIfAbsent(syntax, SchemaCheck::compile)
                    .filter(pattern -> !pattern.matcher(text).find())
                    .ifPresent(_ -> fault.accept("must match " + syntax));
        }
        if (!StringFormats.admits(schema.path("format").asText(), text)) {
            fault.accept("must be of format " + schema.path("format").asText());
        }
    }

    /** A pattern that does not compile is left for the API server to report, when it refuses the CRD. */
    private static Optional<Pattern> compile(String syntax) {
        try {
            return Optional.of(Pattern.compile(syntax));
        } catch (PatternSyntaxException _) {
            return Optional.empty();
        }
    }

    private static void checkCount(JsonNode schema, String keyword, int count, String unit, Consumer<String> fault) {
        if (count < schema.path("min" + keyword).asLong(0)) {
            fault.accept("must have at least " + schema.path("min" + keyword) + " " + unit);
        }
        if (count > schema.path("max" + keyword).asLong(Long.MAX_VALUE)) {
            fault.accept("must have at most " + schema.path("max" + keyword) + " " + unit);
        }
    }

    private static void checkNumber(JsonNode schema, BigDecimal number, Consumer<String> fault) {
        JsonNode minimum = schema.path("minimum");
        boolean above = schema.path("exclusiveMinimum").asBoolean();
        if (minimum.isNumber() && number.compareTo(minimum.decimalValue()) < (above ? 1 : 0)) {
            fault.accept("must be " + (above ? "more than " : "at least ") + minimum);
        }
        JsonNode maximum = schema.path("maximum");
        boolean below = schema.path("exclusiveMaximum").asBoolean();
        if (maximum.isNumber() && maximum.decimalValue().compareTo(number) < (below ? 1 : 0)) {
            fault.accept("must be " + (below ? "less than " : "at most ") + maximum);
        }
        BigDecimal factor = schema.path("multipleOf").decimalValue();
        if (factor.signum() > 0 && number.remainder(factor).signum() != 0) {
            fault.accept("must be a multiple of " + factor);
        }
    }
}
