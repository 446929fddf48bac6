package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleLog;
import io.olm4j.bundle.LogSeal;
import io.olm4j.bundle.Manifest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackCommandTest {
    @TempDir
    Path folder;

    private final LogSeal seal = LogSeal.create();

    @Test
    void printsWhatTheOperatorCanRead() throws IOException {
        byte[] log = registry("unpack", "--recipient", seal.recipient(), SampleBundle.in(folder, "1.0.0"))
                .output()
                .getBytes(UTF_8);

        Bundle bundle = Bundle.read(BundleLog.read(new ByteArrayInputStream(log), seal, "log"));

        assertThat(bundle.manifests()).map(Manifest::name).containsExactly("pots.example.com", "tea.v1.0.0");
    }

    @Test
    void leavesTheCauseOfAFailureForTheKubelet() throws IOException {
        Path terminationLog = Files.createFile(folder.resolve("termination-log"));

        assertThat(registry("unpack", "--recipient", seal.recipient(), folder, "-t", terminationLog)
                        .error())
                .contains("not a bundle");
        assertThat(terminationLog).content().contains("no folder metadata/");
    }
}
