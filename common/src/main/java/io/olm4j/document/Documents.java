package io.olm4j.document;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a run of JSON objects or of YAML documents, whichever the content is. Empty documents are passed over. Every
 * failure, of I/O too, is a {@link DocumentException} that names the source.
 */
public final class Documents {
    private Documents() {}

    public static List<Document> read(Path file) {
        List<Document> documents = new ArrayList<>();
        forEach(file, documents::add);
        return documents;
    }

    public static List<Document> read(byte[] content, String source) {
        List<Document> documents = new ArrayList<>();
        forEach(new ByteArrayInputStream(content), source, documents::add);
        return documents;
    }

    public static List<Document> read(String content, String source) {
        return read(content.getBytes(StandardCharsets.UTF_8), source);
    }

    /** The content of a source that must hold exactly one document. */
    public static JsonNode readOne(byte[] content, String source) {
        List<Document> documents = read(content, source);
        if (documents.size() != 1) {
            throw new DocumentException(source, 0, "expected one document, found " + documents.size());
        }
        return documents.getFirst().content();
    }

    /** The content of a source that must hold exactly one document. */
    public static JsonNode readOne(String content, String source) {
        return readOne(content.getBytes(StandardCharsets.UTF_8), source);
    }

    /** Hands over each document in turn, holding only one in memory. */
    public static void forEach(Path file, Consumer<Document> consumer) {
        try (InputStream in = Files.newInputStream(file)) {
            forEach(in, file.toString(), consumer);
        } catch (IOException e) {
            throw new DocumentException(file.toString(), 0, Printable.reason(e));
        }
    }

    /** Hands over each document in turn, holding only one in memory. The stream is left open. */
    public static void forEach(InputStream in, String source, Consumer<Document> consumer) {
        forEach(in, source, new AliasBudget(), consumer);
    }

    /** The same, for one of several streams that share a budget. */
    public static void forEach(InputStream in, String source, AliasBudget aliases, Consumer<Document> consumer) {
        try (DocumentSplitter splitter = new DocumentSplitter(in, source)) {
            DocumentException notJson = splitter.startsWithBrace() ? readJson(splitter, consumer) : null;
            boolean first = true;
            for (DocumentSlice slice = splitter.nextYaml(); slice != null; slice = splitter.nextYaml()) {
                List<Document> documents;
                try {
                    documents = YamlReader.parse(slice, aliases);
                } catch (DocumentException notYaml) {
                    throw first && notJson != null ? notJson : notYaml;
                }
                first = false;
                documents.forEach(consumer);
            }
        } catch (IOException e) {
            throw new DocumentException(source, 0, Printable.reason(e));
        } catch (OutOfMemoryError e) {
            throw new DocumentException(source, 0, "out of memory while reading it; raise the memory limit");
        }
    }

    /**
     * Reads to the end, or returns why it could not while the stream may still turn out to be YAML: flow style, or JSON
     * objects with {@code ---} between them.
     */
    private static @Nullable DocumentException readJson(DocumentSplitter splitter, Consumer<Document> consumer)
            throws IOException {
        int count = 0;
        for (DocumentSlice slice = splitter.nextJson(); slice != null; slice = splitter.nextJson()) {
            Document document;
            try {
                document = JsonReader.parse(slice);
            } catch (DocumentException notJson) {
                if (count > 1) {
                    throw notJson;
                }
                splitter.putBack(slice);
                return notJson;
            }
            count++;
            consumer.accept(document);
        }
        return null;
    }
}
