package io.olm4j.registry.lint;

import static io.olm4j.json.JsonTrees.text;
import static java.util.Objects.requireNonNull;

import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.document.Document;
import io.olm4j.document.Printable;
import io.olm4j.registry.edit.CatalogText;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.fbc.DocumentLocation;
import io.olm4j.registry.fbc.LoadedCatalog;
import io.olm4j.registry.outline.CatalogOutline;
import io.olm4j.resolution.CatalogIndex;
import io.olm4j.resolution.ChannelReach;
import io.olm4j.resolution.Dependencies;
import io.olm4j.resolution.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a valid catalog may still get wrong: for opm, for its author, or on a cluster. */
public final class CatalogWarnings {
    private final Set<LintMessage> found = new LinkedHashSet<>();
    private final CatalogOutline outline = new CatalogOutline();
    private final CrdHistory crds = new CrdHistory();

    private CatalogWarnings() {}

    /** A file that cannot be parsed has its error, and no warnings. Only valid packages are held against a cluster's rules. */
    public static List<LintMessage> of(CatalogFiles files, LoadedCatalog catalog) throws IOException {
        CatalogWarnings warnings = new CatalogWarnings();
        Set<String> malformed = catalog.faults().stream()
                .filter(CatalogFault::malformed)
                .map(fault -> fault.location().file())
                .collect(Collectors.toSet());
        for (Path path : files.paths()) {
            if (!malformed.contains(path.toString())) {
                warnings.read(
                        new CatalogText(path, Files.readAllBytes(path)),
                        catalog.packages().keySet());
            }
        }
        CatalogContent content = warnings.outline.content();
        warnings.checkChannels(content);
        warnings.checkDependencies(content);
        return warnings.found.stream()
                .sorted(Comparator.comparing(
                                (LintMessage remark) -> remark.location().file())
                        .thenComparingInt(remark -> remark.location().line()))
                .toList();
    }

    private void read(CatalogText file, Set<String> validPackages) {
        String name = file.path().toString();
        found.addAll(OpmRefusals.in(file));
        for (CatalogText.Part part : file.parts()) {
            for (Document document : part.documents()) {
                int offset = part.line() - 1;
                document.repeatedKeys()
                        .forEach(key -> found.add(new LintMessage(
                                name,
                                offset + key.line(),
                                "the key " + Printable.quote(key.key())
                                        + " is repeated, and only its last value counts")));
                DocumentSlips.find(
                        document.content(), (path, slip) -> found.add(new LintMessage(name, part.lineOf(path), slip)));
                DocumentFields header = DocumentFields.of(document.content());
                if (validPackages.contains(
                        header.text(header.text("schema").equals("olm.package") ? "name" : "package"))) {
                    outline.add(new Document(document.content(), name, offset + document.line()));
                    crds.add(document.content());
                }
            }
        }
    }

    private void checkChannels(CatalogContent content) {
        Set<List<String>> edges = new HashSet<>();
        for (Document document : outline.documents("olm.channel")) {
            String packageName = text(document.content(), "/package");
            CatalogChannel channel =
                    requireNonNull(requireNonNull(content.packages().get(packageName))
                            .channels()
                            .get(text(document.content(), "/name")));
            ChannelReach reach = new ChannelReach(channel);
            List<String> stranded = channel.entries().stream()
                    .filter(entry -> !reach.reachesHead(entry))
                    .map(CatalogEntry::name)
                    .toList();
            if (!stranded.isEmpty()) {
                warn(
                        document,
                        "no upgrade that OLM takes leads from " + Wording.list(stranded, "or")
                                + " to the head of channel " + channel.name());
            }
            for (CatalogEntry entry : channel.entries()) {
                Stream.concat(Stream.of(entry.replaces()), entry.skips().stream())
                        .filter(older -> edges.add(List.of(packageName, older, entry.name())))
                        .forEach(older -> crds.losses(packageName, older, entry.name())
                                .forEach(loss -> warn(
                                        document, "the upgrade from " + older + " to " + entry.name() + " " + loss)));
            }
        }
    }

    /** Each once for a package, since its releases mostly repeat each other. */
    private void checkDependencies(CatalogContent content) {
        CatalogIndex index = new CatalogIndex(new CatalogKey("", ""), content);
        Map<List<String>, CatalogEntry> entries = new HashMap<>();
        content.packages()
                .values()
                .forEach(offered -> offered.channels()
                        .values()
                        .forEach(channel -> channel.entries()
                                .forEach(entry -> entries.put(List.of(entry.packageName(), entry.name()), entry))));
        Map<List<String>, List<Document>> faults = new LinkedHashMap<>();
        for (Document bundle : outline.documents("olm.bundle")) {
            CatalogEntry entry = requireNonNull(
                    entries.get(List.of(text(bundle.content(), "/package"), text(bundle.content(), "/name"))));
            Dependencies.faults(index, entry)
                    .forEach(
                            fault -> faults.computeIfAbsent(List.of(entry.packageName(), fault), _ -> new ArrayList<>())
                                    .add(bundle));
        }
        faults.forEach((fault, bundles) -> warn(
                bundles.getFirst(),
                text(bundles.getFirst().content(), "/name") + " " + fault.getLast()
                        + (bundles.size() > 1
                                ? "; the same holds for " + (bundles.size() - 1) + " more of its package"
                                : "")));
    }

    private void warn(Document document, String message) {
        found.add(new LintMessage(DocumentLocation.of(document), message));
    }
}
