package io.olm4j.packageserver.discovery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.packageserver.manifest.JsonEncoder;

/**
 * The fields of the two kinds, as {@code kubectl explain} shows them. Nothing is shared by reference, so no name can
 * clash with another API's when the API server merges the documents.
 */
final class Schemas {
    private record Field(String name, ObjectNode schema) {}

    private Schemas() {}

    static ObjectNode manifest() {
        return topLevel(
                ApiNames.KIND,
                "A package that a catalog offers, with its channels. There is one for each catalog that has the package.",
                object(
                        "metadata",
                        "The package's name, and labels from its catalog and its default channel.",
                        text("name", "The package."),
                        text("namespace", "The namespace asked for or, across namespaces, the catalog's."),
                        text("resourceVersion", "Changes with the content. Compare it only for equality."),
                        text("creationTimestamp", "When the CatalogSource was created."),
                        textMap("labels", "Among them catalog, catalog-namespace, provider and provider-url.")),
                object("spec", "Always empty."),
                status());
    }

    static ObjectNode list(String manifestReference) {
        Field items = typed("items", "The packages, by namespace, name and priority.", "array");
        items.schema().putObject("items").put("$ref", manifestReference);
        return topLevel(
                ApiNames.KIND + "List",
                "A list of packages.",
                object(
                        "metadata",
                        "Where a watch or the next page can start.",
                        text("resourceVersion", "The version of the whole list."),
                        text("continue", "The token for the next page, if there is one."),
                        typed("remainingItemCount", "How many items follow this page.", "integer")),
                items);
    }

    private static Field status() {
        return object(
                "status",
                "What the catalog says of the package.",
                text("catalogSource", "The CatalogSource that offers the package."),
                text("catalogSourceNamespace", "The namespace of that CatalogSource."),
                text("catalogSourceDisplayName", "The display name of that CatalogSource."),
                text("catalogSourcePublisher", "The publisher of that CatalogSource."),
                text("packageName", "The name to put in a Subscription."),
                text("defaultChannel", "The channel that a Subscription follows if it names none."),
                link("provider", "Who provides the head of the default channel."),
                deprecation("package"),
                many(object(
                        "channels",
                        "The package's streams of updates, by name.",
                        text("name", "The channel."),
                        text("currentCSV", "The ClusterServiceVersion at the channel's head."),
                        description(),
                        deprecation("channel"),
                        many(object(
                                "entries",
                                "The channel's bundles, highest version first.",
                                text("name", "The bundle's ClusterServiceVersion."),
                                text("version", "The bundle's version."),
                                deprecation("bundle"))))));
    }

    private static Field description() {
        return object(
                "currentCSVDesc",
                "A summary of the ClusterServiceVersion at the channel's head.",
                text("displayName", "The operator's name, for people."),
                text("description", "What the operator does, in Markdown."),
                text("version", "The operator's version."),
                text("maturity", "How mature its provider thinks it is."),
                text("minKubeVersion", "The oldest Kubernetes that it runs on."),
                link("provider", "Who provides it."),
                textMap("annotations", "The annotations of the ClusterServiceVersion."),
                many(text("keywords", "Words to find it by.")),
                many(text("relatedImages", "The images that it runs or refers to.")),
                many(link("links", "Where to read more.")),
                many(object(
                        "maintainers", "Who looks after it.", text("name", "A name."), text("email", "An address."))),
                many(object(
                        "icon",
                        "Never filled in: get the subresource icon.",
                        text("base64data", "The image."),
                        text("mediatype", "Its type."))),
                many(object(
                        "installModes",
                        "The sets of namespaces that it can watch.",
                        text("type", "OwnNamespace, SingleNamespace, MultiNamespace or AllNamespaces."),
                        typed("supported", "Whether it can.", "boolean"))),
                many(object("nativeApis", "The built-in APIs that it needs.", group(), version(), kind())),
                apis("customresourcedefinitions", "CustomResourceDefinitions", false),
                apis("apiservicedefinitions", "aggregated APIs", true));
    }

    private static Field apis(String name, String sort, boolean withGroup) {
        return object(
                name,
                "The " + sort + " that it brings or needs.",
                many(api("owned", "Those that it brings.", withGroup)),
                many(api("required", "Those that it needs from others.", withGroup)));
    }

    private static Field api(String name, String description, boolean withGroup) {
        Field api = object(
                name,
                description,
                text("name", "The resource's name."),
                version(),
                kind(),
                text("displayName", "Its name, for people."),
                text("description", "What it is for."));
        if (withGroup) {
            api.schema().withObjectProperty("properties").set("group", group().schema());
        }
        return api;
    }

    private static Field group() {
        return text("group", "The API group.");
    }

    private static Field version() {
        return text("version", "The API version.");
    }

    private static Field kind() {
        return text("kind", "The kind.");
    }

    private static Field link(String name, String description) {
        return object(name, description, text("name", "A name."), text("url", "A web address."));
    }

    private static Field deprecation(String subject) {
        return object(
                "deprecation",
                "Present if the " + subject + " is deprecated.",
                text("message", "The author's advice."));
    }

    private static ObjectNode topLevel(String kind, String description, Field... fields) {
        ObjectNode schema = object(kind, description, fields).schema();
        schema.withObjectProperty("properties")
                .<ObjectNode>set(
                        "apiVersion", text("apiVersion", ApiNames.API_VERSION).schema())
                .set("kind", text("kind", kind).schema());
        schema.putArray(OpenApi.KIND_EXTENSION).add(Discovery.kind(kind));
        return schema;
    }

    private static Field object(String name, String description, Field... fields) {
        Field object = typed(name, description, "object");
        for (Field field : fields) {
            object.schema().withObjectProperty("properties").set(field.name(), field.schema());
        }
        return object;
    }

    private static Field many(Field element) {
        Field list =
                typed(element.name(), element.schema().remove("description").asText(), "array");
        list.schema().set("items", element.schema());
        return list;
    }

    private static Field textMap(String name, String description) {
        Field map = typed(name, description, "object");
        map.schema().putObject("additionalProperties").put("type", "string");
        return map;
    }

    private static Field text(String name, String description) {
        return typed(name, description, "string");
    }

    private static Field typed(String name, String description, String type) {
        return new Field(
                name, JsonEncoder.object().put("description", description).put("type", type));
    }
}
