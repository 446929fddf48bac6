package io.olm4j.document;

import java.util.regex.Pattern;

/** The text of a YAML document in the making, with the styles and the folding of its strings. */
final class YamlLines {
    /** A line is folded at the first space past this column. */
    private static final int WIDTH = 80;

    private static final Pattern SYNTAX_AT_START =
            Pattern.compile("(?s)---|\\.\\.\\.|[ #,\\[\\]{}&*!|>'\"%@`]|[-?:]( |$)");
    private static final String DATE = "\\d{4}-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\\d|3[01])";
    private static final String TIME = "\\d\\d?:\\d\\d?:\\d\\d?([.,]\\d+)?";

    /** We read these as text, and other readers as a time or as a number in base 60. */
    private static final Pattern TIME_OR_BASE_60 = Pattern.compile(DATE + "([Tt]" + TIME + "(Z|[-+]\\d\\d:\\d\\d)| "
            + TIME + ")?|[-+]?\\d[\\d_]*+(:[0-5]?\\d)++(\\.[\\d_]*)?");

    private static final String SHORTLY_ESCAPED = "\0\007\b\t\n\013\f\r\033\"\\\u0085\u2028\u2029";
    private static final String SHORT_ESCAPES = "0abtnvfre\"\\NLP";

    private final StringBuilder text = new StringBuilder();
    private int column;

    YamlLines append(String part) {
        text.append(part);
        column += part.codePointCount(0, part.length());
        return this;
    }

    /** After a block of text, the line has ended already. */
    YamlLines newLine(int indent) {
        if (column > 0) {
            text.append('\n');
        }
        column = 0;
        return append(" ".repeat(indent));
    }

    /** In the plainest style that every reader takes for the same string. A key stays on one line. */
    void scalar(String value, int indent, boolean isKey) {
        boolean printable = isPrintable(value);
        boolean multiline = value.indexOf('\n') >= 0;
        int foldTo = isKey ? -1 : indent;
        if (printable && multiline && !value.endsWith(" ") && !value.contains(" \n")) {
            block(value, indent);
        } else if (!printable || multiline || !isText(value) || (isKey && value.equals("<<"))) {
            doubleQuoted(value, foldTo);
        } else if (SYNTAX_AT_START.matcher(value).lookingAt()
                || value.endsWith(" ")
                || value.endsWith(":")
                || value.contains(": ")
                || value.contains(" #")) {
            append("'").folded(value.replace("'", "''"), foldTo, false).append("'");
        } else {
            folded(value, foldTo, false);
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private void block(String value, int indent) {
        String ending = !value.endsWith("\n") ? "-" : value.endsWith("\n\n") || value.length() == 1 ? "+" : "";
        append("|" + (value.charAt(0) == ' ' || value.charAt(0) == '\n' ? "2" : "") + ending);
        for (String line : value.split("\n", -1)) {
            text.append('\n');
            column = 0;
            append(line.isEmpty() ? "" : " ".repeat(indent) + line);
        }
    }

    private void doubleQuoted(String value, int foldTo) {
        StringBuilder escaped = new StringBuilder();
        value.codePoints().forEach(c -> {
            int known = SHORTLY_ESCAPED.indexOf(c);
            if (known >= 0) {
                escaped.append('\\').append(SHORT_ESCAPES.charAt(known));
            } else if (isPrintable(c)) {
                escaped.append((char) c);
            } else {
                escaped.append('\\')
                        .append(
                                c <= 0xff
                                        ? "x%02X".formatted(c)
                                        : c <= 0xffff ? "u%04X".formatted(c) : "U%08X".formatted(c));
            }
        });
        append("\"").folded(escaped.toString(), foldTo, true).append("\"");
    }

    /** A line break stands for one space. Only in double quotes can a further space follow it, behind a backslash. */
    private YamlLines folded(String value, int indent, boolean mayEscape) {
        int done = 0;
        for (int space = value.indexOf(' '); space >= 0; space = value.indexOf(' ', done)) {
            append(value.substring(done, space));
            done = space + 1;
            boolean inner = space > 0 && done < value.length() && value.charAt(space - 1) != ' ';
            boolean beforeSpace = inner && value.charAt(done) == ' ';
            if (indent >= 0 && column > WIDTH && inner && (mayEscape || !beforeSpace)) {
                newLine(indent).append(beforeSpace ? "\\" : "");
            } else {
                append(" ");
            }
        }
        return append(value.substring(done));
    }

    private static boolean isText(String value) {
        try {
            return YamlScalars.plain(value).isTextual()
                    && !TIME_OR_BASE_60.matcher(value).matches();
        } catch (IllegalArgumentException notFinite) {
            return false;
        }
    }

    private static boolean isPrintable(String value) {
        for (int at = 0; at < value.length(); at++) {
            if (!isPrintable(value.charAt(at))) {
                return false;
            }
        }
        return true;
    }

    /** The line and paragraph separators are left out, since readers disagree on them. */
    private static boolean isPrintable(int c) {
        if (c < 0xa0) {
            return c == '\n' || (c >= ' ' && c <= '~');
        }
        return c <= 0xfffd && !Character.isSurrogate((char) c) && c != 0xfeff && c != 0x2028 && c != 0x2029;
    }
}
