package io.olm4j.packageserver.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.packageserver.api.ResponseFormat.Detail;
import io.olm4j.packageserver.discovery.Names;
import io.olm4j.packageserver.listing.Page;
import io.olm4j.packageserver.listing.View;
import io.olm4j.packageserver.manifest.Fragment;
import io.olm4j.packageserver.manifest.Json;
import io.olm4j.packageserver.manifest.Manifest;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arranges the fragments of manifests into the objects, lists and tables of one form. */
final class Renderer {
    private static final Fragment OPEN = Fragment.of("{");
    private static final Fragment CLOSE = Fragment.of("}");
    private static final Fragment COMMA = Fragment.of(",");
    private static final Fragment CLOSE_LIST = Fragment.of("]}");

    private final ResponseFormat form;
    private final Clock clock;
    private final Map<String, Fragment> namespaces = new HashMap<>();

    Renderer(ResponseFormat form, Clock clock) {
        this.form = form;
        this.clock = clock;
    }

    ResponseFormat form() {
        return form;
    }

    /** One manifest, as a get or a watch event shows it. */
    List<Fragment> single(View view, Manifest manifest, String resourceVersion) {
        List<Fragment> json = new ArrayList<>();
        if (form.table()) {
            json.addAll(opening(envelope(Json.object().put("resourceVersion", resourceVersion))));
            addRow(json, view, manifest, resourceVersion);
            json.add(CLOSE_LIST);
        } else {
            addObject(json, view, manifest, resourceVersion, true);
        }
        return form.yaml() ? List.of(Fragment.of(Yaml.encode(Json.decode(Fragment.join(json))))) : json;
    }

    /** A list, in parts that are made only when they are due. */
    Stream<List<Fragment>> list(View view, Page page) {
        ObjectNode metadata = Json.object().put("resourceVersion", view.version());
        page.next()
                .ifPresent(next -> metadata.put("continue", next.encode()).put("remainingItemCount", page.remaining()));
        ObjectNode envelope = envelope(metadata);
        List<Manifest> items = page.items();
        if (form.yaml()) {
            List<Fragment> start = List.of(
                    Fragment.of(Yaml.encode(envelope)), Fragment.of(itemsKey() + (items.isEmpty() ? ": []\n" : ":\n")));
            return Stream.concat(
                    Stream.of(start), items.stream().map(item -> asYamlElement(element(view, item, true))));
        }
        Stream<List<Fragment>> elements =
                IntStream.range(0, items.size()).mapToObj(i -> element(view, items.get(i), i == 0));
        return Stream.concat(Stream.concat(Stream.of(opening(envelope)), elements), Stream.of(List.of(CLOSE_LIST)));
    }

    /** The object of an event that only tells a watcher where it stands. */
    List<Fragment> bookmark(String resourceVersion, boolean endsInitialEvents) {
        ObjectNode metadata = Json.object().put("resourceVersion", resourceVersion);
        if (endsInitialEvents) {
            metadata.putObject("annotations").put("k8s.io/initial-events-end", "true");
        }
        ObjectNode object = form.table() ? envelope(metadata) : objectType("").set("metadata", metadata);
        if (form.table()) {
            object.putArray(itemsKey());
        }
        return List.of(Fragment.of(Json.encode(object)));
    }

    private List<Fragment> element(View view, Manifest manifest, boolean first) {
        List<Fragment> json = new ArrayList<>();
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

    private void addRow(List<Fragment> json, View view, Manifest manifest, String resourceVersion) {
        String age = Age.of(Duration.between(manifest.origin().created(), clock.instant()));
        json.add(Fragment.of("{\"cells\":[" + Json.quote(manifest.name()) + ","
                + Json.quote(manifest.origin().displayName()) + ",\"" + age + "\"],\"object\":"));
        if (form.detail() == Detail.NONE) {
            json.add(Fragment.of("null"));
        } else {
            addObject(json, view, manifest, resourceVersion, true);
        }
        json.add(CLOSE);
    }

    private void addObject(List<Fragment> json, View view, Manifest manifest, String resourceVersion, boolean typed) {
        json.add(OPEN);
        if (typed) {
            json.add(Json.members(objectType("")));
            json.add(COMMA);
        }
        Fragment namespace =
                namespaces.computeIfAbsent(view.namespaceOf(manifest), name -> Fragment.of(Json.quote(name)));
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

    private List<Fragment> opening(ObjectNode envelope) {
        return List.of(OPEN, Json.members(envelope), Fragment.of(",\"" + itemsKey() + "\":["));
    }

    private String itemsKey() {
        return form.table() ? "rows" : "items";
    }

    private ObjectNode objectType(String suffix) {
        return form.detail() == Detail.OBJECT
                ? Json.object().put("kind", Names.KIND + suffix).put("apiVersion", Names.API_VERSION)
                : metaType("PartialObjectMetadata" + suffix);
    }

    private ObjectNode metaType(String kind) {
        return Json.object().put("kind", kind).put("apiVersion", "meta.k8s.io/" + form.metaVersion());
    }

    private static void addColumn(ArrayNode columns, String name, String format, String description) {
        columns.addObject()
                .put("name", name)
                .put("type", "string")
                .put("format", format)
                .put("description", description)
                .put("priority", 0);
    }

    private static List<Fragment> asYamlElement(List<Fragment> json) {
        return List.of(
                Fragment.of(Yaml.encode(JsonNodeFactory.instance.arrayNode().add(Json.decode(Fragment.join(json))))));
    }
}
