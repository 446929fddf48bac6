package io.olm4j.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an unquoted YAML scalar means to Kubernetes tools: YAML 1.1 booleans, Go's integer literals, no base 60, and
 * timestamps left as text. Values that JSON cannot hold raise {@link IllegalArgumentException}.
 */
final class YamlScalars {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int LONGEST_NUMBER = 400;
    private static final Pattern INTEGER =
            Pattern.compile("([-+]?)(?:0[xX]([0-9a-fA-F]+)|0[bB]([01]+)|0[oO]?([0-7]+)|(0|[1-9][0-9]*))");
    private static final int[] RADIX_OF_GROUP = {0, 0, 16, 2, 8, 10};
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");

    private YamlScalars() {}

    static JsonNode plain(String text) {
        if (text.length() > LONGEST_NUMBER) {
            return NODES.textNode(text);
        }
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> NODES.nullNode();
            case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" -> NODES.booleanNode(true);
            case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" -> NODES.booleanNode(false);
            default -> {
                JsonNode number = "+-.0123456789".indexOf(text.charAt(0)) < 0 ? null : number(text);
                yield number == null ? NODES.textNode(text) : number;
            }
        };
    }

    /** Like {@link #key}, but a decimal such as {@code 1e10} keeps its notation even when it is whole. */
    static String plainKey(String text) {
        JsonNode key = plain(text);
        boolean decimal =
                key.isNumber() && !INTEGER.matcher(text.replace("_", "")).matches();
        return decimal ? shortDecimal(key.floatValue()) : key(key);
    }

    /** The JSON name of a map key, which in YAML may be a number or a boolean. */
    static String key(JsonNode key) {
        if (key.isNull() || key.isContainerNode()) {
            throw new IllegalArgumentException("a map key must be a string, a number or a boolean");
        }
        return key.isDouble() ? shortDecimal(key.floatValue()) : key.asText();
    }

    /** The narrowest node, which is the one that Jackson's own reader picks, so that equal trees compare equal. */
    static JsonNode integer(BigInteger value) {
        if (value.bitLength() < Integer.SIZE) {
            return NODES.numberNode(value.intValue());
        }
        return value.bitLength() < Long.SIZE ? NODES.numberNode(value.longValue()) : NODES.numberNode(value);
    }

    private static @Nullable JsonNode number(String text) {
        if (NOT_FINITE.matcher(text).matches()) {
            throw new IllegalArgumentException(text + " has no JSON form; quote it");
        }
        String digits = text.startsWith("._") ? text : text.replace("_", "");
        Matcher integer = INTEGER.matcher(digits);
        if (integer.matches()) {
            int group = 2;
            while (integer.group(group) == null) {
                group++;
            }
            BigInteger value = new BigInteger(integer.group(1) + integer.group(group), RADIX_OF_GROUP[group]);
            if (value.bitLength() <= (integer.group(1).isEmpty() ? Long.SIZE : Long.SIZE - 1)) {
                return integer(value);
            }
        }
        return DECIMAL.matcher(digits).matches() ? decimal(Double.parseDouble(digits)) : null;
    }

    /** On its way through JSON, a whole number loses its decimal point. */
    private static @Nullable JsonNode decimal(double value) {
        if (Double.isInfinite(value)) {
            return null;
        }
        boolean whole = value == Math.rint(value) && Math.abs(value) < 1e21;
        return whole ? integer(BigDecimal.valueOf(value).toBigInteger()) : NODES.numberNode(value);
    }

    private static String shortDecimal(float value) {
        return shortDecimal(new BigDecimal(Float.toString(value)));
    }

    /** As Go writes it. */
    static String shortDecimal(BigDecimal value) {
        BigDecimal decimal = value.stripTrailingZeros();
        int exponent = decimal.precision() - decimal.scale() - 1;
        return exponent >= -4 && exponent < 6
                ? decimal.toPlainString()
                : String.format(
                        Locale.ROOT,
                        "%se%+03d",
                        decimal.movePointLeft(exponent).stripTrailingZeros().toPlainString(),
                        exponent);
    }
}
