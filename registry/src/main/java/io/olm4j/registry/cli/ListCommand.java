package io.olm4j.registry.cli;

import static java.util.Objects.requireNonNull;

import io.olm4j.bundle.BundleKinds;
import io.olm4j.commandline.Columns;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.CatalogPackage;
import io.olm4j.registry.fbc.ChannelEntry;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.fbc.LoadedCatalog;
import io.olm4j.registry.fbc.StandardForm;
import io.olm4j.registry.render.BundleDocuments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code alpha list}. */
@Command(name = "list", description = "List the packages, channels or bundles of a catalog.")
final class ListCommand implements Callable<Integer> {
    enum Subject {
        PACKAGES,
        CHANNELS,
        BUNDLES
    }

    @Parameters(index = "0", paramLabel = "WHAT", description = "packages, channels or bundles.")
    Subject subject = Subject.PACKAGES;

    @Parameters(index = "1", paramLabel = "REF", description = "The folder or image of a catalog.")
    String reference = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "PACKAGE", description = "Default: all.")
    String packageName = "";

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        try (CatalogReferences sources = new CatalogReferences(registries)) {
            CatalogFiles files = sources.openCatalog(reference);
            LoadedCatalog catalog = CatalogLoader.load(files);
            if (!catalog.faults().isEmpty()) {
                throw new IOException(catalog.faults().getFirst().toString());
            }
            List<CatalogPackage> packages = catalog.packages().values().stream()
                    .filter(each -> packageName.isEmpty() || each.name().equals(packageName))
                    .toList();
            if (packages.isEmpty() && !packageName.isEmpty()) {
                throw new IOException(reference + ": no package " + Printable.quote(packageName));
            }
            switch (subject) {
                case PACKAGES -> addPackages(packages, files, rows);
                case CHANNELS -> {
                    rows.add(List.of("PACKAGE", "CHANNEL", "HEAD"));
                    packages.forEach(each -> each.channels()
                            .values()
                            .forEach(channel -> rows.add(List.of(each.name(), channel.name(), channel.head()))));
                }
                case BUNDLES -> addBundles(packages, rows);
            }
        }
        StandardOutput.print(
                Columns.align(rows, 2).stream().map(line -> line + "\n").collect(Collectors.joining()));
        return 0;
    }

    private static void addPackages(List<CatalogPackage> packages, CatalogFiles files, List<List<String>> rows)
            throws IOException {
        Map<String, String> heads = packages.stream()
                .collect(Collectors.toMap(
                        CatalogPackage::name,
                        each -> requireNonNull(each.channels().get(each.defaultChannel()))
                                .head()));
        Map<String, String> names = new HashMap<>();
        files.forEachDocument(document -> {
            DocumentFields bundle = DocumentFields.of(document.content());
            if (bundle.text("schema").equals("olm.bundle")
                    && bundle.text("name").equals(heads.get(bundle.text("package")))) {
                BundleDocuments.manifestsOf(StandardForm.of(document))
                        .filter(manifest -> JsonTrees.kind(manifest).equals(BundleKinds.CSV))
                        .forEach(csv ->
                                names.putIfAbsent(bundle.text("package"), JsonTrees.text(csv, "/spec/displayName")));
            }
        });
        rows.add(List.of("NAME", "DISPLAY NAME", "DEFAULT CHANNEL"));
        packages.forEach(
                each -> rows.add(List.of(each.name(), names.getOrDefault(each.name(), ""), each.defaultChannel())));
    }

    private static void addBundles(List<CatalogPackage> packages, List<List<String>> rows) {
        rows.add(List.of("PACKAGE", "CHANNEL", "BUNDLE", "REPLACES", "SKIPS", "SKIP RANGE", "IMAGE"));
        packages.forEach(each -> each.channels()
                .values()
                .forEach(channel -> channel.entries().stream()
                        .sorted(Comparator.comparing(ChannelEntry::name))
                        .forEach(entry -> rows.add(List.of(
                                each.name(),
                                channel.name(),
                                entry.name(),
                                entry.replaces(),
                                String.join(",", entry.skips()),
                                entry.skipRange(),
                                requireNonNull(each.bundles().get(entry.name())).image())))));
    }
}
