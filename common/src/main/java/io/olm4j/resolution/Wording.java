package io.olm4j.resolution;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Builds the parts of messages that list things, and keeps them short enough to read. */
public final class Wording {

    private static final int MAX_LISTED = 12;
    private static final int MAX_CLAUSES = 20;
    private static final int MAX_CLAUSE_LENGTH = 1200;
    private static final int MAX_SUGGESTIONS = 3;

    private Wording() {}

    /** "a", "a or b", "a, b or c". */
    public static String list(List<String> items, String conjunction) {
        if (items.size() < 2) {
            return String.join("", items);
        }
        int shown = Math.min(items.size() - 1, MAX_LISTED);
        String last = shown == items.size() - 1 ? items.getLast() : (items.size() - shown) + " more";
        return String.join(", ", items.subList(0, shown)) + " " + conjunction + " " + last;
    }

    static String unsatisfiable(String advice, List<String> clauses) {
        List<String> shown =
                clauses.stream().limit(MAX_CLAUSES).map(Wording::shorten).toList();
        String rest = clauses.size() > shown.size() ? ", and " + (clauses.size() - shown.size()) + " more" : "";
        return shorten(advice) + " constraints not satisfiable: " + String.join(", ", shown) + rest;
    }

    /** The names that the user may have meant, nearest first. */
    public static List<String> nearNames(String typed, Collection<String> names) {
        record Guess(String name, int distance) {}
        String wanted = shorten(typed).toLowerCase(Locale.ROOT);
        int tolerance = Math.max(2, wanted.length() / 4);
        return names.stream()
                .map(name -> new Guess(name, editDistance(wanted, name)))
                .filter(guess -> guess.distance() <= tolerance
                        || (wanted.length() > 2 && guess.name().contains(wanted))
                        || (guess.name().length() > 2 && wanted.contains(guess.name())))
                .sorted(Comparator.comparingInt(Guess::distance).thenComparing(Guess::name))
                .limit(MAX_SUGGESTIONS)
                .map(Guess::name)
                .toList();
    }

    private static String shorten(String text) {
        return text.length() <= MAX_CLAUSE_LENGTH ? text : text.substring(0, MAX_CLAUSE_LENGTH) + "...";
    }

    public static int editDistance(String left, String right) {
        int[] row = IntStream.rangeClosed(0, right.length()).toArray();
        for (int i = 1; i <= left.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= right.length(); j++) {
                int substitution = diagonal + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substitution, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[right.length()];
    }
}
