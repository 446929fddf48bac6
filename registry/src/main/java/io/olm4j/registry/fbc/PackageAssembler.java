package io.olm4j.registry.fbc;

import static io.olm4j.document.Printable.quote;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins the documents of one package, and checks the rules that hold between them. */
final class PackageAssembler {

    private record Reference(String schema, String name) {}

    private final String name;
    private final Consumer<CatalogFault> faults;
    private final SortedMap<String, Declaration.OfChannel> channels = new TreeMap<>();
    private final SortedMap<String, Declaration.OfBundle> bundles = new TreeMap<>();
    private final Map<Reference, String> deprecated = new HashMap<>();
    private Declaration.@Nullable OfPackage header;
    private Declaration.@Nullable OfDeprecations deprecations;

    private PackageAssembler(String name, Consumer<CatalogFault> faults) {
        this.name = name;
        this.faults = faults;
    }

    /** The result is sound only if no fault was reported. */
    static Optional<CatalogPackage> assemble(
            String name, List<Declaration> declarations, Consumer<CatalogFault> faults) {
        PackageAssembler assembler = new PackageAssembler(name, faults);
        declarations.forEach(assembler::add);
        if (assembler.header == null) {
            assembler.report(declarations.getFirst(), "no olm.package document declares this package");
            return Optional.empty();
        }
        return Optional.of(assembler.assemble(assembler.header));
    }

    private void add(Declaration declaration) {
        switch (declaration) {
            case Declaration.OfPackage pkg -> {
                refuseDuplicate(header, pkg, "olm.package document");
                header = header == null ? pkg : header;
            }
            case Declaration.OfDeprecations list -> {
                refuseDuplicate(deprecations, list, "olm.deprecations document");
                deprecations = deprecations == null ? list : deprecations;
            }
            case Declaration.OfChannel channel ->
                refuseDuplicate(
                        channels.putIfAbsent(channel.name(), channel), channel, "channel " + quote(channel.name()));
            case Declaration.OfBundle bundle ->
                refuseDuplicate(bundles.putIfAbsent(bundle.name(), bundle), bundle, "bundle " + quote(bundle.name()));
            case Declaration.OfCustom _ -> {}
        }
    }

    private void refuseDuplicate(@Nullable Declaration first, Declaration second, String what) {
        if (first != null) {
            report(second, "duplicate " + what + "; the first is at " + first.location());
        }
    }

    private CatalogPackage assemble(Declaration.OfPackage pkg) {
        if (channels.isEmpty()) {
            report(pkg, "must have at least one channel");
        } else if (!pkg.defaultChannel().isEmpty() && !channels.containsKey(pkg.defaultChannel())) {
            report(
                    pkg,
                    "the default channel " + quote(pkg.defaultChannel()) + " does not exist; the channels are "
                            + UpgradeGraph.names(channels.keySet()));
        }
        if (deprecations != null) {
            addDeprecations(deprecations);
        }
        SortedMap<String, CatalogChannel> assembled = new TreeMap<>();
        channels.forEach((channelName, channel) -> assembled.put(channelName, assembleChannel(channel)));
        return new CatalogPackage(
                name, pkg.defaultChannel(), assembled, assembleBundles(pkg), deprecation("olm.package", ""));
    }

    private CatalogChannel assembleChannel(Declaration.OfChannel channel) {
        Consumer<String> problems = rule -> report(channel, "channel " + quote(channel.name()) + ": " + rule);
        List<String> absent = channel.entries().stream()
                .map(ChannelEntry::name)
                .filter(entry -> !bundles.containsKey(entry))
                .toList();
        if (!absent.isEmpty()) {
            problems.accept("has entries with no olm.bundle document: " + UpgradeGraph.names(absent));
        }
        String head = UpgradeGraph.head(channel.entries(), problems);
        return new CatalogChannel(channel.name(), head, channel.entries(), deprecation("olm.channel", channel.name()));
    }

    private SortedMap<String, CatalogBundle> assembleBundles(Declaration.OfPackage pkg) {
        Set<String> listed = new HashSet<>();
        channels.values().forEach(channel -> channel.entries().forEach(entry -> listed.add(entry.name())));
        Map<String, String> namesByVersion = new HashMap<>();
        SortedMap<String, CatalogBundle> assembled = new TreeMap<>();
        for (Declaration.OfBundle bundle : bundles.values()) {
            if (!listed.contains(bundle.name())) {
                report(bundle, "bundle " + quote(bundle.name()) + ": is not an entry of any channel");
            }
            CatalogBundle content = bundle.content();
            if (content == null) {
                continue;
            }
            String version = content.version() + (content.release().isEmpty() ? "" : "-" + content.release());
            String twin = namesByVersion.putIfAbsent(version, bundle.name());
            if (twin != null) {
                report(
                        bundle,
                        "bundle " + quote(bundle.name()) + ": duplicate version " + version + ", which " + quote(twin)
                                + " also has");
            }
            StoredManifests manifests = withDisplayCsv(content.manifests(), bundle.displayCsv(), pkg);
            assembled.put(bundle.name(), content.completed(manifests, deprecation("olm.bundle", bundle.name())));
        }
        return assembled;
    }

    private static StoredManifests withDisplayCsv(
            StoredManifests own, @Nullable DisplayCsv display, Declaration.OfPackage pkg) {
        if (display == null || !own.csv().isEmpty()) {
            return own;
        }
        List<StoredBytes> csv = display.closedBy(pkg.csvEnding());
        return new StoredManifests(csv, own.objects().isEmpty() ? List.of(csv) : own.objects());
    }

    private void addDeprecations(Declaration.OfDeprecations list) {
        for (Declaration.Deprecation entry : list.entries()) {
            String problem = switch (entry.schema()) {
                case "olm.package" -> entry.name().isEmpty() ? "" : "must have no name";
                case "olm.channel" -> channels.containsKey(entry.name()) ? "" : "names no existing channel";
                case "olm.bundle" -> bundles.containsKey(entry.name()) ? "" : "names no existing bundle";
                default -> "must have the schema olm.package, olm.channel or olm.bundle";
            };
            boolean repeated = deprecated.put(new Reference(entry.schema(), entry.name()), entry.message()) != null;
            if (repeated || !problem.isEmpty()) {
                report(
                        list,
                        "deprecations: the reference to " + quote(entry.schema()) + " " + quote(entry.name()) + " "
                                + (repeated ? "is a duplicate" : problem));
            }
        }
    }

    private String deprecation(String schema, String subject) {
        return deprecated.getOrDefault(new Reference(schema, subject), "");
    }

    private void report(Declaration where, String rule) {
        faults.accept(new CatalogFault(where.location(), name, rule));
    }
}
