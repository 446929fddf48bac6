package io.olm4j.cli.catalog;

import picocli.CommandLine.Option;

/** The flags that say where a package comes from. Each is empty if it is not given. */
public final class SourceOptions {
    @Option(
            names = "--catalog",
            paramLabel = "[NAMESPACE/]NAME",
            description = "Default: the first catalog in view that has the package.")
    String catalog = "";

    @Option(
            names = "--channel",
            paramLabel = "NAME",
            description = "Default: the package's default channel, or else one that has the version.")
    String channel = "";

    public String catalog() {
        return catalog;
    }

    public String channel() {
        return channel;
    }
}
