package io.olm4j.version;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A set of versions in the dialect of catalogs: comparisons such as {@code >=1.2.0} or {@code 1.2.x}, joined by a
 * space for "and" and by {@code ||} for "or". Unlike in npm's ranges, pre-releases are not special.
 */
public final class VersionRange {

    private static final int MAX_LENGTH = 16_384;
    private static final Pattern SPACE_AFTER_OPERATOR = Pattern.compile("(?<=[<>=]) +");
    private static final Pattern COMPARISON = Pattern.compile("(>=|<=|==|!=|[<>=!]?)([0-9].*)");
    private static final Pattern WILDCARD = Pattern.compile("([0-9]+)\\.(?:x|([0-9]+|x)\\.x)");

    /** Only a lower or an exclusive upper bound may go on after its wildcard, which then stands for 0. */
    private static final Pattern INNER_WILDCARD =
            Pattern.compile("^((?:>=|<)[0-9]+(?:\\.[0-9]+)?)\\.x(?=[-+]|\\.[0-9])");

    private final String text;
    private final List<List<Predicate<Version>>> alternatives;

    private VersionRange(String text, List<List<Predicate<Version>>> alternatives) {
        this.text = text;
        this.alternatives = alternatives;
    }

    /**
     * Reads a range.
     *
     * @throws IllegalArgumentException with the part that is wrong
     */
    public static VersionRange parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("a version range has at most " + MAX_LENGTH + " characters");
        }
        try {
            return new VersionRange(text, alternatives(text));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("\"" + text + "\" is not a version range: " + e.getMessage(), e);
        }
    }

    public boolean contains(Version version) {
        for (List<Predicate<Version>> all : alternatives) {
            int held = 0;
            while (held < all.size() && all.get(held).test(version)) {
                held++;
            }
            if (held == all.size()) {
                return true;
            }
        }
        return false;
    }

    private static List<List<Predicate<Version>>> alternatives(String text) {
        List<List<Predicate<Version>>> alternatives = new ArrayList<>();
        alternatives.add(new ArrayList<>());
        for (String word : SPACE_AFTER_OPERATOR.matcher(text).replaceAll("").split(" ", -1)) {
            if (word.equals("||")) {
                alternatives.add(new ArrayList<>());
            } else if (word.length() > 1) { // opm passes over lone characters, so catalogs that have one must load
                alternatives.getLast().add(comparison(word));
            }
        }
        if (alternatives.stream().anyMatch(List::isEmpty)) {
            throw new IllegalArgumentException("a comparison such as >=1.2.0 is missing");
        }
        return alternatives;
    }

    private static Predicate<Version> comparison(String word) {
        Matcher parts = COMPARISON.matcher(INNER_WILDCARD.matcher(word).replaceFirst("$1.0"));
        if (!parts.matches()) {
            throw new IllegalArgumentException("\"" + word + "\" is not one of > >= < <= = != followed by a version");
        }
        Matcher wildcard = WILDCARD.matcher(parts.group(2));
        if (wildcard.matches()) {
            return wildcard(parts.group(1), wildcard);
        }
        Version bound = Version.parse(parts.group(2));
        IntPredicate accepts = switch (parts.group(1)) {
            case ">" -> order -> order > 0;
            case ">=" -> order -> order >= 0;
            case "<" -> order -> order < 0;
            case "<=" -> order -> order <= 0;
            case "!", "!=" -> order -> order != 0;
            default -> order -> order == 0;
        };
        return version -> accepts.test(version.compareTo(bound));
    }

    /** Published catalogs were written against two oddities: 1.x.x means 1.0.x, and != matches nothing. */
    private static Predicate<Version> wildcard(String operator, Matcher parts) {
        String minor = parts.group(2);
        Version lower = Version.parse(parts.group(1) + "." + (minor == null || minor.equals("x") ? "0" : minor) + ".0");
        Version upper =
                minor == null ? Version.of(lower.major() + 1, 0, 0) : Version.of(lower.major(), lower.minor() + 1, 0);
        Predicate<Version> below = version -> version.compareTo(lower) < 0;
        Predicate<Version> above = version -> version.compareTo(upper) >= 0;
        return switch (operator) {
            case ">" -> above;
            case ">=" -> below.negate();
            case "<" -> below;
            case "<=" -> above.negate();
            case "!", "!=" -> below.and(above);
            default -> below.or(above).negate();
        };
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof VersionRange range && text.equals(range.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
