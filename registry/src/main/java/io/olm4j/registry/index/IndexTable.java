package io.olm4j.registry.index;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.grpc.Package;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.CustomDocument;
import io.olm4j.registry.fbc.DocumentLocation;
import io.olm4j.registry.fbc.StoredBytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The part of an index that is held on the heap: enough to answer the small queries and to find the stored replies.
 *
 * @param listing the whole reply to {@code ListBundles}, gRPC's message prefixes included
 */
record IndexTable(
        List<Package> packages,
        List<IndexTable.Bundle> bundles,
        List<IndexTable.Entry> entries,
        List<StoredBytes> listing,
        List<CustomDocument> custom,
        List<CatalogFault> faults) {

    /** What a bundle provides, and the encoded fields that hold its CSV and its manifests. */
    record Bundle(List<GroupVersionKind> providedApis, List<StoredBytes> csv, List<StoredBytes> objects) {}

    /**
     * A bundle in a channel.
     *
     * @param bundle its position among the table's bundles
     * @param fields its encoded message, without the manifests and the edges
     */
    record Entry(
            String packageName,
            String channel,
            String name,
            String replaces,
            List<String> skips,
            int bundle,
            StoredBytes fields) {}

    byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Encoder out = new Encoder(CodedOutputStream.newInstance(bytes));
        out.list(packages, out.stream::writeMessageNoTag);
        out.list(bundles, bundle -> {
            out.list(bundle.providedApis(), api -> out.texts(api.group(), api.version(), api.kind()));
            out.list(bundle.csv(), out::blob);
            out.list(bundle.objects(), out::blob);
        });
        out.list(entries, entry -> {
            out.texts(entry.packageName(), entry.channel(), entry.name(), entry.replaces());
            out.list(entry.skips(), out::texts);
            out.stream.writeInt32NoTag(entry.bundle());
            out.blob(entry.fields());
        });
        out.list(listing, out::blob);
        out.list(custom, document -> {
            out.texts(document.schema(), document.packageName());
            out.blob(document.content());
        });
        out.list(faults, fault -> {
            out.texts(fault.location().file());
            out.stream.writeInt32NoTag(fault.location().line());
            out.texts(fault.packageName(), fault.rule());
        });
        out.stream.flush();
        return bytes.toByteArray();
    }

    /** They come first, so the rest need not be read for them. */
    static List<Package> decodePackages(CodedInputStream stream) throws IOException {
        return new Decoder(stream, new ArrayList<>()).list(() -> Package.parseFrom(stream.readBytes()));
    }

    static IndexTable decode(byte[] bytes) throws IOException {
        Decoder in = new Decoder(CodedInputStream.newInstance(bytes), new ArrayList<>());
        return new IndexTable(
                in.list(() -> Package.parseFrom(in.stream.readBytes())),
                in.list(() -> new Bundle(
                        in.list(() -> new GroupVersionKind(in.text(), in.text(), in.text())),
                        in.list(in::blob),
                        in.list(in::blob))),
                in.list(() -> new Entry(
                        in.text(), in.text(), in.text(), in.text(), in.list(in::text), in.number(), in.blob())),
                in.list(in::blob),
                in.list(() -> new CustomDocument(in.text(), in.text(), in.blob())),
                in.list(() -> new CatalogFault(new DocumentLocation(in.text(), in.number()), in.text(), in.text())));
    }

    private interface Write<T> {
        void write(T value) throws IOException;
    }

    private interface Read<T> {
        T read() throws IOException;
    }

    /** Writes each distinct text once and refers to it by number, so that it is also one object after decoding. */
    private static final class Encoder {
        private final CodedOutputStream stream;
        private final Map<String, Integer> numbers = new HashMap<>();

        Encoder(CodedOutputStream stream) {
            this.stream = stream;
        }

        <T> void list(List<T> items, Write<T> item) throws IOException {
            stream.writeInt32NoTag(items.size());
            for (T each : items) {
                item.write(each);
            }
        }

        void texts(String... texts) throws IOException {
            for (String text : texts) {
                int next = numbers.size();
                int number = numbers.computeIfAbsent(text, _ -> next);
                stream.writeInt32NoTag(number);
                if (number == next) {
                    stream.writeStringNoTag(text);
                }
            }
        }

        void blob(StoredBytes blob) throws IOException {
            stream.writeInt64NoTag(blob.offset());
            stream.writeInt32NoTag(blob.length());
        }
    }

    private record Decoder(CodedInputStream stream, List<String> texts) {

        <T> List<T> list(Read<T> item) throws IOException {
            List<T> items = new ArrayList<>();
            for (int left = number(); left > 0; left--) {
                items.add(item.read());
            }
            return List.copyOf(items);
        }

        String text() throws IOException {
            int number = number();
            if (number == texts.size()) {
                texts.add(stream.readString());
            }
            return texts.get(number);
        }

        int number() throws IOException {
            return stream.readInt32();
        }

        StoredBytes blob() throws IOException {
            return new StoredBytes(stream.readInt64(), number());
        }
    }
}
