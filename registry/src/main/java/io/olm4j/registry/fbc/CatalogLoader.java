package io.olm4j.registry.fbc;

import io.olm4j.document.AliasBudget;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Loads and validates a file-based catalog. What is wrong with its content is returned as faults, never thrown. */
public final class CatalogLoader {
    private static final Comparator<CatalogFault> BY_LOCATION = Comparator.comparing(
            CatalogFault::location,
            Comparator.comparing(DocumentLocation::file).thenComparingInt(DocumentLocation::line));

    private CatalogLoader() {}

    public static LoadedCatalog load(CatalogFiles files) throws IOException {
        return load(files, ManifestStore.NONE, LoadProgress.NONE);
    }

    public static LoadedCatalog load(CatalogFiles files, ManifestStore store, LoadProgress progress)
            throws IOException {
        AliasBudget aliases = new AliasBudget();
        CatalogFiles.Reading<DeclarationReader> reading = files.readAll(progress, (name, content) -> {
            DeclarationReader reader = new DeclarationReader(store);
            try {
                Documents.forEach(content, name, aliases, reader::read);
            } catch (DocumentException e) {
                reader.faults().add(CatalogFault.malformed(e));
            }
            return reader;
        });

        List<CatalogFault> faults = new ArrayList<>();
        List<CustomDocument> custom = new ArrayList<>();
        Map<String, List<Declaration>> byPackage = new TreeMap<>();
        Set<String> cutShort = new HashSet<>();
        for (DeclarationReader file : reading.results()) {
            faults.addAll(file.faults());
            if (file.faults().stream().anyMatch(CatalogFault::malformed)) {
                file.declarations().forEach(declaration -> cutShort.add(declaration.packageName()));
            }
            for (Declaration declaration : file.declarations()) {
                if (declaration instanceof Declaration.OfCustom other) {
                    custom.add(other.document());
                } else if (!declaration.packageName().isEmpty()) {
                    byPackage
                            .computeIfAbsent(declaration.packageName(), _ -> new ArrayList<>())
                            .add(declaration);
                }
            }
        }

        SortedMap<String, CatalogPackage> packages = new TreeMap<>();
        // What such a package seems to lack may well stand in the part that could not be read.
        byPackage.keySet().removeAll(cutShort);
        byPackage.forEach((name, declarations) ->
                PackageAssembler.assemble(name, declarations, faults::add).ifPresent(pkg -> packages.put(name, pkg)));
        Set<String> spoiled = faults.stream().map(CatalogFault::packageName).collect(Collectors.toSet());
        packages.keySet().removeAll(spoiled);
        custom.removeIf(document -> !document.packageName().isEmpty() && spoiled.contains(document.packageName()));
        faults.sort(BY_LOCATION);
        return new LoadedCatalog(packages, custom, faults, reading.digest());
    }
}
