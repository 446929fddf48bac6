package io.olm4j.image;

import java.io.IOException;
import java.io.OutputStream;

/** The bytes of a blob, which can be asked for again after a failure. */
@FunctionalInterface
public interface BlobContent {
    void writeTo(OutputStream out) throws IOException;
}
