package io.olm4j.testing;

import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogPackage;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalog.Property;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.BundleProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds a channel entry named {@code <package>.v<version>}, in the default channel "stable" unless told otherwise. */
public final class Entry {

    private final String packageName;
    private final String version;
    private final List<Property> properties = new ArrayList<>();
    private final List<String> skips = new ArrayList<>();
    private String channel = "stable";
    private String replaces = "";
    private String skipRange = "";
    private String image = "";
    private String deprecation;

    private Entry(String packageName, String version) {
        this.packageName = packageName;
        this.version = version;
        properties.add(BundleProperties.ofPackage(packageName, version));
    }

    public static Entry entry(String packageName, String version) {
        return new Entry(packageName, version);
    }

    public static CatalogContent content(Entry... entries) {
        SortedMap<String, CatalogPackage> packages = new TreeMap<>();
        Stream.of(entries)
                .map(Entry::build)
                .collect(Collectors.groupingBy(CatalogEntry::packageName, Collectors.groupingBy(CatalogEntry::channel)))
                .forEach((name, byChannel) -> {
                    SortedMap<String, CatalogChannel> channels = new TreeMap<>();
                    byChannel.forEach(
                            (channel, list) -> channels.put(channel, new CatalogChannel(channel, null, list)));
                    packages.put(name, new CatalogPackage(name, "stable", null, channels));
                });
        return new CatalogContent(packages);
    }

    public Entry in(String newChannel) {
        channel = newChannel;
        return this;
    }

    public Entry replaces(String olderVersion) {
        replaces = packageName + ".v" + olderVersion;
        return this;
    }

    public Entry skips(String olderVersion) {
        skips.add(packageName + ".v" + olderVersion);
        return this;
    }

    public Entry skipRange(String range) {
        skipRange = range;
        return this;
    }

    public Entry image(String reference) {
        image = reference;
        return this;
    }

    public Entry deprecated(String notice) {
        deprecation = notice;
        return this;
    }

    public Entry provides(String kind) {
        properties.add(BundleProperties.ofApi(BundleProperties.GVK, new GroupVersionKind("example.com", "v1", kind)));
        return this;
    }

    public Entry needsApi(String kind) {
        properties.add(
                BundleProperties.ofApi(BundleProperties.GVK_REQUIRED, new GroupVersionKind("example.com", "v1", kind)));
        return this;
    }

    public Entry needs(String otherPackage, String range) {
        return with(
                BundleProperties.PACKAGE_REQUIRED,
                "{\"packageName\":\"%s\",\"versionRange\":\"%s\"}".formatted(otherPackage, range));
    }

    public Entry with(String type, String json) {
        properties.add(new Property(type, json));
        return this;
    }

    public CatalogEntry build() {
        String name = packageName + ".v" + version;
        return new CatalogEntry(
                packageName, channel, name, version, replaces, skips, skipRange, image, properties, deprecation);
    }

    public Bundle.Installed installed() {
        return new Bundle.Installed("ns", build().name(), version, properties);
    }
}
