package io.olm4j.cli.mirror;

import io.olm4j.api.Key;
import io.olm4j.cli.catalog.PackageSpec;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Confirmation;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.OutputFormat;
import io.olm4j.cli.invocation.Terminal;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.image.ImageReference;
import io.olm4j.resolution.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code mirror}. It needs no cluster. Only the manifests to apply go to standard output. */
@Command(
        name = "mirror",
        description = "Copy packages, with their dependencies and all their images, to a registry or a tar.")
public final class MirrorCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "CATALOG",
            description = "A catalog's image or folder, or a tar that this command has written.")
    String catalog = "";

    @Option(
            names = {"-p", "--package"},
            paramLabel = "NAME[@RANGE]",
            description = "May be repeated. Only a tar is copied whole without it.")
    List<String> packages = new ArrayList<>();

    @Option(
            names = "--to",
            paramLabel = "REGISTRY|FILE.tar",
            required = true,
            description = "A registry with an optional path, or a file.")
    String to = "";

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Of the new CatalogSource and its InstallPolicy. Default: mirror.")
    String name = "mirror";

    @Option(names = "--skip-missing", description = "Go on without the images that cannot be read.")
    boolean skipMissing;

    @Mixin
    RegistryOptions registryOptions = new RegistryOptions();

    @Mixin
    Confirmation confirmation = new Confirmation();

    private final Invocation invocation;

    public MirrorCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<MirrorLocation> location =
                to.endsWith(".tar") ? Optional.empty() : Optional.of(MirrorLocation.parse(to));
        if (!name.matches("[a-z]([a-z0-9-]{0,50}[a-z0-9])?")) {
            throw CommandException.failed("--name must be at most 52 lower-case letters, digits and inner dashes");
        }
        List<PackageSpec> wanted = packages.stream().map(PackageSpec::parse).toList();
        if (wanted.isEmpty() && !catalog.endsWith(".tar")) {
            throw CommandException.failed("name the packages to mirror, with --package");
        }
        Terminal terminal = invocation.terminal();
        try (RegistrySessions registries = new RegistrySessions(registryOptions);
                MirrorSource source = new MirrorSource(registryOptions, registries, terminal)) {
            MirrorSource.Content content = source.read(catalog, wanted);
            CopyPlan plan = CopyPlan.of(content.source(), content.images(), terminal);
            CopyTally tally = new CopyTally(terminal, plan.blobs().keySet());
            describe(content, plan, tally);
            if (!confirmation.allows(
                    terminal,
                    (location.isEmpty() && Files.exists(Path.of(to)) ? "Replace " : "Copy them to ") + to + "?")) {
                return ExitCode.DONE;
            }
            if (location.isEmpty()) {
                new ArchiveTarget(Path.of(to)).write(plan, content.source(), content.catalog(), tally);
                terminal.aside(tally.summary() + " Load it with: kubectl olm mirror " + to + " --to REGISTRY");
                return ExitCode.DONE;
            }
            ImageReference image = new RegistryTarget(registries, location.get())
                    .write(plan, content.source(), content.catalog(), name, tally);
            terminal.aside(tally.summary());
            terminal.data(
                    invocation.format() == OutputFormat.JSON ? OutputFormat.JSON : OutputFormat.YAML,
                    ClusterAccess.asList(location.get()
                            .manifests(new Key(invocation.namedNamespace().orElse("olm"), name), image, plan)));
            return ExitCode.DONE;
        }
    }

    private void describe(MirrorSource.Content content, CopyPlan plan, CopyTally tally) {
        Terminal terminal = invocation.terminal();
        content.selection()
                .packages()
                .forEach(packageName -> terminal.aside(packageName + ": "
                        + Wording.list(
                                content.selection().releasesOf(packageName).stream()
                                        .sorted(content.selection()
                                                .byVersion(packageName)
                                                .reversed())
                                        .toList(),
                                "and")));
        if (invocation.format() == OutputFormat.WIDE) {
            content.images().forEach(image -> terminal.aside("  " + image));
        }
        plan.failures().forEach(terminal::warn);
        if (!plan.failures().isEmpty() && !skipMissing) {
            throw CommandException.blocked(
                    "%d of %d images cannot be read, so nothing was copied; narrow the versions, or add --skip-missing"
                            .formatted(plan.failures().size(), content.images().size()));
        }
        terminal.aside("%d images, %s."
                .formatted(content.images().size() - plan.failures().size(), tally.total()));
    }
}
