package io.olm4j.packageserver.listing;

import io.olm4j.packageserver.manifest.EncodedManifest;
import io.olm4j.packageserver.manifest.Fingerprint;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Every PackageManifest at one moment. */
public final class ManifestSnapshot {
    public static final ManifestSnapshot EMPTY = new ManifestSnapshot(List.of(), "", Set.of());

    private final NavigableMap<String, Shelf> shelves = new TreeMap<>();
    private final String globalNamespace;
    private final Set<String> withoutGlobalCatalogs;

    /** The manifests of one namespace's own catalogs, in order. */
    private record Shelf(List<EncodedManifest> manifests, String version) {
        static Shelf of(List<EncodedManifest> unordered) {
            List<EncodedManifest> manifests = unordered.stream()
                    .sorted(Comparator.comparing(EncodedManifest::name)
                            .thenComparing(manifest -> manifest.origin().priority(), Comparator.reverseOrder())
                            .thenComparing(manifest -> manifest.origin().name()))
                    .toList();
            Fingerprint version = new Fingerprint();
            manifests.forEach(manifest -> version.add(manifest.version()));
            return new Shelf(manifests, version.finish());
        }
    }

    public ManifestSnapshot(
            Collection<EncodedManifest> manifests, String globalNamespace, Set<String> withoutGlobalCatalogs) {
        manifests.stream()
                .collect(Collectors.groupingBy(manifest -> manifest.origin().namespace()))
                .forEach((namespace, own) -> shelves.put(namespace, Shelf.of(own)));
        this.globalNamespace = globalNamespace;
        this.withoutGlobalCatalogs = Set.copyOf(withoutGlobalCatalogs);
    }

    /** What one namespace sees or, given the empty name, what all of them hold. */
    public NamespaceView view(String namespace) {
        Collection<Shelf> visible = namespace.isEmpty() ? shelves.values() : visibleFrom(namespace);
        Fingerprint version = new Fingerprint();
        visible.forEach(shelf -> version.add(shelf.version()));
        return new NamespaceView(
                namespace, visible.stream().map(Shelf::manifests).toList(), version.finish());
    }

    /** Whether no request could tell the two apart. */
    boolean showsTheSameAs(ManifestSnapshot other) {
        return withoutGlobalCatalogs.equals(other.withoutGlobalCatalogs)
                && view("").version().equals(other.view("").version());
    }

    private List<Shelf> visibleFrom(String namespace) {
        boolean ownOnly = namespace.equals(globalNamespace) || withoutGlobalCatalogs.contains(namespace);
        return (ownOnly ? List.of(namespace) : List.of(namespace, globalNamespace))
                .stream().filter(shelves::containsKey).map(shelves::get).toList();
    }
}
