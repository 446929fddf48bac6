package io.olm4j.registry.cli;

import io.olm4j.document.Document;
import io.olm4j.document.Documents;
import java.nio.file.Path;
import java.util.function.Consumer;

/** An argument that names a file, or with a dash the standard input. */
final class FileOrInput {
    static final String STANDARD_INPUT = "-";

    private FileOrInput() {}

    static void forEachDocument(String name, Consumer<Document> consumer) {
        if (name.equals(STANDARD_INPUT)) {
            Documents.forEach(System.in, "standard input", consumer);
        } else {
            Documents.forEach(Path.of(name), consumer);
        }
    }
}
