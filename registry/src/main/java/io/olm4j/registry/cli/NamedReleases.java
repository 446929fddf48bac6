package io.olm4j.registry.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The arguments of a command that changes some releases of a catalog. */
final class NamedReleases {

    @Parameters(index = "0", paramLabel = "CATALOG", description = "The catalog's folder, or one of its files.")
    Path catalog = Path.of("");

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "BUNDLE",
            description = "A bundle's name, such as tea.v1.1.0.")
    List<String> bundles = new ArrayList<>();
}
