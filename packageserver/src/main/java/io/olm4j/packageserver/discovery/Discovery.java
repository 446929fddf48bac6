package io.olm4j.packageserver.discovery;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.packageserver.manifest.Json;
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
                Json.object().put("groupVersion", Names.API_VERSION).put("version", Names.VERSION);
        ObjectNode group = typed("APIGroup", "v1").put("name", Names.GROUP);
        group.putArray("versions").add(version);
        return group.set("preferredVersion", version);
    }

    public static ObjectNode resources() {
        ObjectNode list = typed("APIResourceList", "v1").put("groupVersion", Names.API_VERSION);
        ArrayNode resources = list.putArray("resources");
        resource(resources, Names.RESOURCE, SINGULAR).add("get").add("list").add("watch");
        resource(resources, Names.RESOURCE + "/" + Names.ICON, "").add("get");
        return list;
    }

    /** Everything at once, in a version of {@code apidiscovery.k8s.io}. */
    public static ObjectNode aggregated(String discoveryVersion) {
        ObjectNode list = typed("APIGroupDiscoveryList", "apidiscovery.k8s.io/" + discoveryVersion);
        list.putObject("metadata");
        ObjectNode group = list.putArray("items").addObject();
        group.putObject("metadata").put("name", Names.GROUP);
        ObjectNode resource = group.putArray("versions")
                .addObject()
                .put("version", Names.VERSION)
                .put("freshness", "Current")
                .putArray("resources")
                .addObject()
                .put("resource", Names.RESOURCE)
                .put("singularResource", SINGULAR)
                .put("scope", "Namespaced")
                .set("responseKind", kind(Names.KIND));
        resource.putArray("verbs").add("get").add("list").add("watch");
        ObjectNode icon = resource.putArray("subresources").addObject().put("subresource", Names.ICON);
        icon.<ObjectNode>set("responseKind", kind(Names.KIND)).putArray("verbs").add("get");
        return list;
    }

    /** The answer to {@code /version}, for a release such as 1.2.3. */
    public static ObjectNode version(String release) {
        String[] numbers = release.split("\\.", -1);
        return Json.object()
                .put("major", numbers[0])
                .put("minor", numbers[1])
                .put("gitVersion", "v" + release)
                .put("compiler", "java" + Runtime.version().feature())
                .put("platform", "linux/" + System.getProperty("os.arch").replace("aarch64", "arm64"));
    }

    static ObjectNode kind(String kind) {
        return Json.object()
                .put("group", Names.GROUP)
                .put("version", Names.VERSION)
                .put("kind", kind);
    }

    /** Returns the resource's list of verbs. */
    private static ArrayNode resource(ArrayNode resources, String name, String singular) {
        return resources
                .addObject()
                .put("name", name)
                .put("singularName", singular)
                .put("namespaced", true)
                .put("kind", Names.KIND)
                .putArray("verbs");
    }

    private static ObjectNode typed(String kind, String apiVersion) {
        return Json.object().put("kind", kind).put("apiVersion", apiVersion);
    }
}
