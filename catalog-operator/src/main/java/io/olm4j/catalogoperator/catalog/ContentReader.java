package io.olm4j.catalogoperator.catalog;

import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.catalog.Property;
import io.olm4j.catalogclient.CatalogClient;
import io.olm4j.catalogclient.CatalogException;
import io.olm4j.catalogclient.EntryProperties;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.Channel;
import io.olm4j.grpc.Package;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads a whole catalog from its server, keeping only what resolution needs. */
public final class ContentReader {
    /** About thirty times the largest published catalog. It stops a server that streams without end. */
    private static final int MAX_ENTRIES = 250_000;

    private static final long MAX_CHARACTERS = 256L << 20;

    private final Map<String, Map<String, List<CatalogEntry>>> entries = new TreeMap<>();

    /** Versions of a package repeat most of their texts and properties. */
    private final Map<String, String> texts = new HashMap<>();

    private final Map<Property, Property> properties = new HashMap<>();
    private int count;
    private long characters;

    private ContentReader() {}

    /**
     * Reads all packages.
     *
     * @throws CatalogException if the answer is incomplete or too large
     */
    public static CatalogContent read(CatalogClient client) {
        ContentReader reader = new ContentReader();
        client.forEachBundle(reader::add);
        SortedMap<String, CatalogPackage> packages = new TreeMap<>();
        reader.entries.forEach((name, channels) -> packages.put(
                name, packageOf(name, client.findPackage(name).orElse(Package.getDefaultInstance()), channels)));
        SortedMap<String, String> leftOut = new TreeMap<>();
        client.forEachLeftOutPackage(faulty -> {
            leftOut.put(reader.shared(faulty.getName()), reader.shared(faulty.getCause()));
            reader.countEntry();
        });
        return new CatalogContent(packages, leftOut);
    }

    private void add(Bundle bundle) {
        CatalogEntry entry = new CatalogEntry(
                shared(bundle.getPackageName()),
                shared(bundle.getChannelName()),
                shared(bundle.getCsvName()),
                shared(bundle.getVersion()),
                shared(bundle.getReplaces()),
                bundle.getSkipsList().stream()
                        .filter(name -> !name.isEmpty())
                        .map(this::shared)
                        .toList(),
                shared(bundle.getSkipRange()),
                shared(bundle.getBundlePath()),
                EntryProperties.of(bundle).stream().map(this::shared).toList(),
                bundle.hasDeprecation() ? shared(bundle.getDeprecation().getMessage()) : null);
        countEntry();
        entries.computeIfAbsent(entry.packageName(), _ -> new TreeMap<>())
                .computeIfAbsent(entry.channel(), _ -> new ArrayList<>())
                .add(entry);
    }

    private void countEntry() {
        count++;
        if (count > MAX_ENTRIES || characters > MAX_CHARACTERS) {
            throw new CatalogException("the catalog has more than " + MAX_ENTRIES + " channel entries or "
                    + (MAX_CHARACTERS >> 20) + " MiB of names and properties");
        }
    }

    private String shared(String text) {
        return texts.computeIfAbsent(text, _ -> {
            characters += text.length();
            return text;
        });
    }

    private Property shared(Property property) {
        return properties.computeIfAbsent(
                property, _ -> new Property(shared(property.type()), shared(property.value())));
    }

    private static CatalogPackage packageOf(String name, Package summary, Map<String, List<CatalogEntry>> entries) {
        Map<String, String> deprecations = new HashMap<>();
        for (Channel channel : summary.getChannelsList()) {
            if (channel.hasDeprecation()) {
                deprecations.put(channel.getName(), channel.getDeprecation().getMessage());
            }
        }
        SortedMap<String, CatalogChannel> channels = new TreeMap<>();
        entries.forEach((channel, members) -> {
            members.sort(Comparator.comparing(CatalogEntry::name));
            channels.put(channel, new CatalogChannel(channel, deprecations.get(channel), members));
        });
        String deprecation = summary.hasDeprecation() ? summary.getDeprecation().getMessage() : null;
        return new CatalogPackage(name, summary.getDefaultChannelName(), deprecation, channels);
    }
}
