package io.olm4j.image;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The bytes of a file in a layer, wherever they were put. */
@FunctionalInterface
interface FileContent {
    void writeTo(OutputStream out) throws IOException;

    /** Puts a file's bytes aside until all layers are read and it is known which files remain. */
    @FunctionalInterface
    interface Store {
        FileContent keep(String path, long size, InputStream bytes) throws IOException;
    }
}
