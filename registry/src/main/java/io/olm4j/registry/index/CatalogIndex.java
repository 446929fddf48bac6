package io.olm4j.registry.index;

import static io.olm4j.document.Printable.quote;

import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.document.Printable;
import io.olm4j.grpc.Channel;
import io.olm4j.grpc.ChannelEntry;
import io.olm4j.grpc.LeftOutPackage;
import io.olm4j.grpc.Package;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.CustomDocument;
import io.olm4j.registry.fbc.StoredBytes;
import io.olm4j.registry.index.IndexTable.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers the queries of the catalog API, always in the same order. A query that matches nothing throws
 * {@link NotFoundException}. It never changes, so any thread may use it.
 */
public final class CatalogIndex {

    /** A channel entry that a query has found. */
    public static final class Found {
        private final Entry entry;

        private Found(Entry entry) {
            this.entry = entry;
        }
    }

    private record ChannelKey(String packageName, String name) {}

    private final IndexBytes bytes;
    private final int bundleCount;
    private final Supplier<IndexTable> tableReader;
    private volatile @Nullable Lookups lookups;
    private final String filesDigest;
    private final SortedMap<String, Package> packages = new TreeMap<>();
    private final Map<ChannelKey, String> heads = new HashMap<>();

    /** What only the queries for bundles need. */
    private record Lookups(
            IndexTable table,
            Map<ChannelKey, Map<String, Entry>> channels,
            Map<String, List<Entry>> successors,
            Map<GroupVersionKind, List<Entry>> providers) {}

    CatalogIndex(IndexBytes bytes, IndexTable table, String filesDigest) {
        this(bytes, table.packages(), table.bundles().size(), () -> table, filesDigest);
    }

    CatalogIndex(
            IndexBytes bytes,
            List<Package> listed,
            int bundleCount,
            Supplier<IndexTable> tableReader,
            String filesDigest) {
        this.bytes = bytes;
        this.bundleCount = bundleCount;
        this.tableReader = tableReader;
        this.filesDigest = filesDigest;
        for (Package pkg : listed) {
            packages.put(pkg.getName(), pkg);
            for (Channel channel : pkg.getChannelsList()) {
                heads.put(new ChannelKey(pkg.getName(), channel.getName()), channel.getCsvName());
            }
        }
    }

    /** Does now what the first query for a bundle would have to. */
    public void completeTable() {
        var _ = lookups();
    }

    private Lookups lookups() {
        Lookups built = lookups;
        return built != null ? built : buildLookups();
    }

    private synchronized Lookups buildLookups() {
        if (lookups != null) {
            return lookups;
        }
        IndexTable whole = tableReader.get();
        Lookups built = new Lookups(whole, new HashMap<>(), new HashMap<>(), new HashMap<>());
        for (Entry entry : whole.entries()) {
            built.channels()
                    .computeIfAbsent(channelOf(entry), _ -> new HashMap<>())
                    .put(entry.name(), entry);
            for (String older : predecessors(entry, _ -> true)) {
                built.successors()
                        .computeIfAbsent(older, _ -> new ArrayList<>(1))
                        .add(entry);
            }
            for (GroupVersionKind api :
                    Set.copyOf(whole.bundles().get(entry.bundle()).providedApis())) {
                built.providers().computeIfAbsent(api, _ -> new ArrayList<>(1)).add(entry);
            }
        }
        lookups = built;
        return built;
    }

    /** The same for two indexes only if they give the same answers. */
    public String digest() {
        return IndexFile.FORMAT + "-" + filesDigest;
    }

    String filesDigest() {
        return filesDigest;
    }

    /** Why packages were left out. */
    public List<CatalogFault> faults() {
        return lookups().table().faults();
    }

    public Stream<LeftOutPackage> leftOutPackages() {
        Map<String, String> causes = new TreeMap<>();
        faults().stream()
                .filter(fault -> !fault.packageName().isEmpty() && !packages.containsKey(fault.packageName()))
                .forEach(fault -> causes.putIfAbsent(
                        fault.packageName(), Printable.line(fault.location() + ": " + fault.rule())));
        return causes.entrySet().stream()
                .map(cause -> LeftOutPackage.newBuilder()
                        .setName(cause.getKey())
                        .setCause(cause.getValue())
                        .build());
    }

    public long invalidPackageCount() {
        return faults().stream().map(CatalogFault::packageName).distinct().count();
    }

    public int bundleCount() {
        return bundleCount;
    }

    public Set<String> packageNames() {
        return packages.keySet();
    }

    public Package getPackage(String name) {
        Package found = packages.get(name);
        if (found == null) {
            throw new NotFoundException("package " + quote(name) + " not found");
        }
        return found;
    }

    public StoredReply allBundles() {
        return StoredReply.ofStream(bytes, lookups().table().listing());
    }

    public StoredReply reply(Found found, boolean withObjects) {
        IndexTable.Bundle bundle = lookups().table().bundles().get(found.entry.bundle());
        List<StoredBytes> fields = new ArrayList<>(List.of(found.entry.fields()));
        fields.addAll(bundle.csv());
        if (withObjects) {
            fields.addAll(bundle.objects());
        }
        return StoredReply.ofMessage(bytes, fields);
    }

    public Found bundle(String packageName, String channel, String name) {
        Entry entry = entries(packageName, channel).get(name);
        if (entry == null) {
            throw new NotFoundException(describe(packageName, channel) + ", bundle " + quote(name) + " not found");
        }
        return new Found(entry);
    }

    public Found head(String packageName, String channel) {
        return bundle(packageName, channel, heads.getOrDefault(new ChannelKey(packageName, channel), ""));
    }

    /** Of several, the head if it is one, and else the first by name. */
    public Found bundleThatReplaces(String name, String packageName, String channel) {
        if (!packages.containsKey(packageName)) {
            throw new NotFoundException("package " + Printable.line(packageName) + " not found");
        }
        Map<String, Entry> inChannel = entries(packageName, channel);
        return lookups().successors().getOrDefault(name, List.of()).stream()
                .filter(entry -> entry.equals(inChannel.get(entry.name())))
                .min(Comparator.comparing(entry -> !isHead(entry)))
                .map(Found::new)
                .orElseThrow(() -> new NotFoundException("no entry found for " + describe(packageName, channel)));
    }

    public Found defaultBundleThatProvides(GroupVersionKind api) {
        return providers(api, this::isHead).stream()
                .filter(entry ->
                        entry.channel().equals(getPackage(entry.packageName()).getDefaultChannelName()))
                .min(Comparator.comparing(Entry::packageName))
                .map(Found::new)
                .orElseThrow(() -> new NotFoundException("no entry found that provides " + describe(api)));
    }

    public Stream<ChannelEntry> entriesThatReplace(String name) {
        List<Entry> found = lookups().successors().get(name);
        if (found == null) {
            throw new NotFoundException("no channel entries found that replace " + Printable.line(name));
        }
        return found.stream().map(entry -> edge(entry, entry.replaces()));
    }

    public Stream<ChannelEntry> entriesThatProvide(GroupVersionKind api) {
        return providers(api, _ -> true).stream().flatMap(entry -> edges(entry, _ -> true));
    }

    public Stream<ChannelEntry> headsThatProvide(GroupVersionKind api) {
        return providers(api, this::isHead).stream()
                .flatMap(head -> edges(head, entries(head.packageName(), head.channel())::containsKey));
    }

    public StoredReply customDocuments(String schema, String packageName) {
        List<StoredBytes> messages = lookups().table().custom().stream()
                .filter(document -> document.schema().equals(schema)
                        && document.packageName().equals(packageName))
                .map(CustomDocument::content)
                .toList();
        return StoredReply.ofStream(bytes, messages);
    }

    private Map<String, Entry> entries(String packageName, String channel) {
        Map<String, Entry> entries =
                lookups().channels().get(new ChannelKey(getPackage(packageName).getName(), channel));
        if (entries == null) {
            throw new NotFoundException(describe(packageName, channel) + " not found");
        }
        return entries;
    }

    private List<Entry> providers(GroupVersionKind api, Predicate<Entry> wanted) {
        List<Entry> found = lookups().providers().getOrDefault(api, List.of()).stream()
                .filter(wanted)
                .toList();
        if (found.isEmpty()) {
            throw new NotFoundException("no channel entries found that provide " + describe(api));
        }
        return found;
    }

    private boolean isHead(Entry entry) {
        return entry.name().equals(heads.get(channelOf(entry)));
    }

    /** What the entry replaces, even if that is empty, and then the other names that it skips. */
    private static List<String> predecessors(Entry entry, Predicate<String> wantedSkip) {
        List<String> names = new ArrayList<>(List.of(entry.replaces()));
        for (String skipped : entry.skips()) {
            if (!skipped.equals(entry.replaces()) && wantedSkip.test(skipped)) {
                names.add(skipped);
            }
        }
        return names;
    }

    private static Stream<ChannelEntry> edges(Entry entry, Predicate<String> wantedSkip) {
        return predecessors(entry, wantedSkip).stream().map(older -> edge(entry, older));
    }

    private static ChannelEntry edge(Entry entry, String replaces) {
        return ChannelEntry.newBuilder()
                .setPackageName(entry.packageName())
                .setChannelName(entry.channel())
                .setBundleName(entry.name())
                .setReplaces(replaces)
                .build();
    }

    private static ChannelKey channelOf(Entry entry) {
        return new ChannelKey(entry.packageName(), entry.channel());
    }

    private static String describe(String packageName, String channel) {
        return "package " + quote(packageName) + ", channel " + quote(channel);
    }

    private static String describe(GroupVersionKind api) {
        return "group:" + quote(api.group()) + " version:" + quote(api.version()) + " kind:" + quote(api.kind());
    }
}
