package io.olm4j.catalogoperator.preview;

import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.catalogformat.CatalogFolder;
import io.olm4j.resolution.CatalogIndex;
import io.olm4j.resolution.CatalogView;
import io.olm4j.resolution.ResolutionProblem;
import io.olm4j.resolution.Resolver;
import io.olm4j.resolution.SubscriptionRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Prints how long each package of a catalog takes to resolve, as it is and in a catalog of ten times the size. Every
 * resolution starts from an empty index, as the first after a catalog's update does. Exits with 1 if a target is missed.
 */
public final class ResolverBenchmark {

    private static final CatalogKey CATALOG = new CatalogKey("olm", "catalog");
    private static final int WARM_UPS = 2;
    private static final int RUNS = 5;

    private ResolverBenchmark() {}

    /** The one argument is the folder of a file-based catalog. */
    public static void main(String... arguments) throws IOException {
        CatalogContent content = CatalogFolder.read(Path.of(arguments[0]));
        System.out.println("| Packages in the catalog | Median, ms | Slowest, ms | Which | Target for the slowest |");
        System.out.println("|--:|--:|--:|---|---|");
        boolean met = report(content, content.packages().keySet(), 50);
        met &= report(multiplied(content, 10), content.packages().keySet(), 200);
        System.exit(met ? 0 : 1);
    }

    private static boolean report(CatalogContent content, Set<String> packages, int targetMillis) {
        for (int i = 0; i < WARM_UPS; i++) {
            packages.forEach(name -> millis(content, name));
        }
        List<Map.Entry<String, Double>> times = packages.stream()
                .map(name -> Map.entry(
                        name,
                        IntStream.range(0, RUNS)
                                .mapToDouble(_ -> millis(content, name))
                                .sorted()
                                .toArray()[RUNS / 2]))
                .sorted(Map.Entry.comparingByValue())
                .toList();
        boolean met = times.getLast().getValue() < targetMillis;
        System.out.printf(
                Locale.ROOT,
                "| %d | %.2f | %.2f | %s | %d%s |%n",
                content.packages().size(),
                times.get(times.size() / 2).getValue(),
                times.getLast().getValue(),
                times.getLast().getKey(),
                targetMillis,
                met ? "" : ", MISSED");
        return met;
    }

    private static double millis(CatalogContent content, String name) {
        long start = System.nanoTime();
        CatalogView view = new CatalogView(CATALOG, 0, new CatalogIndex(CATALOG, content), "");
        Resolver.resolve(new ResolutionProblem(
                "operators", List.of(SubscriptionRequest.of(name, CATALOG, name, "")), List.of(), List.of(view)));
        return (System.nanoTime() - start) / 1e6;
    }

    /** The copies provide the same APIs as their originals, so they multiply the choices as well as the size. */
    private static CatalogContent multiplied(CatalogContent content, int factor) {
        SortedMap<String, CatalogPackage> packages = new TreeMap<>(content.packages());
        for (int copy = 1; copy < factor; copy++) {
            for (CatalogPackage original : content.packages().values()) {
                String name = original.name() + "-copy" + copy;
                SortedMap<String, CatalogChannel> channels = new TreeMap<>();
                original.channels()
                        .forEach((channel, its) -> channels.put(
                                channel,
                                new CatalogChannel(
                                        channel,
                                        null,
                                        its.entries().stream()
                                                .map(one -> renamed(one, name))
                                                .toList())));
                packages.put(name, new CatalogPackage(name, original.defaultChannel(), null, channels));
            }
        }
        return new CatalogContent(packages);
    }

    private static CatalogEntry renamed(CatalogEntry old, String packageName) {
        return new CatalogEntry(
                packageName,
                old.channel(),
                old.name(),
                old.version(),
                old.replaces(),
                old.skips(),
                old.skipRange(),
                old.bundlePath(),
                old.properties(),
                null);
    }
}
