package io.olm4j.resolution;

import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.catalog.GroupVersionKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One reading of a catalog, prepared for resolution a package at a time as it is asked for. Safe to share. */
public final class CatalogIndex {

    private final CatalogKey key;
    private final CatalogContent content;
    private final Map<String, List<Channel>> channels = new ConcurrentHashMap<>();
    private final Map<Requirement, List<Bundle.Offered>> providers = new ConcurrentHashMap<>();
    // Most bundles of a package provide the same APIs, in the same words.
    private final Map<String, GroupVersionKind> apis = new ConcurrentHashMap<>();

    public CatalogIndex(CatalogKey key, CatalogContent content) {
        this.key = key;
        this.content = content;
    }

    public CatalogContent content() {
        return content;
    }

    /** A package's channels: the default first, the others by name. */
    List<Channel> channels(CatalogPackage catalogPackage) {
        return channels.computeIfAbsent(
                catalogPackage.name(),
                _ -> catalogPackage.channels().values().stream()
                        .sorted(Comparator.comparing(
                                channel -> !channel.name().equals(catalogPackage.defaultChannel())))
                        .map(this::order)
                        .toList());
    }

    /** The bundles that meet a requirement: default channels first, then by package, channel and channel order. */
    List<Bundle.Offered> providers(Requirement requirement) {
        List<Bundle.Offered> known = providers.get(requirement);
        if (known != null) {
            return known;
        }
        List<Bundle.Offered> inDefaultChannels = new ArrayList<>();
        List<Bundle.Offered> inOthers = new ArrayList<>();
        for (CatalogPackage catalogPackage : packagesThatMayMeet(requirement)) {
            for (Channel channel : channels(catalogPackage)) {
                boolean isDefault = channel.name().equals(catalogPackage.defaultChannel());
                channel.ordered().stream()
                        .filter(requirement::metBy)
                        .forEach((isDefault ? inDefaultChannels : inOthers)::add);
            }
        }
        inDefaultChannels.addAll(inOthers);
        List<Bundle.Offered> found = List.copyOf(inDefaultChannels);
        providers.put(requirement, found);
        return found;
    }

    private Collection<CatalogPackage> packagesThatMayMeet(Requirement requirement) {
        if (requirement instanceof Requirement.InPackage inPackage) {
            CatalogPackage named = content.packages().get(inPackage.name());
            return named == null ? List.of() : List.of(named);
        }
        return content.packages().values();
    }

    private Channel order(CatalogChannel channel) {
        return Channel.of(
                channel.name(),
                channel.entries().stream()
                        .map(entry ->
                                new Bundle.Offered(key, entry, json -> apis.computeIfAbsent(json, Bundle::readApi)))
                        .toList());
    }
}
