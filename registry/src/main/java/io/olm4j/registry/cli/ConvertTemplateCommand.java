package io.olm4j.registry.cli;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.CanonicalJson;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.document.JsonOutput;
import io.olm4j.document.YamlOutput;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.render.OutputFormat;
import io.olm4j.registry.template.TemplateType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code alpha convert-template}. */
@Command(name = "convert-template", description = "Make a basic or a substitutes template of a catalog file.")
final class ConvertTemplateCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "TYPE", description = "basic or substitutes.")
    TemplateType type = TemplateType.BASIC;

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "Default: the standard input.")
    String file = FileOrInput.STANDARD_INPUT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "json (the default) or yaml.")
    OutputFormat format = OutputFormat.JSON;

    @Override
    public Integer call() throws IOException {
        if (type == TemplateType.SEMVER) {
            throw new IOException(
                    "a catalog's edges need not follow its versions, so it converts only to basic or substitutes");
        }
        List<JsonNode> entries = new ArrayList<>();
        FileOrInput.forEachDocument(file, document -> entries.add(entry(document)));
        ObjectNode template = object(
                "schema",
                type.schema(),
                "entries",
                entries,
                "substitutions",
                type == TemplateType.SUBSTITUTES ? List.of() : null);
        StandardOutput.print(
                format == OutputFormat.JSON
                        ? JsonOutput.escaped(JsonOutput.of(template), "<>&")
                        : YamlOutput.of(template) + "\n");
        return 0;
    }

    private JsonNode entry(Document document) {
        DocumentFields fields = DocumentFields.of(document.content());
        if (type == TemplateType.SUBSTITUTES || !fields.text("schema").equals("olm.bundle")) {
            return CanonicalJson.normalised(document.content());
        }
        if (fields.text("image").isEmpty()) {
            throw new DocumentException(
                    document.source(), document.line(), "the bundle has no image, so a basic template would lose it");
        }
        return object("schema", "olm.bundle", "image", fields.text("image"));
    }
}
