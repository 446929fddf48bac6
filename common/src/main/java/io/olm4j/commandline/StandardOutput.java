package io.olm4j.commandline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** Standard output as bytes, whatever the locale. Unlike {@code System.out}, it fails when the disk is full. */
public final class StandardOutput extends OutputStream {

    public static void print(String text) throws IOException {
        new StandardOutput().write(text.getBytes(UTF_8));
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        System.out.write(bytes, offset, length);
        if (System.out.checkError()) {
            throw new IOException("cannot write to standard output");
        }
    }
}
