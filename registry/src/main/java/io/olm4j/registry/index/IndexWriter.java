package io.olm4j.registry.index;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.Channel;
import io.olm4j.grpc.Deprecation;
import io.olm4j.grpc.Package;
import io.olm4j.registry.fbc.CatalogBundle;
import io.olm4j.registry.fbc.CatalogChannel;
import io.olm4j.registry.fbc.CatalogPackage;
import io.olm4j.registry.fbc.ChannelEntry;
import io.olm4j.registry.fbc.LoadedCatalog;
import io.olm4j.registry.fbc.StoredBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Encodes a catalog's replies into the store that already holds its manifests. A protobuf message is its fields in any
 * order, so a reply can be put together from stored pieces without touching their bytes.
 */
final class IndexWriter {
    private static final int LONGEST_FIELD_PREFIX = 6;
    private static final int LONGEST_RUN = 1 << 30;

    private record Row(String packageName, String channel, ChannelEntry entry, CatalogBundle bundle, int position) {}

    private final IndexStore store;
    private final List<IndexTable.Bundle> bundles = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private final List<StoredBytes> listing = new ArrayList<>();

    private IndexWriter(IndexStore store) {
        this.store = store;
    }

    static CatalogIndex write(LoadedCatalog catalog, IndexStore store) throws IOException {
        byte[] table = new IndexWriter(store).table(catalog).encode();
        IndexBytes bytes = store.finish(store.add(table), catalog.digest());
        return new CatalogIndex(bytes, IndexTable.decode(table), catalog.digest());
    }

    private IndexTable table(LoadedCatalog catalog) throws IOException {
        List<Package> packages = new ArrayList<>();
        for (CatalogPackage pkg : catalog.packages().values()) {
            packages.add(summary(pkg));
            addBundles(pkg);
        }
        rows.sort(Comparator.comparing(Row::channel)
                .thenComparing(Row::packageName)
                .thenComparing(row -> row.entry().name()));
        List<IndexTable.Entry> entries = rows.stream().map(this::addEntry).toList();
        return new IndexTable(packages, bundles, entries, listing, catalog.custom(), catalog.faults());
    }

    private static Package summary(CatalogPackage pkg) {
        Package.Builder summary = Package.newBuilder().setName(pkg.name()).setDefaultChannelName(pkg.defaultChannel());
        if (!pkg.deprecation().isEmpty()) {
            summary.setDeprecation(deprecation(pkg.deprecation()));
        }
        for (CatalogChannel channel : pkg.channels().values()) {
            Channel.Builder item = Channel.newBuilder().setName(channel.name()).setCsvName(channel.head());
            if (!channel.deprecation().isEmpty()) {
                item.setDeprecation(deprecation(channel.deprecation()));
            }
            summary.addChannels(item);
        }
        return summary.build();
    }

    private void addBundles(CatalogPackage pkg) throws IOException {
        Map<String, Integer> positions = new HashMap<>();
        for (CatalogBundle bundle : pkg.bundles().values()) {
            List<StoredBytes> objects = new ArrayList<>();
            for (List<StoredBytes> object : bundle.manifests().objects()) {
                objects.addAll(field(Bundle.OBJECT_FIELD_NUMBER, object));
            }
            positions.put(bundle.name(), bundles.size());
            List<StoredBytes> csv =
                    field(Bundle.CSVJSON_FIELD_NUMBER, bundle.manifests().csv());
            bundles.add(new IndexTable.Bundle(bundle.providedApis(), csv, objects));
        }
        for (CatalogChannel channel : pkg.channels().values()) {
            for (ChannelEntry entry : channel.entries()) {
                CatalogBundle bundle = Objects.requireNonNull(pkg.bundles().get(entry.name()));
                int position = Objects.requireNonNull(positions.get(entry.name()));
                rows.add(new Row(pkg.name(), channel.name(), entry, bundle, position));
            }
        }
    }

    /** Stores the entry as {@code ListBundles} sends it. The single-bundle calls reuse the part before the edges. */
    private IndexTable.Entry addEntry(Row row) {
        ChannelEntry entry = row.entry();
        Bundle.Builder inChannel =
                Bundle.newBuilder().setChannelName(row.channel()).setSkipRange(entry.skipRange());
        if (!row.bundle().deprecation().isEmpty()) {
            inChannel.setDeprecation(deprecation(row.bundle().deprecation()));
        }
        ByteString fields = row.bundle().fields().concat(inChannel.build().toByteString());
        byte[] edges = Bundle.newBuilder()
                .setReplaces(entry.replaces())
                .addAllSkips(entry.skips())
                .build()
                .toByteArray();
        List<StoredBytes> manifests = new ArrayList<>();
        if (row.bundle().image().isEmpty()) {
            manifests.addAll(bundles.get(row.position()).csv());
            manifests.addAll(bundles.get(row.position()).objects());
        }

        list(store.add(StoredReply.messagePrefix(fields.size() + edges.length + StoredBytes.totalLength(manifests))));
        StoredBytes stored = store.add(fields.toByteArray());
        list(stored);
        list(store.add(edges));
        manifests.forEach(this::list);
        return new IndexTable.Entry(
                row.packageName(),
                row.channel(),
                entry.name(),
                entry.replaces(),
                entry.skips(),
                row.position(),
                stored);
    }

    /** Neighbours merge, so the listing of a catalog whose bundles all have images is a single blob. */
    private void list(StoredBytes blob) {
        if (!listing.isEmpty()
                && listing.getLast().end() == blob.offset()
                && listing.getLast().length() < LONGEST_RUN) {
            StoredBytes run = listing.removeLast();
            listing.add(new StoredBytes(run.offset(), run.length() + blob.length()));
        } else {
            listing.add(blob);
        }
    }

    private List<StoredBytes> field(int number, List<StoredBytes> text) throws IOException {
        if (text.isEmpty()) {
            return text;
        }
        byte[] prefix = new byte[LONGEST_FIELD_PREFIX];
        CodedOutputStream out = CodedOutputStream.newInstance(prefix);
        out.writeTag(number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
        out.writeUInt32NoTag(StoredBytes.totalLength(text));
        List<StoredBytes> field = new ArrayList<>(text);
        field.addFirst(store.add(Arrays.copyOf(prefix, out.getTotalBytesWritten())));
        return field;
    }

    private static Deprecation deprecation(String message) {
        return Deprecation.newBuilder().setMessage(message).build();
    }
}
