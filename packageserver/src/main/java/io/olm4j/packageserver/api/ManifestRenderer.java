package io.olm4j.packageserver.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.packageserver.api.ResponseFormat.Detail;
import io.olm4j.packageserver.discovery.ApiNames;
import io.olm4j.packageserver.listing.ListPage;
import io.olm4j.packageserver.listing.NamespaceView;
import io.olm4j.packageserver.manifest.EncodedManifest;
import io.olm4j.packageserver.manifest.JsonEncoder;
import io.olm4j.packageserver.manifest.ReplyFragment;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arranges the fragments of manifests into the objects, lists and tables of one form. */
final class ManifestRenderer {
    private static final ReplyFragment OPEN = ReplyFragment.of("{");
    private static final ReplyFragment CLOSE = ReplyFragment.of("}");
    private static final ReplyFragment COMMA = ReplyFragment.of(",");
    private static final ReplyFragment CLOSE_LIST = ReplyFragment.of("]}");

    private final ResponseFormat form;
    private final Clock clock;
    private final Map<String, ReplyFragment> namespaces = new HashMap<>();

    ManifestRenderer(ResponseFormat form, Clock clock) {
        this.form = form;
        this.clock = clock;
    }

    ResponseFormat form() {
        return form;
    }

    /** One manifest, as a get or a watch event shows it. */
    List<ReplyFragment> single(NamespaceView view, EncodedManifest manifest, String resourceVersion) {
        List<ReplyFragment> json = new ArrayList<>();
        if (form.table()) {
            json.addAll(opening(envelope(JsonEncoder.object().put("resourceVersion", resourceVersion))));
            addRow(json, view, manifest, resourceVersion);
            json.add(CLOSE_LIST);
        } else {
            addObject(json, view, manifest, resourceVersion, true);
        }
        return form.yaml()
                ? List.of(ReplyFragment.of(QuotedYaml.encode(JsonEncoder.decode(ReplyFragment.join(json)))))
                : json;
    }

    /** A list, in parts that are made only when they are due. */
    Stream<List<ReplyFragment>> list(NamespaceView view, ListPage page) {
        ObjectNode metadata = JsonEncoder.object().put("resourceVersion", view.version());
        page.next()
                .ifPresent(next -> metadata.put("continue", next.encode()).put("remainingItemCount", page.remaining()));
        ObjectNode envelope = envelope(metadata);
        List<EncodedManifest> items = page.items();
        if (form.yaml()) {
            List<ReplyFragment> start = List.of(
                    ReplyFragment.of(QuotedYaml.encode(envelope)),
                    ReplyFragment.of(itemsKey() + (items.isEmpty() ? ": []\n" : ":\n")));
            return Stream.concat(
                    Stream.of(start), items.stream().map(item -> asYamlElement(element(view, item, true))));
        }
        Stream<List<ReplyFragment>> elements =
                IntStream.range(0, items.size()).mapToObj(i -> element(view, items.get(i), i == 0));
        return Stream.concat(Stream.concat(Stream.of(opening(envelope)), elements), Stream.of(List.of(CLOSE_LIST)));
    }

    /** The object of an event that only tells a watcher where it stands. */
    List<ReplyFragment> bookmark(String resourceVersion, boolean endsInitialEvents) {
        ObjectNode metadata = JsonEncoder.object().put("resourceVersion", resourceVersion);
        if (endsInitialEvents) {
            metadata.putObject("annotations").put("k8s.io/initial-events-end", "true");
        }
        ObjectNode object = form.table() ? envelope(metadata) : objectType("").set("metadata", metadata);
        if (form.table()) {
            object.putArray(itemsKey());
        }
        return List.of(ReplyFragment.of(JsonEncoder.encode(object)));
    }

    private List<ReplyFragment> element(NamespaceView view, EncodedManifest manifest, boolean first) {
        List<ReplyFragment> json = new ArrayList<>();
        if (!first) {
            json.add(COMMA);
        }
        if (form.table()) {
            addRow(json, view, manifest, manifest.version());
        } else {
            addObject(json, view, manifest, manifest.version(), form.detail() == Detail.METADATA);
        }
        return json;
    }

    private void addRow(
            List<ReplyFragment> json, NamespaceView view, EncodedManifest manifest, String resourceVersion) {
        String age = AgeColumn.of(Duration.between(manifest.origin().created(), clock.instant()));
        json.add(ReplyFragment.of("{\"cells\":[" + JsonEncoder.quote(manifest.name()) + ","
                + JsonEncoder.quote(manifest.origin().displayName()) + ",\"" + age + "\"],\"object\":"));
        if (form.detail() == Detail.NONE) {
            json.add(ReplyFragment.of("null"));
        } else {
            addObject(json, view, manifest, resourceVersion, true);
        }
        json.add(CLOSE);
    }

    private void addObject(
            List<ReplyFragment> json,
            NamespaceView view,
            EncodedManifest manifest,
            String resourceVersion,
            boolean typed) {
        json.add(OPEN);
        if (typed) {
            json.add(JsonEncoder.members(objectType("")));
            json.add(COMMA);
        }
        ReplyFragment namespace = namespaces.computeIfAbsent(
                view.namespaceOf(manifest), name -> ReplyFragment.of(JsonEncoder.quote(name)));
        json.addAll(manifest.metadata(namespace, resourceVersion));
        if (form.detail() == Detail.OBJECT) {
            json.addAll(manifest.specAndStatus());
        }
        json.add(CLOSE);
    }

    /** A list or table without its items. */
    private ObjectNode envelope(ObjectNode metadata) {
        if (!form.table()) {
            return objectType("List").set("metadata", metadata);
        }
        ObjectNode table = metaType("Table").set("metadata", metadata);
        ArrayNode columns = table.putArray("columnDefinitions");
        addColumn(columns, "Name", "name", "The package.");
        addColumn(columns, "Catalog", "", "The display name of the catalog that offers it.");
        addColumn(columns, "Age", "", "The age of that catalog.");
        return table;
    }

    private List<ReplyFragment> opening(ObjectNode envelope) {
        return List.of(OPEN, JsonEncoder.members(envelope), ReplyFragment.of(",\"" + itemsKey() + "\":["));
    }

    private String itemsKey() {
        return form.table() ? "rows" : "items";
    }

    private ObjectNode objectType(String suffix) {
        return form.detail() == Detail.OBJECT
                ? JsonEncoder.object().put("kind", ApiNames.KIND + suffix).put("apiVersion", ApiNames.API_VERSION)
                : metaType("PartialObjectMetadata" + suffix);
    }

    private ObjectNode metaType(String kind) {
        return JsonEncoder.object().put("kind", kind).put("apiVersion", "meta.k8s.io/" + form.metaVersion());
    }

    private static void addColumn(ArrayNode columns, String name, String format, String description) {
        columns.addObject()
                .put("name", name)
                .put("type", "string")
                .put("format", format)
                .put("description", description)
                .put("priority", 0);
    }

    private static List<ReplyFragment> asYamlElement(List<ReplyFragment> json) {
        return List.of(ReplyFragment.of(QuotedYaml.encode(
                JsonNodeFactory.instance.arrayNode().add(JsonEncoder.decode(ReplyFragment.join(json))))));
    }
}
