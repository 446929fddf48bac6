package io.olm4j.document;

import java.nio.charset.StandardCharsets;

/** A position in the bytes of a document, for {@link BlockYaml}. The last line always seems to have its line break. */
final class YamlCursor {

    /** Something that the library must read, or refuse. */
    static final class Unusual extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unusual() {
            super(null, null, false, false);
        }
    }

    final byte[] bytes;
    final int end;
    int at;
    private int lineStart;

    YamlCursor(DocumentSlice slice) {
        bytes = slice.bytes;
        end = slice.end;
        at = slice.start;
        lineStart = at;
    }

    static void require(boolean usual) {
        if (!usual) {
            throw new Unusual();
        }
    }

    /** No tabs, no control characters, no line breaks but LF, and nothing that is not UTF-8. */
    void requireOrdinaryText() {
        int from = ByteSearch.findUnprintable(bytes, at, end);
        while (from < end) {
            int to = from + 1;
            if (bytes[from] != '\n') {
                while (to < end && bytes[to] < 0) {
                    to++;
                }
                require(text(from, to).chars().allMatch(YamlCursor::isOrdinary));
            }
            from = ByteSearch.findUnprintable(bytes, to, end);
        }
    }

    private static boolean isOrdinary(int c) {
        return c >= 0xa0 && c < 0xfffd && c != 0x2028 && c != 0x2029 && c != 0xfeff;
    }

    int peek() {
        return byteAt(at);
    }

    int byteAt(int position) {
        return position < end ? bytes[position] : '\n';
    }

    boolean isBlank(int position) {
        return byteAt(position) == ' ' || byteAt(position) == '\n';
    }

    boolean atEnd() {
        return at >= end;
    }

    /** Less than any indentation at the end, so that every block closes there. */
    int column() {
        return atEnd() ? -1 : at - lineStart;
    }

    int lineEnd() {
        return ByteSearch.find(bytes, at, end, '\n');
    }

    boolean startsWithThree(char c) {
        return peek() == c && byteAt(at + 1) == c && byteAt(at + 2) == c;
    }

    void skipSpaces() {
        while (at < end && bytes[at] == ' ') {
            at++;
        }
    }

    /** Skips spaces, and tells whether at most a comment is left on the line. */
    boolean restIsEmpty() {
        skipSpaces();
        return peek() == '\n' || (peek() == '#' && (at == lineStart || bytes[at - 1] == ' '));
    }

    /** Moves to the first character of the next line that is not a space. */
    void nextLine() {
        at = Math.min(lineEnd() + 1, end);
        lineStart = at;
        skipSpaces();
    }

    /** Moves to the next line that is not blank, and returns how many were. */
    int nextFilledLine() {
        int blank = 0;
        for (nextLine(); !atEnd() && peek() == '\n'; nextLine()) {
            blank++;
        }
        return blank;
    }

    /** Moves past blank lines and comments. */
    void skipToContent() {
        while (!atEnd() && restIsEmpty()) {
            nextLine();
        }
        require(column() != 0 || !(startsWithThree('-') || startsWithThree('.')));
    }

    /** Whether there is a line here, if only one of spaces. */
    boolean hasLine() {
        return lineStart < end;
    }

    int lineStart() {
        return lineStart;
    }

    String text(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }

    String trimmedText(int from, int to) {
        int last = to;
        while (last > from && bytes[last - 1] == ' ') {
            last--;
        }
        return text(from, last);
    }
}
