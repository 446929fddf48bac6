package io.olm4j.resolution;

import io.olm4j.catalog.CatalogKey;
import io.olm4j.testing.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A small catalog and namespace, described without the resolver's types.
 *
 * @param offered in dependency order: by package, newest first; version n replaces n - 1
 * @param subscribed packages, oldest Subscription first
 */
record RandomWorld(List<Item> offered, List<Item> installed, List<String> subscribed) {

    private static final List<String> PACKAGES = List.of("a", "b", "c", "d");
    private static final List<String> KINDS = List.of("X", "Y", "Z");

    /** Either an API's kind, or a package in a span of versions. */
    record Need(String name, int lowest, int highest) {
        boolean metBy(Item item) {
            return item.kinds().contains(name)
                    || (item.packageName().equals(name) && item.version() >= lowest && item.version() <= highest);
        }
    }

    record Item(
            String packageName,
            int version,
            List<String> kinds,
            List<Need> needs,
            boolean withdrawn,
            boolean installed) {

        String name() {
            return packageName + ".v" + version + ".0.0";
        }

        Entry entry() {
            Entry entry = Entry.entry(packageName, version + ".0.0").replaces((version - 1) + ".0.0");
            kinds.forEach(entry::provides);
            for (Need need : needs) {
                if (KINDS.contains(need.name())) {
                    entry.needsApi(need.name());
                } else {
                    entry.needs(need.name(), ">=%d.0.0 <=%d.0.0".formatted(need.lowest(), need.highest()));
                }
            }
            return withdrawn ? entry.with(BundleProperties.DEPRECATED, "{}") : entry;
        }
    }

    static RandomWorld of(long seed) {
        Random random = new Random(seed);
        RandomWorld world = new RandomWorld(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (String name : PACKAGES) {
            for (int version = 1 + random.nextInt(3); version > 0; version--) {
                world.offered.add(item(random, name, version, false));
            }
            if (random.nextInt(4) == 0) {
                world.installed.add(item(random, name, 1 + random.nextInt(2), true));
            }
            if (random.nextBoolean()) {
                world.subscribed.add(name);
            }
        }
        Collections.shuffle(world.subscribed, random);
        // The order in which the scenario will list them.
        world.installed.sort((one, other) -> world.rank(one) - world.rank(other));
        return world;
    }

    private int rank(Item item) {
        return subscribed.contains(item.packageName()) ? subscribed.indexOf(item.packageName()) : PACKAGES.size();
    }

    private static Item item(Random random, String packageName, int version, boolean installed) {
        List<Need> needs = new ArrayList<>();
        for (int count = random.nextInt(installed ? 2 : 3); count > 0; count--) {
            List<String> names = random.nextBoolean() ? KINDS : PACKAGES;
            int lowest = 1 + random.nextInt(2);
            needs.add(new Need(names.get(random.nextInt(names.size())), lowest, lowest + random.nextInt(3)));
        }
        List<String> kinds = KINDS.stream().filter(_ -> random.nextInt(5) == 0).toList();
        return new Item(packageName, version, kinds, needs, !installed && random.nextInt(12) == 0, installed);
    }

    Scenario scenario() {
        Scenario scenario = Scenario.offering(offered.stream().map(Item::entry).toArray(Entry[]::new))
                .catalog(new CatalogKey("olm", "empty"), 1);
        for (String name : subscribed) {
            scenario.subscribe(
                    name,
                    wish -> installed.stream()
                            .filter(item -> item.packageName().equals(name))
                            .forEach(item -> wish.installed = item.entry()));
        }
        installed.stream()
                .filter(item -> !subscribed.contains(item.packageName()))
                .forEach(item -> scenario.unsubscribed(item.entry()));
        return scenario;
    }
}
