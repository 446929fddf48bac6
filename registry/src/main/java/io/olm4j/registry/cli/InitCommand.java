package io.olm4j.registry.cli;

import static io.olm4j.document.Printable.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.CatalogPackage;
import io.olm4j.registry.render.OutputFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code init}. */
@Command(name = "init", description = "Print the olm.package document of a new package.")
public final class InitCommand implements Callable<Integer> {
    private static final int MAX_FILE_BYTES = 8 << 20;

    /** Media types by how a file begins, read as Latin-1. */
    private static final Map<String, String> ICON_TYPES = Map.of(
            "image/png", "\\x89PNG",
            "image/jpeg", "\\xff\\xd8\\xff",
            "image/gif", "GIF8",
            "image/webp", "RIFF....WEBP",
            "image/svg+xml", "(\\xef\\xbb\\xbf)?\\s*+(?=<).*?<svg[\\s>]");

    @Parameters(paramLabel = "PACKAGE", description = "The package's name.")
    String name = "";

    @Option(
            names = {"-c", "--default-channel"},
            paramLabel = "CHANNEL",
            description = "The channel of Subscriptions that name none.")
    String defaultChannel = "";

    @Option(
            names = {"-d", "--description"},
            paramLabel = "FILE",
            description = "A text file that describes the package.")
    @Nullable
    Path description;

    @Option(
            names = {"-i", "--icon"},
            paramLabel = "FILE",
            description = "An SVG, PNG, JPEG, GIF or WebP file.")
    @Nullable
    Path icon;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "json (the default) or yaml.")
    OutputFormat format = OutputFormat.JSON;

    @Override
    public Integer call() throws IOException {
        if (!CatalogPackage.isName(name)) {
            throw new IOException(
                    quote(name) + " is no package name: use up to 63 lower-case letters, digits and inner dashes");
        }
        ObjectNode document = JsonNodeFactory.instance
                .objectNode()
                .put("schema", "olm.package")
                .put("name", name)
                .put("defaultChannel", defaultChannel);
        if (icon != null) {
            byte[] data = read(icon);
            document.putObject("icon")
                    .put("base64data", Base64.getEncoder().encodeToString(data))
                    .put("mediatype", mediaType(icon, data));
        }
        if (description != null) {
            document.put("description", text(description));
        }
        new StandardOutput().write(format.write(document));
        return 0;
    }

    private static String mediaType(Path file, byte[] data) throws IOException {
        String content = new String(data, ISO_8859_1);
        return ICON_TYPES.entrySet().stream()
                .filter(type -> Pattern.compile(type.getValue(), Pattern.DOTALL)
                        .matcher(content)
                        .lookingAt())
                .map(Map.Entry::getKey)
                .findAny()
                .orElseThrow(() -> new IOException(file + ": not an SVG, PNG, JPEG, GIF or WebP image"));
    }

    private static String text(Path file) throws IOException {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(read(file)))
                    .toString()
                    .replaceFirst("^\ufeff", "");
        } catch (CharacterCodingException e) {
            throw new IOException(file + ": the text is not UTF-8", e);
        }
    }

    private static byte[] read(Path file) throws IOException {
        byte[] content;
        try (InputStream in = Files.newInputStream(file)) {
            content = in.readNBytes(MAX_FILE_BYTES + 1);
        } catch (IOException e) {
            throw new IOException(file + ": " + Printable.reason(e), e);
        }
        if (content.length > MAX_FILE_BYTES) {
            throw new IOException(file + ": larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MiB");
        }
        return content;
    }
}
