package io.olm4j.registry.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.document.DocumentLimits;
import io.olm4j.document.Documents;
import io.olm4j.document.JsonOutput;
import io.olm4j.document.YamlOutput;
import io.olm4j.registry.fbc.StandardForm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.YAMLException;

/** One file of a catalog as its text, cut into documents. What is not edited is written back byte for byte. */
public final class CatalogText {
    private static final Pattern SEPARATOR =
            Pattern.compile("^---(?=[\\s#]|$)", Pattern.MULTILINE | Pattern.UNIX_LINES);
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(DocumentLimits.BYTES)
                    .build())
            .build();

    private final Path path;
    private final byte[] original;
    private final byte[] mark;
    private final Charset charset;
    private final String lineBreak;
    private final boolean json;
    private final List<Part> parts = new ArrayList<>();
    private boolean changed;

    /** A stretch of the text, which holds one document or none. */
    public final class Part {
        private final int line;
        private String text;

        private Part(String text, int line) {
            this.text = text;
            this.line = line;
        }

        public String text() {
            return text;
        }

        /** Where it began when the file was read. */
        public int line() {
            return line;
        }

        public List<Document> documents() {
            return Documents.read(text, path.toString());
        }

        /** The line of a value, or else that of the nearest one around it. A path has keys and positions. */
        public int lineOf(List<?> steps) {
            try {
                DocumentLayout layout = DocumentLayout.of(text);
                return line
                        + IntStream.iterate(steps.size(), length -> length >= 0, length -> length - 1)
                                .mapToObj(length -> layout.find(steps.subList(0, length)))
                                .flatMap(Optional::stream)
                                .findFirst()
                                .map(node -> node.getStartMark().getLine())
                                .orElse(0);
            } catch (YAMLException _) {
                return line;
            }
        }

        /** Both contents are in their {@link StandardForm}. */
        void change(JsonNode before, JsonNode after) throws IOException {
            if (before.equals(after)) {
                return;
            }
            try {
                text = DocumentEditor.edit(text, lineBreak, before, after);
                changed = true;
                if (documents().stream().map(StandardForm::of).toList().equals(List.of(after))) {
                    return;
                }
            } catch (YAMLException
                    | DocumentException
                    | NoSuchElementException
                    | IndexOutOfBoundsException
                    | ClassCastException e) {
                throw uneditable(e);
            }
            throw uneditable(null);
        }

        /** The comments at the top of a file are not its first document's. */
        void delete() {
            String head = parts.getFirst().equals(this)
                    ? text.lines()
                            .takeWhile(each -> each.startsWith("#"))
                            .map(each -> each + lineBreak)
                            .collect(Collectors.joining())
                    : "";
            text = head;
            changed = true;
        }

        CatalogText file() {
            return CatalogText.this;
        }

        private IOException uneditable(@Nullable Exception cause) {
            return new IOException(
                    path + ":" + line
                            + ": left unchanged, because this document cannot be edited in place; write out its aliases and merge keys, or edit it by hand",
                    cause);
        }
    }

    /** The content is empty for a file that is yet to be made. */
    public CatalogText(Path path, byte[] content) throws IOException {
        this.path = path;
        this.original = content;
        BOMInputStream in = BOMInputStream.builder()
                .setByteArray(content)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        this.mark = in.hasBOM() ? in.getBOM().getBytes() : new byte[0];
        this.charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
        String text = new String(content, mark.length, content.length - mark.length, charset);
        this.lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
        List<Integer> objectEnds = jsonObjectEnds(text);
        this.json = text.isBlank() ? !path.toString().matches("(?is).*\\.ya?ml") : !objectEnds.isEmpty();
        int start = 0;
        int line = 1;
        for (int end : Stream.concat(
                        json
                                ? objectEnds.stream()
                                : SEPARATOR.matcher(text).results().map(MatchResult::start),
                        Stream.of(text.length()))
                .toList()) {
            if (end > start) {
                parts.add(new Part(text.substring(start, end), line));
                line += (int)
                        parts.getLast().text.chars().filter(c -> c == '\n').count();
                start = end;
            }
        }
    }

    public Path path() {
        return path;
    }

    public List<Part> parts() {
        return List.copyOf(parts);
    }

    public boolean isJson() {
        return json;
    }

    /** Empty if the file begins with none. */
    public Optional<Charset> byteOrderMark() {
        return Optional.of(charset).filter(_ -> mark.length > 0);
    }

    /** Puts a document after another, or else last. */
    Part add(@Nullable Part after, JsonNode document) throws IOException {
        int index = after == null ? parts.size() : parts.indexOf(after) + 1;
        String above = parts.subList(0, index).reversed().stream()
                .map(Part::text)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("\n");
        String text = (above.endsWith("\n") ? "" : "\n") + (json ? JsonOutput.of(document) : YamlOutput.of(document));
        // A separator at the end of the file has been waiting for a document.
        Part part = new Part(
                (above.strip().equals("---") ? text.replaceFirst("---\n", "") : text).replace("\n", lineBreak), 0);
        parts.add(index, part);
        changed = true;
        return part;
    }

    boolean isChanged() {
        return changed;
    }

    byte[] original() {
        return original;
    }

    String text() {
        return parts.stream().map(Part::text).collect(Collectors.joining());
    }

    String originalText() {
        return new String(original, mark.length, original.length - mark.length, charset);
    }

    byte[] bytes() {
        byte[] text = text().getBytes(charset);
        return ByteBuffer.allocate(mark.length + text.length)
                .put(mark)
                .put(text)
                .array();
    }

    /** Each takes the line break after it along. None unless the text is a run of JSON objects. */
    private static List<Integer> jsonObjectEnds(String text) throws IOException {
        List<Integer> ends = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(text)) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                int end = (int) parser.skipChildren().currentLocation().getCharOffset();
                ends.add(end + (text.startsWith("\r\n", end) ? 2 : text.startsWith("\n", end) ? 1 : 0));
            }
            return parser.currentToken() == null ? ends : List.of();
        } catch (JsonProcessingException _) {
            return List.of();
        }
    }
}
