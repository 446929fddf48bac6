package io.olm4j.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes a document as YAML, in the bytes that opm and kubectl give it. Projects commit such output and compare it in CI,
 * and no Java library folds lines and orders keys as they do.
 */
public final class YamlOutput {
    private static final int LONGEST_SIMPLE_KEY = 128;

    private final YamlLines lines = new YamlLines();

    private YamlOutput() {}

    public static String of(JsonNode document) {
        return "---\n" + fragment(document, 0) + "\n";
    }

    /** A map or a list that starts at a column, without its first indent and its last line break. */
    public static String fragment(JsonNode content, int column) {
        YamlOutput output = new YamlOutput();
        output.lines.append(" ".repeat(column));
        output.write(content, column);
        String text = output.lines.toString().substring(column);
        return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    }

    /** Goes on in the present line. {@code indent} is that of the lines that follow. */
    private void write(JsonNode node, int indent) {
        if (node.isTextual()) {
            lines.scalar(node.textValue(), indent, false);
        } else if (node.isNumber() && !node.isIntegralNumber()) {
            lines.append(YamlScalars.shortDecimal(new BigDecimal(Double.toString(node.doubleValue()))));
        } else if (node.isEmpty()) {
            lines.append(node.toString());
        } else if (node.isArray()) {
            for (int index = 0; index < node.size(); index++) {
                (index == 0 ? lines : lines.newLine(indent)).append("- ");
                write(node.get(index), indent + 2);
            }
        } else {
            writeMap(node, indent);
        }
    }

    private void writeMap(JsonNode map, int indent) {
        Set<String> keys = new TreeSet<>(YamlOutput::compareKeys);
        map.fieldNames().forEachRemaining(keys::add);
        boolean first = true;
        for (String key : keys) {
            if (!first) {
                lines.newLine(indent);
            }
            first = false;
            JsonNode value = map.get(key);
            if (key.contains("\n") || key.getBytes(UTF_8).length > LONGEST_SIMPLE_KEY) {
                lines.append("? ").scalar(key, indent + 2, false);
                lines.newLine(indent).append(": ");
                write(value, indent + 2);
                continue;
            }
            lines.scalar(key, indent + 2, true);
            int inner = value.isArray() && !value.isEmpty() ? indent : indent + 2;
            var _ = value.isEmpty() ? lines.append(": ") : lines.append(":").newLine(inner);
            write(value, inner);
        }
    }

    /** Where two keys part, anything comes before a letter, and digits count as the number that they begin. */
    private static int compareKeys(String left, String right) {
        int at = Arrays.mismatch(left.toCharArray(), right.toCharArray());
        if (at < 0 || at == Math.min(left.length(), right.length())) {
            return left.length() - right.length();
        }
        boolean leftLetter = Character.isLetter(left.charAt(at));
        boolean rightLetter = Character.isLetter(right.charAt(at));
        if (leftLetter || rightLetter) {
            return leftLetter && rightLetter ? left.compareTo(right) : Boolean.compare(leftLetter, rightLetter);
        }
        // A zero counts only inside a number.
        String begun =
                left.substring(0, at).matches("(?s).*[1-9]\\d*") && (left.charAt(at) == '0' || right.charAt(at) == '0')
                        ? "1"
                        : "0";
        return Comparator.comparing((String key) -> new BigInteger(begun + digitsAt(key, at)))
                .thenComparingInt(key -> digitsAt(key, at).length())
                .thenComparing(Comparator.naturalOrder())
                .compare(left, right);
    }

    private static String digitsAt(String key, int at) {
        return key.substring(at).replaceFirst("(?s)\\D.*", "");
    }
}
