package io.olm4j.registry.cli;

import io.olm4j.commandline.ProgramVersion;
import io.olm4j.commandline.StandardOutput;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code version}, in the form from which Makefiles cut opm's. */
@Command(name = "version", description = "Print the version of opm whose output this gives, and its own.")
public final class VersionCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        StandardOutput.print(
                "Version: version.Version{OpmVersion:\"v1.73.0\", GitCommit:\"olm4j-%s\", BuildDate:\"\", GoOs:\"%s\", GoArch:\"%s\"}\n"
                        .formatted(
                                ProgramVersion.number(),
                                System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux",
                                System.getProperty("os.arch")
                                        .replace("aarch64", "arm64")
                                        .replace("x86_64", "amd64")));
        return 0;
    }
}
