package io.olm4j.registry.fbc;

import io.olm4j.document.Document;

/** Where a document starts. A line of 0 stands for the whole file. */
public record DocumentLocation(String file, int line) {

    public static DocumentLocation of(Document document) {
        return new DocumentLocation(document.source(), document.line());
    }

    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file;
    }
}
