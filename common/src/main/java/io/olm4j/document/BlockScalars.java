package io.olm4j.document;

import static io.olm4j.document.YamlCursor.require;

import java.util.HexFormat;

/** Reads the text of scalars for {@link BlockYaml}. */
final class BlockScalars {
    private final YamlCursor in;

    BlockScalars(YamlCursor in) {
        this.in = in;
    }

    /** Unquoted text, which goes on for as long as lines are indented deeper than its parent. */
    String plain(int parentIndent) {
        String first = plainLine();
        StringBuilder text = null;
        while (in.peek() == '\n') {
            int blankLines = in.nextFilledLine();
            if (in.column() <= parentIndent || in.peek() == '#') {
                break;
            }
            text = fold(text == null ? new StringBuilder(first) : text, blankLines)
                    .append(plainLine());
        }
        return text == null ? first : text.toString();
    }

    /** Stops at the line break or at a comment. */
    private String plainLine() {
        int from = in.at;
        int lineEnd = in.lineEnd();
        int to = ByteSearch.find(in.bytes, from, lineEnd, ':', '#');
        while (to < lineEnd && !(in.bytes[to] == '#' && in.bytes[to - 1] == ' ')) {
            require(in.bytes[to] == '#' || !in.isBlank(to + 1));
            to = ByteSearch.find(in.bytes, to + 1, lineEnd, ':', '#');
        }
        in.at = to;
        return in.trimmedText(from, to);
    }

    /** Text in single or double quotes. Stops after the closing one. */
    String quoted() {
        char quote = (char) in.bytes[in.at++];
        StringBuilder text = new StringBuilder();
        int lineEnd = in.lineEnd();
        while (true) {
            int from = in.at;
            lineEnd = lineEnd < from ? in.lineEnd() : lineEnd;
            in.at = ByteSearch.find(in.bytes, from, lineEnd, quote, quote == '"' ? '\\' : quote);
            if (in.at == lineEnd) {
                fold(text.append(in.trimmedText(from, lineEnd)), continueQuoted());
                continue;
            }
            String run = in.text(from, in.at);
            if (in.bytes[in.at++] == '\\') {
                unescape(text.append(run));
            } else if (quote == '\'' && in.peek() == '\'') {
                text.append(run).append('\'');
                in.at++;
            } else {
                return text.isEmpty() ? run : text.append(run).toString();
            }
        }
    }

    private int continueQuoted() {
        int blankLines = in.nextFilledLine();
        require(in.column() > 0);
        return blankLines;
    }

    private void unescape(StringBuilder text) {
        int code = in.peek();
        if (code == '\n') {
            text.repeat('\n', continueQuoted());
            return;
        }
        in.at++;
        text.appendCodePoint(
                switch (code) {
                    case '"', '\\', ' ' -> code;
                    case 'n' -> '\n';
                    case 'r' -> '\r';
                    case 't' -> '\t';
                    case 'x' -> codePoint(2);
                    case 'u' -> codePoint(4);
                    case 'U' -> codePoint(8);
                    default -> throw new YamlCursor.Unusual();
                });
    }

    private int codePoint(int digits) {
        require(in.at + digits <= in.end);
        String hex = in.text(in.at, in.at + digits);
        in.at += digits;
        return HexFormat.fromHexDigits(hex);
    }

    /** A block after {@code |}, whose line breaks are kept. */
    String literal(int parentIndent) {
        in.at++;
        int indent = in.peek() >= '1' && in.peek() <= '9' ? parentIndent + in.bytes[in.at++] - '0' : -1;
        int chomping = in.peek() == '-' || in.peek() == '+' ? in.bytes[in.at++] : ' ';
        require(in.peek() == '\n');
        in.nextLine();
        if (indent < 0) {
            indent = in.column();
            require(in.peek() != '\n');
        }
        require(indent > parentIndent);

        StringBuilder text = new StringBuilder();
        int breaks = 0;
        for (; in.hasLine() && (in.peek() == '\n' || in.column() >= indent); in.nextLine()) {
            int from = in.lineStart() + indent;
            in.at = in.lineEnd();
            if (from < in.at) {
                text.repeat('\n', breaks).append(in.text(from, in.at));
                breaks = 0;
            }
            breaks++;
        }
        require(!text.isEmpty());
        return text.repeat('\n', chomping == '+' ? breaks : chomping == '-' ? 0 : 1)
                .toString();
    }

    /** A line break inside a scalar is a space, unless blank lines follow it. */
    private static StringBuilder fold(StringBuilder text, int blankLines) {
        return blankLines == 0 ? text.append(' ') : text.repeat('\n', blankLines);
    }
}
