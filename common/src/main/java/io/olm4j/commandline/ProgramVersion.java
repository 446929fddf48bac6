package io.olm4j.commandline;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The version that the build has written into a resource, since flags are read before Quarkus starts. */
public final class ProgramVersion implements IVersionProvider {
    @Spec
    @Nullable
    CommandSpec command;

    public static String number() throws IOException {
        try (InputStream in = Objects.requireNonNull(ProgramVersion.class.getResourceAsStream("/olm4j.version"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
        }
    }

    @Override
    public String[] getVersion() throws IOException {
        return new String[] {"olm4j " + Objects.requireNonNull(command).root().name() + " " + number()};
    }
}
