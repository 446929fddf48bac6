package io.olm4j.resolution;

import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.testing.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Builds a problem in the namespace "ns". Subscriptions are named after their package and use the catalog "main". */
final class Scenario {

    static final CatalogKey MAIN = new CatalogKey("olm", "main");

    private final List<CatalogView> catalogs = new ArrayList<>();
    private final List<SubscriptionRequest> requests = new ArrayList<>();
    private final List<Bundle.Installed> installed = new ArrayList<>();

    private final List<Bundle.Installed> serving = new ArrayList<>();

    /** The parts of a Subscription that a test may set. */
    static final class Wish {
        CatalogKey catalog = MAIN;
        String channel = "stable";
        String startingCsv = "";
        String pin = "";
        boolean paused;
        Entry installed;
        Entry lastWorking;
        LostCsv lost;
        RollbackTargets retreats = RollbackTargets.NONE;
    }

    static Scenario offering(Entry... entries) {
        return new Scenario().catalog(MAIN, 0, entries);
    }

    Scenario catalog(CatalogKey key, int priority, Entry... entries) {
        catalogs.add(new CatalogView(key, priority, new CatalogIndex(key, Entry.content(entries)), ""));
        return this;
    }

    Scenario leavingOut(CatalogKey key, int priority, String packageName) {
        CatalogContent content = new CatalogContent(new TreeMap<>(), new TreeMap<>(Map.of(packageName, "a typo")));
        catalogs.add(new CatalogView(key, priority, new CatalogIndex(key, content), ""));
        return this;
    }

    Scenario unreadCatalog(CatalogKey key, int priority) {
        catalogs.add(new CatalogView(key, priority, null, "connection refused"));
        return this;
    }

    Scenario unsubscribed(Entry entry) {
        installed.add(entry.installed());
        return this;
    }

    Scenario servedFromElsewhere(Entry entry) {
        CatalogEntry built = entry.build();
        serving.add(Bundle.Installed.elsewhere("operators", built.name(), built.version(), built.properties()));
        return this;
    }

    Scenario subscribe(String packageName) {
        return subscribe(packageName, _ -> {});
    }

    Scenario having(Entry entry) {
        return subscribe(entry.build().packageName(), wish -> wish.installed = entry);
    }

    Scenario subscribe(String packageName, Consumer<Wish> details) {
        Wish wish = new Wish();
        details.accept(wish);
        Bundle.Installed current = wish.installed == null ? null : wish.installed.installed();
        if (current != null) {
            installed.add(current);
        }
        requests.add(new SubscriptionRequest(
                packageName,
                wish.catalog,
                packageName,
                wish.channel,
                wish.startingCsv,
                current,
                wish.lastWorking == null ? null : wish.lastWorking.installed(),
                wish.lost,
                wish.pin,
                wish.paused,
                "",
                wish.retreats));
        return this;
    }

    ResolutionProblem problem() {
        return new ResolutionProblem("ns", requests, installed, serving, catalogs);
    }

    Resolution resolve() {
        return Resolver.resolve(problem());
    }

    /** The names of the bundles to install. */
    List<String> installs() {
        return changes().stream().map(change -> change.bundle().name()).toList();
    }

    List<Resolution.Change> changes() {
        return resolve().groups().stream()
                .flatMap(group -> group.changes().stream())
                .toList();
    }

    String failureOf(String subscription) {
        return resolve().failures().get(subscription).message();
    }
}
