package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateCommandTest {
    @TempDir
    Path folder;

    @Test
    void aValidBundlePassesWithWarningsAtMost() throws IOException {
        SampleBundle bundle = SampleBundle.in(folder, "1.0.0");
        assertThat(registry("validate", bundle)).isEqualTo(new Run(0, "", ""));

        Run run = registry("validate", bundle.write("manifests/README.md", "Read me."));
        assertThat(run.exitCode()).isZero();
        assertThat(run.err()).startsWith("warning: ").contains("README.md");
    }

    @Test
    void listsEveryFaultOfABundle() throws IOException {
        SampleBundle bundle = SampleBundle.in(folder, "v1.0")
                .replace(SampleBundle.ANNOTATIONS, "registry+v1", "helm")
                .replace(SampleBundle.CSV, "supported: true", "supported: false")
                .replace("manifests/crd.yaml", "Pot", "Pan")
                .write("manifests/broken.yaml", "a: [")
                .write("manifests/pod.yaml", "{apiVersion: v1, kind: Pod, metadata: {name: \"\\e[2J\"}}")
                .write(
                        SampleBundle.DEPENDENCIES,
                        "dependencies: [{type: olm.package, value: {packageName: a, version: ^1}}]");

        Run run = registry("validate", bundle);

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).doesNotContain("\033");
        assertThat(run.err().lines())
                .allMatch(line -> line.startsWith("error: " + bundle))
                .satisfiesExactly(
                        line -> assertThat(line).contains("manifests/broken.yaml:"),
                        line -> assertThat(line).contains("mediatype", "helm"),
                        line -> assertThat(line).contains("pod.yaml", "cannot install"),
                        line -> assertThat(line).contains("csv.yaml", "spec.installModes"),
                        line -> assertThat(line).contains("dependencies.yaml", "not a version range"),
                        line -> assertThat(line).contains("csv.yaml", "no such CustomResourceDefinition"),
                        line -> assertThat(line).contains("csv.yaml", "not a semantic version"));
    }

    @Test
    void listsTheFaultsOfEveryFileOfACatalog() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "{schema: olm.package, name: a, defaultChannel: absent}");
        Files.writeString(folder.resolve("b.yaml"), "schema: [");

        Run run = registry("validate", folder);

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("a.yaml:1: package \"a\"", "b.yaml:");
        assertThat(registry("validate", folder.resolve("absent")).error()).contains("absent: no such file");
    }

    @Test
    void refusesAMisspeltInstallModeAndBlamesTheAnnotationsForTheirPackageName() throws IOException {
        assertThat(registry(
                                "validate",
                                SampleBundle.in(folder, "1.0.0")
                                        .replace(
                                                SampleBundle.CSV,
                                                "installModes: [",
                                                "installModes: [{type: OwnNamespaces, supported: true}, "))
                        .error())
                .contains("csv.yaml", "OwnNamespaces");
        assertThat(registry(
                                "validate",
                                SampleBundle.in(folder, "2.0.0").replace(SampleBundle.ANNOTATIONS, "tea", "Tea"))
                        .err())
                .startsWith("error: ")
                .contains("annotations.yaml", "Tea");
    }
}
