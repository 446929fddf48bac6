package io.olm4j.registry.outline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Writes a graph in pieces that are encoded once, however many edges repeat them. */
final class GraphText {
    private final OutputStream out;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);

    GraphText(OutputStream out) {
        this.out = out;
    }

    static byte[] piece(String text) {
        return text.getBytes(UTF_8);
    }

    void line(String text) throws IOException {
        write(piece(text + "\n"));
    }

    void write(byte[] piece) throws IOException {
        if (piece.length > buffer.remaining()) {
            flush();
        }
        if (piece.length > buffer.remaining()) {
            out.write(piece);
        } else {
            buffer.put(piece);
        }
    }

    void flush() throws IOException {
        out.write(buffer.array(), 0, buffer.position());
        buffer.clear();
    }
}
