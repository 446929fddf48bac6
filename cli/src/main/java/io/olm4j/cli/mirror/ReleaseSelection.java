package io.olm4j.cli.mirror;

import static java.util.Objects.requireNonNull;

import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.cli.catalog.PackageSpec;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Suggestions;
import io.olm4j.resolution.CatalogIndex;
import io.olm4j.resolution.CatalogView;
import io.olm4j.resolution.Dependencies;
import io.olm4j.resolution.Resolution;
import io.olm4j.resolution.ResolutionProblem;
import io.olm4j.resolution.Resolver;
import io.olm4j.resolution.RollbackTargets;
import io.olm4j.resolution.SubscriptionRequest;
import io.olm4j.resolution.Wording;
import io.olm4j.version.Version;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The releases to mirror: those that are asked for, and what the resolver would install with each of them. */
final class ReleaseSelection {
    private static final CatalogKey CATALOG = new CatalogKey("mirror", "catalog");

    private final CatalogContent content;
    private final List<PackageSpec> wanted;
    private final Consumer<String> warnings;
    private final List<CatalogView> catalogs;
    private final SortedMap<String, Set<String>> chosen = new TreeMap<>();
    private final Deque<CatalogEntry> unresolved = new ArrayDeque<>();
    private final Map<String, String> failures = new HashMap<>();

    /** With no package named, all are meant. */
    ReleaseSelection(CatalogContent content, List<PackageSpec> named, Consumer<String> warnings) {
        this.content = content;
        this.wanted = named.isEmpty()
                ? content.packages().keySet().stream()
                        .map(name -> new PackageSpec(name, "", _ -> true))
                        .toList()
                : named;
        this.warnings = warnings;
        this.catalogs = List.of(new CatalogView(CATALOG, 0, new CatalogIndex(CATALOG, content), ""));
        wanted.forEach(this::addAsked);
        while (!unresolved.isEmpty()) {
            addDependenciesOf(unresolved.remove());
        }
        for (PackageSpec spec : named) {
            if (failures.keySet().containsAll(releasesOf(spec.name()))) {
                throw CommandException.blocked("no release of " + spec.name()
                        + " could be installed from this catalog: "
                        + failures.get(releasesOf(spec.name()).iterator().next()));
            }
        }
    }

    Set<String> packages() {
        return chosen.keySet();
    }

    Set<String> releasesOf(String packageName) {
        return chosen.getOrDefault(packageName, Set.of());
    }

    /** Orders the names of a package's releases. */
    Comparator<String> byVersion(String packageName) {
        Map<String, Version> versions = new HashMap<>();
        entriesOf(packageName).forEach(entry -> versions.put(entry.name(), versionOf(entry)));
        return Comparator.comparing(name -> versions.getOrDefault(name, Version.of(0, 0, 0)));
    }

    /** The catalog's own if that keeps a release, and else the one with the highest. */
    String defaultChannel(String packageName) {
        String usual = requireNonNull(content.packages().get(packageName)).defaultChannel();
        return entriesOf(packageName)
                .filter(entry -> releasesOf(packageName).contains(entry.name()))
                .max(Comparator.comparing(
                                (CatalogEntry entry) -> entry.channel().equals(usual))
                        .thenComparing(ReleaseSelection::versionOf))
                .map(CatalogEntry::channel)
                .orElse(usual);
    }

    private void addAsked(PackageSpec spec) {
        if (!content.packages().containsKey(spec.name())) {
            throw CommandException.failed("the catalog has no package " + spec.name()
                    + Suggestions.of(spec.name(), content.packages().keySet()));
        }
        List<CatalogEntry> within = entriesOf(spec.name())
                .filter(entry -> spec.allows(entry.version()))
                .toList();
        if (within.isEmpty()) {
            throw CommandException.failed("%s has no version %s; it has %s"
                    .formatted(
                            spec.name(),
                            spec.version(),
                            Wording.list(
                                    entriesOf(spec.name())
                                            .map(ReleaseSelection::versionOf)
                                            .distinct()
                                            .sorted(Comparator.reverseOrder())
                                            .map(Version::toString)
                                            .toList(),
                                    "and")));
        }
        within.forEach(this::add);
    }

    private void add(CatalogEntry entry) {
        if (chosen.computeIfAbsent(entry.packageName(), _ -> new TreeSet<>()).add(entry.name())
                && !Dependencies.describe(entry.properties()).isEmpty()) {
            unresolved.add(entry);
        }
    }

    /** A dependency keeps to the range that was given for it, if it can. */
    private void addDependenciesOf(CatalogEntry entry) {
        SubscriptionRequest request = new SubscriptionRequest(
                entry.packageName(),
                CATALOG,
                entry.packageName(),
                entry.channel(),
                entry.name(),
                null,
                null,
                null,
                "",
                false,
                "",
                RollbackTargets.NONE);
        ResolutionProblem problem = new ResolutionProblem(CATALOG.namespace(), List.of(request), List.of(), catalogs);
        Resolution resolution = Resolver.resolve(
                problem, Map.of(), (bundle, _) -> Optional.of("").filter(_ -> isOutOfRange(bundle.entry())));
        if (!resolution.failures().isEmpty()) {
            resolution = Resolver.resolve(problem);
        }
        resolution.failures().values().forEach(failure -> {
            failures.put(entry.name(), failure.message());
            warnings.accept(entry.name() + " cannot be installed from this catalog alone: " + failure.message());
        });
        resolution.groups().stream()
                .flatMap(group -> group.changes().stream())
                .map(change -> change.bundle().entry())
                .forEach(this::addDependency);
    }

    /** With the releases between it and the others of its channel, so that no upgrade has to be made up. */
    private void addDependency(CatalogEntry dependency) {
        if (releasesOf(dependency.packageName()).contains(dependency.name())) {
            return;
        }
        if (isOutOfRange(dependency)) {
            warnings.accept(dependency.name() + " is outside the range that was given, but another release needs it");
        }
        add(dependency);
        List<CatalogEntry> channel = entriesOf(dependency.packageName())
                .filter(entry -> entry.channel().equals(dependency.channel()))
                .toList();
        List<Version> needed = channel.stream()
                .filter(entry -> releasesOf(entry.packageName()).contains(entry.name()))
                .map(ReleaseSelection::versionOf)
                .sorted()
                .toList();
        channel.stream()
                .filter(entry -> versionOf(entry).compareTo(needed.getFirst()) > 0
                        && versionOf(entry).compareTo(needed.getLast()) < 0)
                .forEach(this::add);
    }

    private boolean isOutOfRange(CatalogEntry entry) {
        List<PackageSpec> ranges = wanted.stream()
                .filter(spec -> spec.name().equals(entry.packageName()))
                .toList();
        return !ranges.isEmpty() && ranges.stream().noneMatch(spec -> spec.allows(entry.version()));
    }

    private Stream<CatalogEntry> entriesOf(String packageName) {
        return Stream.ofNullable(content.packages().get(packageName))
                .flatMap(offered -> offered.channels().values().stream())
                .flatMap(channel -> channel.entries().stream());
    }

    private static Version versionOf(CatalogEntry entry) {
        return Version.parseLenient(entry.version()).orElse(Version.of(0, 0, 0));
    }
}
