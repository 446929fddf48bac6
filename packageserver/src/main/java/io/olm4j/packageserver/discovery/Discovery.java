package io.olm4j.packageserver.discovery;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.packageserver.manifest.JsonEncoder;
import java.util.List;

/** The documents from which clients learn the group, its resource and the verbs. */
public final class Discovery {
    private static final String SINGULAR = "packagemanifest";

    private Discovery() {}

    public static ObjectNode groups() {
        ObjectNode list = typed("APIGroupList", "v1");
        list.putArray("groups").add(group().remove(List.of("kind", "apiVersion")));
        return list;
    }

    public static ObjectNode group() {
        ObjectNode version =
                JsonEncoder.object().put("groupVersion", ApiNames.API_VERSION).put("version", ApiNames.VERSION);
        ObjectNode group = typed("APIGroup", "v1").put("name", ApiNames.GROUP);
        group.putArray("versions").add(version);
        return group.set("preferredVersion", version);
    }

    public static ObjectNode resources() {
        ObjectNode list = typed("APIResourceList", "v1").put("groupVersion", ApiNames.API_VERSION);
        ArrayNode resources = list.putArray("resources");
        resource(resources, ApiNames.RESOURCE, SINGULAR).add("get").add("list").add("watch");
        resource(resources, ApiNames.RESOURCE + "/" + ApiNames.ICON, "").add("get");
        return list;
    }

    /** Everything at once, in a version of {@code apidiscovery.k8s.io}. */
    public static ObjectNode aggregated(String discoveryVersion) {
        ObjectNode list = typed("APIGroupDiscoveryList", "apidiscovery.k8s.io/" + discoveryVersion);
        list.putObject("metadata");
        ObjectNode group = list.putArray("items").addObject();
        group.putObject("metadata").put("name", ApiNames.GROUP);
        ObjectNode resource = group.putArray("versions")
                .addObject()
                .put("version", ApiNames.VERSION)
                .put("freshness", "Current")
                .putArray("resources")
                .addObject()
                .put("resource", ApiNames.RESOURCE)
                .put("singularResource", SINGULAR)
                .put("scope", "Namespaced")
                .set("responseKind", kind(ApiNames.KIND));
        resource.putArray("verbs").add("get").add("list").add("watch");
        ObjectNode icon = resource.putArray("subresources").addObject().put("subresource", ApiNames.ICON);
        icon.<ObjectNode>set("responseKind", kind(ApiNames.KIND))
                .putArray("verbs")
                .add("get");
        return list;
    }

    /** The answer to {@code /version}, for a release such as 1.2.3. */
    public static ObjectNode version(String release) {
        String[] numbers = release.split("\\.", -1);
        return JsonEncoder.object()
                .put("major", numbers[0])
                .put("minor", numbers[1])
                .put("gitVersion", "v" + release)
                .put("compiler", "java" + Runtime.version().feature())
                .put("platform", "linux/" + System.getProperty("os.arch").replace("aarch64", "arm64"));
    }

    static ObjectNode kind(String kind) {
        return JsonEncoder.object()
                .put("group", ApiNames.GROUP)
                .put("version", ApiNames.VERSION)
                .put("kind", kind);
    }

    /** Returns the resource's list of verbs. */
    private static ArrayNode resource(ArrayNode resources, String name, String singular) {
        return resources
                .addObject()
                .put("name", name)
                .put("singularName", singular)
                .put("namespaced", true)
                .put("kind", ApiNames.KIND)
                .putArray("verbs");
    }

    private static ObjectNode typed(String kind, String apiVersion) {
        return JsonEncoder.object().put("kind", kind).put("apiVersion", apiVersion);
    }
}
