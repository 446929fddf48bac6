package io.olm4j.resolution;

import io.olm4j.resolution.RandomWorld.Item;
import io.olm4j.resolution.RandomWorld.Need;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Resolves by listing every possible outcome, striking out the illegal ones, and then applying each preference. */
final class BruteForce {

    final Set<String> failed = new TreeSet<>();
    final List<Item> chosen = new ArrayList<>();

    private final RandomWorld world;
    private final List<Item> all;
    private final List<Item> excused = new ArrayList<>();
    private List<List<Item>> outcomes = List.of(List.of());

    BruteForce(RandomWorld world) {
        this.world = world;
        this.all = Stream.concat(world.installed().stream(), world.offered().stream())
                .toList();
        all.stream().map(Item::packageName).distinct().forEach(this::multiplyByChoicesOf);
        outcomes = outcomes.stream().filter(this::isLegal).toList();
        admit();
        choose();
    }

    private void multiplyByChoicesOf(String name) {
        List<List<Item>> grown = new ArrayList<>();
        if (world.installed().stream().noneMatch(item -> item.packageName().equals(name))) {
            grown.addAll(outcomes);
        }
        for (Item item : candidates(name)) {
            outcomes.forEach(outcome ->
                    grown.add(Stream.concat(outcome.stream(), Stream.of(item)).toList()));
        }
        outcomes = grown;
    }

    private List<Item> candidates(String name) {
        List<Item> versions =
                all.stream().filter(item -> item.packageName().equals(name)).toList();
        Item first = versions.getFirst();
        if (!first.installed()) {
            return versions;
        }
        Stream<Item> upgrade = versions.stream()
                .filter(item -> world.subscribed().contains(name) && item.version() == first.version() + 1);
        return Stream.concat(upgrade, Stream.of(first)).toList();
    }

    private boolean isLegal(List<Item> outcome) {
        for (Item item : outcome) {
            boolean clashes = outcome.stream()
                    .anyMatch(other -> other != item && !Collections.disjoint(item.kinds(), other.kinds()));
            if (!item.installed() && (item.withdrawn() || clashes)) {
                return false;
            }
            if (!item.needs().stream().allMatch(need -> lackedAlready(item, need) || met(need, outcome))) {
                return false;
            }
        }
        return true;
    }

    private boolean lackedAlready(Item item, Need need) {
        return item.installed() && !met(need, world.installed());
    }

    private static boolean met(Need need, List<Item> items) {
        return items.stream().anyMatch(need::metBy);
    }

    private static boolean content(Item item, List<Item> outcome) {
        return !outcome.contains(item) || item.needs().stream().allMatch(need -> met(need, outcome));
    }

    private void admit() {
        for (String name : world.subscribed()) {
            Item last = candidates(name).getLast();
            if (!narrow(outcome ->
                    outcome.stream().anyMatch(item -> item.packageName().equals(name)) && content(last, outcome))) {
                failed.add(name);
                excused.add(last);
            }
        }
        for (Item item : world.installed()) {
            if (!world.subscribed().contains(item.packageName()) && !narrow(outcome -> content(item, outcome))) {
                excused.add(item);
            }
        }
    }

    private void choose() {
        for (String name : world.subscribed()) {
            take(candidates(name));
        }
        world.installed().stream()
                .filter(item -> !world.subscribed().contains(item.packageName()))
                .forEach(chosen::add);
        for (int i = 0; i < chosen.size(); i++) {
            Item item = chosen.get(i);
            for (Need need : item.needs()) {
                if (!met(need, chosen) && !(excused.contains(item) && lackedAlready(item, need))) {
                    take(all.stream().filter(need::metBy).toList());
                }
            }
        }
    }

    private void take(List<Item> options) {
        for (Item option : options) {
            if (narrow(outcome -> outcome.contains(option))) {
                chosen.add(option);
                return;
            }
        }
    }

    private boolean narrow(Predicate<List<Item>> wanted) {
        List<List<Item>> left = outcomes.stream().filter(wanted).toList();
        if (!left.isEmpty()) {
            outcomes = left;
        }
        return !left.isEmpty();
    }
}
