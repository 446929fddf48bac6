package io.olm4j.catalogformat;

import io.grpc.Metadata;

/**
 * The response header by which olm4j's registry identifies its content. Two servers that send the same value give the
 * same answers, so a client can call {@code ListPackages} and skip the rest. Other servers send no such header.
 */
public final class ContentDigest {
    public static final String HEADER = "olm4j-catalog-digest";
    public static final Metadata.Key<String> KEY = Metadata.Key.of(HEADER, Metadata.ASCII_STRING_MARSHALLER);

    private ContentDigest() {}
}
