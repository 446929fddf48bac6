package io.olm4j.catalogformat;

import io.grpc.Metadata;

/**
 * The request header by which a client that reads only {@code csvJson} asks olm4j's registry to leave {@code object}
 * out of a single bundle. Other servers ignore it.
 */
public final class OmitHeader {
    public static final String HEADER = "olm4j-omit";
    public static final String OBJECTS = "object";
    public static final Metadata.Key<String> KEY = Metadata.Key.of(HEADER, Metadata.ASCII_STRING_MARSHALLER);

    private OmitHeader() {}
}
