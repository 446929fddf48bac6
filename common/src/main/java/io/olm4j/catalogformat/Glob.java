package io.olm4j.catalogformat;

/**
 * Matches one file name against {@code *}, {@code ?}, {@code [a-z]}, {@code [^a-z]} and {@code \} escapes. The JDK's
 * globs differ in classes and braces, and take exponential time on many stars.
 */
final class Glob {
    private Glob() {}

    static boolean matches(String glob, String name) {
        int inGlob = 0;
        int inName = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (inName < name.length()) {
            if (glob.startsWith("*", inGlob)) {
                afterStar = ++inGlob;
                starEnd = inName;
                continue;
            }
            inGlob = inGlob < glob.length() ? consume(glob, inGlob, name.charAt(inName++)) : -1;
            if (inGlob < 0) {
                if (afterStar < 0) {
                    return false;
                }
                inGlob = afterStar;
                inName = ++starEnd;
            }
        }
        return glob.substring(inGlob).chars().allMatch(c -> c == '*');
    }

    /** The position after the element that matches the character, or -1. */
    private static int consume(String glob, int at, char c) {
        return switch (glob.charAt(at)) {
            case '?' -> at + 1;
            case '[' -> consumeClass(glob, at + 1, c);
            case '\\' -> at + 1 < glob.length() && glob.charAt(at + 1) == c ? at + 2 : -1;
            default -> glob.charAt(at) == c ? at + 1 : -1;
        };
    }

    private static int consumeClass(String glob, int start, char c) {
        boolean negated = glob.startsWith("^", start);
        boolean found = false;
        int at = negated ? start + 1 : start;
        while (at + 1 < glob.length() && glob.charAt(at) != ']') {
            at += glob.charAt(at) == '\\' ? 1 : 0;
            char low = glob.charAt(at++);
            char high = low;
            if (glob.startsWith("-", at) && at + 1 < glob.length()) {
                high = glob.charAt(at + 1);
                at += 2;
            }
            found |= low <= c && c <= high;
        }
        return glob.startsWith("]", at) && found != negated ? at + 1 : -1;
    }
}
