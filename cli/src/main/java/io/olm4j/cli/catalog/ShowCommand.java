package io.olm4j.cli.catalog;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.OutputFormat;
import io.olm4j.cli.invocation.Terminal;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.Dependencies;
import io.olm4j.summary.BundleFacts;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code show}. */
@Command(name = "show", description = "Show a package's channels, and what one release needs, runs and may do.")
public final class ShowCommand implements Callable<Integer> {
    private static final int VERSIONS_SHOWN = 8;

    @Parameters(paramLabel = "PACKAGE[@VERSION]", description = "Default: the head of the default channel.")
    String wanted = "";

    @Mixin
    SourceOptions source = new SourceOptions();

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    private final Invocation invocation;

    public ShowCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException {
        PackageSpec spec = PackageSpec.parse(wanted);
        OfferedPackage offer =
                new PackagesInView(invocation.cluster(), invocation.namespace()).require(spec.name(), source.catalog());
        OfferedPackage.Entry entry = offer.choose(spec, source.channel());
        invocation.terminal().progress("Reading " + entry.name());
        BundleContent bundle;
        try (BundleLoader loader = new BundleLoader(invocation.cluster(), registries)) {
            bundle = loader.load(invocation.namespace(), offer, entry);
        }
        ObjectNode report = report(offer, entry, bundle);
        invocation.print(report, () -> print(report));
        bundle.gap()
                .ifPresent(gap -> invocation
                        .terminal()
                        .warn("the bundle cannot be read from here, so its permissions are not shown: " + gap));
        return ExitCode.DONE;
    }

    /** What is not known is left out, so that it cannot be taken for none. */
    private static ObjectNode report(OfferedPackage offer, OfferedPackage.Entry entry, BundleContent bundle) {
        JsonNode head = offer.description(entry.channel());
        boolean isHead = offer.entries(entry.channel()).getFirst().equals(entry);
        JsonNode spec =
                bundle.csv().isMissingNode() && isHead ? head : bundle.csv().path("spec");
        ObjectNode report = object(
                "package",
                offer.name(),
                "description",
                SearchCommand.summary(head),
                "provider",
                text(head, "/provider/name"),
                "catalog",
                offer.catalog().toString(),
                "release",
                entry.name(),
                "version",
                entry.version(),
                "bundleImage",
                bundle.image(),
                "minKubeVersion",
                text(spec, "/minKubeVersion"),
                "deprecations",
                offer.deprecations(entry),
                "channels",
                offer.channels().stream()
                        .map(channel -> object(
                                "name",
                                channel,
                                "default",
                                channel.equals(offer.defaultChannel()),
                                "versions",
                                offer.entries(channel).stream()
                                        .map(OfferedPackage.Entry::version)
                                        .toList()))
                        .toList());
        if (!spec.isMissingNode()) {
            report.setAll(object(
                    "installModes",
                    spec.path("installModes")
                            .valueStream()
                            .filter(mode -> mode.path("supported").asBoolean())
                            .map(mode -> text(mode, "/type"))
                            .toList(),
                    "apis",
                    spec.at("/customresourcedefinitions/owned")
                            .valueStream()
                            .map(crd -> text(crd, "/name") + "/" + text(crd, "/version"))
                            .toList()));
        }
        BundleFacts facts = BundleFacts.of(bundle.manifests());
        if (!bundle.properties().isEmpty()) {
            report.setAll(object(
                    "dependencies",
                    Dependencies.describe(bundle.properties()).stream()
                            .map(need -> "an operator " + need)
                            .toList(),
                    "images",
                    facts.images()));
        }
        return bundle.gap().isPresent()
                ? report
                : report.setAll(object(
                        "permissions",
                        facts.permissions(),
                        "privileges",
                        facts.privileges(),
                        "webhooks",
                        facts.registrations()));
    }

    private void print(ObjectNode report) {
        Terminal terminal = invocation.terminal();
        terminal.heading(text(report, "/package") + " " + text(report, "/version"));
        field("Description", text(report, "/description"));
        field("Provider", text(report, "/provider"));
        field("Catalog", text(report, "/catalog"));
        field("Release", text(report, "/release"));
        field("Bundle", text(report, "/bundleImage"));
        field("Kubernetes from", text(report, "/minKubeVersion"));
        field("Install modes", String.join(", ", JsonTrees.texts(report.path("installModes"))));
        report.path("deprecations").forEach(notice -> field("Deprecated", notice.asText()));
        section(
                "Channels",
                JsonTrees.array(
                        report.path("channels").valueStream().map(this::channel).toList()));
        section("APIs", report.path("apis"));
        section("Dependencies", report.path("dependencies"));
        section("Permissions", report.path("permissions"));
        section("Privileges of its pods", report.path("privileges"));
        section("Webhooks and APIServices", report.path("webhooks"));
        section("Images", report.path("images"));
    }

    private String channel(JsonNode channel) {
        List<String> versions = JsonTrees.texts(channel.path("versions"));
        int shown =
                invocation.format() == OutputFormat.WIDE ? versions.size() : Math.min(versions.size(), VERSIONS_SHOWN);
        return text(channel, "/name")
                + (channel.path("default").asBoolean() ? " (default): " : ": ")
                + String.join(", ", versions.subList(0, shown))
                + (shown < versions.size() ? " and " + (versions.size() - shown) + " more" : "");
    }

    private void field(String name, String value) {
        if (!value.isEmpty()) {
            invocation.terminal().line("%-17s%s".formatted(name + ":", value));
        }
    }

    private void section(String title, JsonNode lines) {
        invocation.terminal().line("");
        invocation
                .terminal()
                .heading(title + ":" + (lines.isMissingNode() ? " not known" : lines.isEmpty() ? " none" : ""));
        lines.forEach(line -> invocation.terminal().line("  " + line.asText()));
    }
}
