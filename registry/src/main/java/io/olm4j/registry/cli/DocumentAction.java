package io.olm4j.registry.cli;

import io.olm4j.document.Document;
import io.olm4j.registry.fbc.CatalogFiles;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Something to do with each document of a catalog, which may fail for reasons that are not the document's. */
@FunctionalInterface
interface DocumentAction {
    void accept(Document document) throws IOException;

    static void applyTo(CatalogFiles files, DocumentAction action) throws IOException {
        try {
            files.forEachDocument(document -> {
                try {
                    action.accept(document);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
