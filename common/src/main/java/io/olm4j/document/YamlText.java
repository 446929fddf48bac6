package io.olm4j.document;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * A whole document as SnakeYAML's scanner wants it. The library's own reader copies its window for every kilobyte it
 * reads ahead, which takes quadratic time on a long scalar.
 */
final class YamlText extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;
    private int index;
    private int line;
    private int column;

    YamlText(DocumentSlice slice) {
        super("");
        requireUtf8(slice);
        // Files that were joined bring their byte-order marks along.
        String decoded =
                new String(slice.bytes, slice.start, slice.length(), StandardCharsets.UTF_8).replace("\n\ufeff", "\n");
        // Kubernetes tools read line by line, so the last line always has its line break.
        text = decoded.endsWith("\n") ? decoded : decoded + "\n";
        int lines = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            lines += c == '\n' ? 1 : 0;
            if (!Character.isSurrogate(c) && !isPrintable(c)) {
                String code = HexFormat.of().withUpperCase().toHexDigits(c);
                throw slice.failure(lines, "the control character U+" + code + " is not allowed; is this a text file?");
            }
        }
    }

    /** Whether the scanner stands at a tab that separates tokens, as opposed to one that indents a block. */
    boolean atSeparatingTab() {
        if (peek() != '\t') {
            return false;
        }
        int before = index - 1;
        while (before >= 0 && text.charAt(before) <= ' ') {
            before--;
        }
        int after = blanksAhead();
        boolean midLine = before >= index - column;
        boolean inFlow = (before >= 0 && "[{,".indexOf(text.charAt(before)) >= 0) || "]}".indexOf(peek(after)) >= 0;
        return midLine || inFlow || "#\r\n".indexOf(peek(after)) >= 0;
    }

    int blanksAhead() {
        int count = 0;
        while (peek(count) == ' ' || peek(count) == '\t') {
            count++;
        }
        return count;
    }

    @Override
    public Mark getMark() {
        return new Mark("", index, line, column, NO_SNIPPET, 0);
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int length) {
        for (int i = 0; i < length && index < text.length(); i++) {
            char c = text.charAt(index++);
            if (c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029 || (c == '\r' && peek() != '\n')) {
                line++;
                column = 0;
            } else if (c != 0xfeff) {
                column++;
            }
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        return index + ahead < text.length() ? text.charAt(index + ahead) : 0;
    }

    @Override
    public String prefix(int length) {
        return text.substring(index, Math.min(index + length, text.length()));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        index += prefix.length();
        column += prefix.length();
        return prefix;
    }

    @Override
    public int getColumn() {
        return column;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }

    private static void requireUtf8(DocumentSlice slice) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(slice.bytes, slice.start, slice.length());
        CharBuffer discarded = CharBuffer.allocate(1024);
        CoderResult result;
        do {
            result = decoder.decode(in, discarded.clear(), true);
        } while (result.isOverflow());
        if (result.isError()) {
            throw slice.failure(
                    ByteSearch.count(slice.bytes, slice.start, in.position(), '\n'), "the text is not UTF-8");
        }
    }
}
