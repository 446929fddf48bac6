package io.olm4j.registry.outline;

import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.resolution.ChannelReach;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a change to a catalog adds and removes, and whom it leaves without an upgrade. */
public record CatalogDiff(List<Change> changes) {
    /** What has happened to something, with the sign that begins its line. */
    public enum Action {
        STRANDED("!"),
        REMOVED("-"),
        CHANGED("~"),
        ADDED("+");

        private final String sign;

        Action(String sign) {
            this.sign = sign;
        }

        public String sign() {
            return sign;
        }
    }

    /** {@code kind} is {@code package}, {@code channel}, {@code release} or {@code edge}. */
    public record Change(Action action, String packageName, String kind, String description) {
        @Override
        public String toString() {
            return packageName + ": " + description;
        }
    }

    /** A fact whose subject both sides have, with different details, has changed. */
    private record Fact(String kind, String subject) {}

    public static CatalogDiff between(CatalogContent before, CatalogContent after) {
        List<Change> changes = new ArrayList<>();
        for (String name : Stream.of(before, after)
                .flatMap(side -> side.packages().keySet().stream())
                .collect(Collectors.toCollection(TreeSet::new))) {
            Map<Fact, String> old = factsOf(before.packages().get(name));
            Map<Fact, String> next = factsOf(after.packages().get(name));
            List<Change> ofPackage = new ArrayList<>(
                    stranded(before.packages().get(name), after.packages().get(name)));
            old.forEach((fact, detail) -> {
                if (!next.containsKey(fact)) {
                    ofPackage.add(new Change(Action.REMOVED, name, fact.kind(), fact.subject()));
                } else if (!detail.equals(next.get(fact))) {
                    ofPackage.add(new Change(
                            Action.CHANGED,
                            name,
                            fact.kind(),
                            fact.subject() + " had " + detail + ", and has " + next.get(fact)));
                }
            });
            next.keySet().stream()
                    .filter(fact -> !old.containsKey(fact))
                    .forEach(fact -> ofPackage.add(new Change(Action.ADDED, name, fact.kind(), fact.subject())));
            ofPackage.sort(Comparator.comparing(Change::action));
            changes.addAll(ofPackage);
        }
        return new CatalogDiff(changes);
    }

    public List<Change> stranded() {
        return changes.stream()
                .filter(change -> change.action() == Action.STRANDED)
                .toList();
    }

    private static Map<Fact, String> factsOf(@Nullable CatalogPackage offered) {
        Map<Fact, String> facts = new LinkedHashMap<>();
        if (offered == null) {
            return facts;
        }
        facts.put(new Fact("package", "the package"), "the default channel " + offered.defaultChannel());
        for (CatalogChannel channel : offered.channels().values()) {
            facts.put(new Fact("channel", "channel " + channel.name()), "");
            for (CatalogEntry entry : channel.entries()) {
                String where = " in channel " + channel.name();
                facts.put(
                        new Fact("release", "release " + entry.name() + where),
                        "version " + entry.version()
                                + (entry.bundlePath().isEmpty() ? "" : " and image " + entry.bundlePath()));
                Stream.of(
                                Stream.of(entry.replaces())
                                        .filter(name -> !name.isEmpty())
                                        .map(name -> " replaces " + name),
                                entry.skips().stream().map(name -> " skips " + name),
                                Stream.of(entry.skipRange())
                                        .filter(range -> !range.isEmpty())
                                        .map(range -> " skips the range " + range))
                        .flatMap(edges -> edges)
                        .forEach(edge -> facts.put(new Fact("edge", entry.name() + edge + where), ""));
            }
        }
        return facts;
    }

    /** Whoever could have installed a release from a channel, and had a way to its head. */
    private static List<Change> stranded(@Nullable CatalogPackage before, @Nullable CatalogPackage after) {
        List<Change> changes = new ArrayList<>();
        for (CatalogChannel channel :
                before == null ? List.<CatalogChannel>of() : before.channels().values()) {
            CatalogChannel next = after == null ? null : after.channels().get(channel.name());
            ChannelReach old = new ChannelReach(channel);
            ChannelReach reach =
                    new ChannelReach(next == null ? new CatalogChannel(channel.name(), null, List.of()) : next);
            channel.entries().stream()
                    .filter(entry -> old.reachesHead(entry) && !reach.reachesHead(entry))
                    .forEach(entry -> changes.add(new Change(
                            Action.STRANDED,
                            entry.packageName(),
                            "release",
                            "whoever runs %s from channel %s is stranded, since %s"
                                    .formatted(
                                            entry.name(),
                                            channel.name(),
                                            next == null
                                                    ? "that channel is gone"
                                                    : "no upgrade leads from it to the head"))));
        }
        return changes;
    }
}
