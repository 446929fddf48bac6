package io.olm4j.registry.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.olm4j.registry.edit.CatalogText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what olm4j reads and opm does not. A published catalog meets both. */
final class OpmRefusals {
    private static final Pattern SEPARATOR_WITH_CONTENT = Pattern.compile("---[ \\t]*[^\\s#]");
    private static final Pattern NO_CONTENT = Pattern.compile("(\\s|#[^\\n]*+|%[^\\n]*+|\\.\\.\\.|null|~)*+");

    private OpmRefusals() {}

    static List<LintMessage> in(CatalogText file) {
        String name = file.path().toString();
        List<LintMessage> found = new ArrayList<>();
        file.byteOrderMark()
                .filter(charset -> !charset.equals(UTF_8))
                .ifPresent(_ ->
                        found.add(new LintMessage(name, 1, "opm refuses or misreads UTF-16; save the file as UTF-8")));
        List<CatalogText.Part> parts = file.parts();
        if (file.isJson()
                && file.byteOrderMark().isPresent()
                && parts.stream().filter(part -> !part.text().isBlank()).count() > 1) {
            found.add(new LintMessage(
                    name,
                    1,
                    "opm refuses or misreads several JSON objects after a byte order mark; save the file without it"));
        }
        found.addAll(inDocuments(file));
        return found;
    }

    private static List<LintMessage> inDocuments(CatalogText file) {
        String name = file.path().toString();
        List<LintMessage> found = new ArrayList<>();
        List<CatalogText.Part> parts = file.parts();
        for (CatalogText.Part part : parts) {
            String text = part.text();
            boolean separated = text.startsWith("---");
            String body =
                    separated ? text.substring(text.indexOf('\n') < 0 ? text.length() : text.indexOf('\n') + 1) : text;
            // One separator may end the file, and nothing may follow it.
            boolean lastSeparator = parts.size() > 1 && part.equals(parts.getLast()) && body.isEmpty();
            if (SEPARATOR_WITH_CONTENT.matcher(text).lookingAt()) {
                found.add(new LintMessage(
                        name, part.line(), "opm refuses a document that begins on the line of its ---"));
            } else if ((!file.isJson() || parts.size() == 1)
                    && !lastSeparator
                    && NO_CONTENT.matcher(body).matches()) {
                found.add(new LintMessage(
                        name,
                        part.line(),
                        "opm refuses a document that is empty or has only comments; "
                                + (separated
                                        ? "remove its ---"
                                        : "move the comments below the first ---, or remove that")));
            } else if (!file.isJson() && text.replace("\r\n", "").contains("\r---")) {
                found.add(new LintMessage(
                        name,
                        part.line(),
                        "opm reads only the first document of a file whose lines end in lone carriage returns"));
            }
        }
        return found;
    }
}
