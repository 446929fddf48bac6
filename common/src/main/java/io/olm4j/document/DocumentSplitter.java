package io.olm4j.document;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into documents without parsing them, so that size is checked before any tree is built. */
final class DocumentSplitter implements AutoCloseable {
    private static final int READ_SIZE = 64 << 10;
    private static final int LARGE = 4 << 20;

    /** Threads take turns with large documents, so that the worst case for memory does not grow with their number. */
    private static final ReentrantLock LARGE_DOCUMENT = new ReentrantLock();

    private final String source;
    private final InputStream in;
    private byte[] buffer;
    private int start;
    private int end;
    private int line = 1;
    private boolean hasTurn;

    DocumentSplitter(InputStream in, String source) throws IOException {
        this.source = source;
        this.buffer = new byte[Math.clamp(in.available() + 1L, 256, READ_SIZE)];
        this.in = asUtf8(in);
    }

    boolean startsWithBrace() throws IOException {
        return peek(skipSpace()) == '{';
    }

    /** The text up to the next line that starts a document, or null at the end. */
    @Nullable
    DocumentSlice nextYaml() throws IOException {
        int length = 0;
        int lines = 0;
        while (peek(length) >= 0 && (length == 0 || !isSeparator(length))) {
            length = find(length, '\n', '\n');
            if (peek(length) >= 0) {
                length++;
                lines++;
            }
        }
        return length == 0 ? null : take(length, lines);
    }

    /** The text up to the brace that closes the next object, or null at the end. */
    @Nullable
    DocumentSlice nextJson() throws IOException {
        int space = skipSpace();
        take(space, ByteSearch.count(buffer, start, start + space, '\n'));
        if (peek(0) != '{') {
            return nextYaml();
        }
        int length = 0;
        int lines = 0;
        int depth = 0;
        do {
            switch (peek(length++)) {
                case '{' -> depth++;
                case '}' -> depth--;
                case '\n' -> lines++;
                case '"' -> length = afterString(length);
                case -1 -> depth = 0;
                default -> {}
            }
        } while (depth > 0);
        return take(Math.min(length, end - start), lines);
    }

    /** Undoes the call that returned the slice. */
    void putBack(DocumentSlice slice) {
        start = slice.start;
        line = slice.line;
    }

    @Override
    public void close() {
        if (hasTurn) {
            hasTurn = false;
            LARGE_DOCUMENT.unlock();
        }
    }

    private DocumentSlice take(int length, int lines) {
        if (length > DocumentLimits.BYTES) {
            throw new DocumentException(source, line, DocumentLimits.TOO_LARGE);
        }
        DocumentSlice slice = new DocumentSlice(buffer, start, start + length, source, line);
        start += length;
        line += lines;
        return slice;
    }

    private boolean isSeparator(int at) throws IOException {
        return peek(at) == '-'
                && peek(at + 1) == '-'
                && peek(at + 2) == '-'
                && (peek(at + 3) <= ' ' || peek(at + 3) == '#');
    }

    private int skipSpace() throws IOException {
        int at = 0;
        for (int c = peek(at); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = peek(at)) {
            at++;
        }
        return at;
    }

    private int afterString(int from) throws IOException {
        int at = find(from, '"', '\\');
        while (peek(at) == '\\') {
            at = find(at + 2, '"', '\\');
        }
        return at + 1;
    }

    /** Positions are relative to the start of the document, because reading more may move it. */
    private int find(int from, char one, char other) throws IOException {
        int at = from;
        while (peek(at) >= 0) {
            at = ByteSearch.find(buffer, start + at, end, one, other) - start;
            if (start + at < end) {
                break;
            }
        }
        return at;
    }

    private int peek(int at) throws IOException {
        while (start + at >= end) {
            if (!readMore()) {
                return -1;
            }
        }
        return buffer[start + at] & 0xff;
    }

    private boolean readMore() throws IOException {
        if (end == buffer.length) {
            makeRoom();
        }
        int count = in.read(buffer, end, Math.min(READ_SIZE, buffer.length - end));
        end += Math.max(count, 0);
        return count >= 0;
    }

    private void makeRoom() {
        int held = end - start;
        if (held >= DocumentLimits.BYTES + READ_SIZE) {
            throw new DocumentException(source, line, DocumentLimits.TOO_LARGE);
        }
        if (held > buffer.length / 2) {
            int size = buffer.length >= LARGE ? DocumentLimits.BYTES + READ_SIZE : Math.min(buffer.length * 4, LARGE);
            if (size > LARGE && !hasTurn) {
                LARGE_DOCUMENT.lock();
                hasTurn = true;
            }
            buffer = size == buffer.length ? buffer : Arrays.copyOf(buffer, size);
        }
        System.arraycopy(buffer, start, buffer, 0, held);
        start = 0;
        end = held;
    }

    private static InputStream asUtf8(InputStream file) throws IOException {
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return !text.hasBOM() || text.hasBOM(ByteOrderMark.UTF_8)
                ? text
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(text, Charset.forName(text.getBOMCharsetName())))
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
    }
}
