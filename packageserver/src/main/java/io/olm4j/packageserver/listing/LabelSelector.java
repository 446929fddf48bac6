package io.olm4j.packageserver.listing;

import io.olm4j.naming.LabelSyntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Kubernetes' label selector syntax. */
final class LabelSelector {
    private static final Pattern REQUIREMENT = Pattern.compile("""
            \\s*+ (?: ! \\s*+ (?<absent>[^\\s,=!<>()]++)
                    | (?<key>[^\\s,=!<>()]++)
                      (?: \\s*+ (?<operator>==|!=|[=<>]) \\s*+ (?<value>[^\\s,=!<>()]*+)
                        | \\s++ (?<membership>in|notin) \\s*+ \\( (?<values>[^()]*+) \\) )? )
            \\s*+ (?: ,(?!\\z) | \\z )
            """, Pattern.COMMENTS);

    /** A test of one label's value, which is null where the label is absent. */
    private record Requirement(String key, Predicate<@Nullable String> holds) {}

    private LabelSelector() {}

    static Predicate<Map<String, String>> parse(String selector) {
        String text = selector.strip();
        List<Requirement> requirements = new ArrayList<>();
        Matcher match = REQUIREMENT.matcher(text);
        for (int start = 0; start < text.length(); start = match.end()) {
            if (!match.region(start, text.length()).lookingAt()) {
                throw new IllegalArgumentException("unable to parse requirement: \"" + text.substring(start) + "\"");
            }
            requirements.add(requirement(match));
        }
        return labels -> requirements.stream()
                .allMatch(requirement -> requirement.holds().test(labels.get(requirement.key())));
    }

    private static Requirement requirement(Matcher match) {
        if (match.group("absent") != null) {
            return new Requirement(checked(match.group("absent"), LabelSyntax.KEY, "key"), actual -> actual == null);
        }
        String key = checked(match.group("key"), LabelSyntax.KEY, "key");
        if (match.group("membership") != null) {
            Set<String> values = Arrays.stream(match.group("values").split(",", -1))
                    .map(value -> checked(value.strip(), LabelSyntax.VALUE, "value"))
                    .collect(Collectors.toSet());
            boolean member = match.group("membership").equals("in");
            return new Requirement(key, actual -> (actual != null && values.contains(actual)) == member);
        }
        if (match.group("operator") == null) {
            return new Requirement(key, actual -> actual != null);
        }
        String value = checked(match.group("value"), LabelSyntax.VALUE, "value");
        return switch (match.group("operator")) {
            case "!=" -> new Requirement(key, actual -> !value.equals(actual));
            case "<" -> comparison(key, value, -1);
            case ">" -> comparison(key, value, 1);
            default -> new Requirement(key, actual -> value.equals(actual));
        };
    }

    private static Requirement comparison(String key, String value, int sign) {
        long bound = integer(value)
                .orElseThrow(() -> new IllegalArgumentException("\"" + value + "\" after < or > is not an integer"));
        return new Requirement(
                key, actual -> integer(actual).stream().anyMatch(n -> Integer.signum(Long.compare(n, bound)) == sign));
    }

    private static OptionalLong integer(@Nullable String text) {
        return text != null && text.matches("[-+]?\\d{1,18}")
                ? OptionalLong.of(Long.parseLong(text))
                : OptionalLong.empty();
    }

    private static String checked(String text, Pattern syntax, String what) {
        if (!syntax.matcher(text).matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not a valid label " + what);
        }
        return text;
    }
}
