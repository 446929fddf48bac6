package io.olm4j.packageserver.discovery;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.packageserver.manifest.Fingerprint;
import io.olm4j.packageserver.manifest.JsonEncoder;

/** The API's paths and schemas, in either version of OpenAPI. */
public enum OpenApi {
    V2("#/definitions/"),
    V3("#/components/schemas/");

    public static final String V3_PATH = "/openapi/v3/apis/" + ApiNames.API_VERSION;

    static final String KIND_EXTENSION = "x-kubernetes-group-version-kind";
    private static final String MANIFEST = "com.coreos.operators.packages.v1." + ApiNames.KIND;
    private static final String LIST = MANIFEST + "List";

    private final String referencePrefix;

    OpenApi(String referencePrefix) {
        this.referencePrefix = referencePrefix;
    }

    /** The answer to {@code /openapi/v3}. Clients keep the document for as long as its hash stays the same. */
    public static ObjectNode index() {
        String hash = new Fingerprint().add(JsonEncoder.encode(V3.document())).finish();
        ObjectNode index = JsonEncoder.object();
        index.putObject("paths")
                .putObject("apis/" + ApiNames.API_VERSION)
                .put("serverRelativeURL", V3_PATH + "?hash=" + hash);
        return index;
    }

    public ObjectNode document() {
        ObjectNode document = this == V2
                ? JsonEncoder.object().put("swagger", "2.0")
                : JsonEncoder.object().put("openapi", "3.0.0");
        document.putObject("info").put("title", "Packages").put("version", ApiNames.VERSION);

        ObjectNode paths = document.putObject("paths");
        String base = "/apis/" + ApiNames.API_VERSION + "/";
        String namespaced = base + "namespaces/{namespace}/" + ApiNames.RESOURCE;
        listing(operation(paths, base + ApiNames.RESOURCE, "list", "PackageManifestForAllNamespaces", LIST));
        listing(operation(paths, namespaced, "list", "NamespacedPackageManifest", LIST));
        operation(paths, namespaced + "/{name}", "get", "NamespacedPackageManifest", MANIFEST);
        operation(paths, namespaced + "/{name}/" + ApiNames.ICON, "get", "NamespacedPackageManifestIcon", "");

        document.withObject(referencePrefix.substring(1, referencePrefix.length() - 1))
                .<ObjectNode>set(MANIFEST, Schemas.manifest())
                .set(LIST, Schemas.list(referencePrefix + MANIFEST));
        return document;
    }

    /** Adds a GET that answers with the named schema or, given none, with an image. Returns its parameters. */
    private ArrayNode operation(ObjectNode paths, String path, String action, String subject, String schema) {
        ObjectNode get = paths.putObject(path)
                .putObject("get")
                .put("operationId", action + "PackagesOperatorsCoreosComV1" + subject)
                .put("x-kubernetes-action", action)
                .set(KIND_EXTENSION, Discovery.kind(ApiNames.KIND));
        String mediaType = schema.isEmpty() ? "image/*" : "application/json";
        ObjectNode success = get.putObject("responses").putObject("200").put("description", "OK");
        ObjectNode body =
                (this == V2 ? success : success.putObject("content").putObject(mediaType)).putObject("schema");
        if (schema.isEmpty()) {
            body.put("type", "string").put("format", "binary");
        } else {
            body.put("$ref", referencePrefix + schema);
        }
        if (this == V2) {
            get.putArray("produces").add(mediaType);
        }
        ArrayNode parameters = get.putArray("parameters");
        for (String name : new String[] {"namespace", "name"}) {
            if (path.contains("{" + name + "}")) {
                parameter(parameters, "path", name, "string").put("required", true);
            }
        }
        return parameters;
    }

    private void listing(ArrayNode parameters) {
        for (String name :
                new String[] {"labelSelector", "fieldSelector", "continue", "resourceVersion", "resourceVersionMatch"
                }) {
            parameter(parameters, "query", name, "string");
        }
        for (String name : new String[] {"watch", "allowWatchBookmarks", "sendInitialEvents"}) {
            parameter(parameters, "query", name, "boolean");
        }
        parameter(parameters, "query", "limit", "integer");
        parameter(parameters, "query", "timeoutSeconds", "integer");
    }

    private ObjectNode parameter(ArrayNode parameters, String place, String name, String type) {
        ObjectNode parameter = parameters.addObject().put("name", name).put("in", place);
        (this == V2 ? parameter : parameter.putObject("schema")).put("type", type);
        return parameter;
    }
}
