package io.olm4j.packageserver.manifest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One package of one catalog, encoded but for its namespace, which is the one that a request asks for.
 *
 * <p>Its version is a fingerprint of everything else.
 */
public final class Manifest {
    private static final String OS = "operatorframework.io/os";
    private static final String ARCH = "operatorframework.io/arch";
    private static final Fragment END = Fragment.of("}");

    private final Origin origin;
    private final PackageContent content;
    private final Map<String, String> labels;
    private final Fragment metadataStart;
    private final Fragment metadataEnd;
    private final Fragment statusStart;
    private final String version;

    public Manifest(Origin origin, PackageContent content) {
        this.origin = origin;
        this.content = content;
        this.labels = labels(origin, content);

        ObjectNode metadata = Json.object()
                .put("name", content.name())
                .put("creationTimestamp", origin.created().toString());
        labels.forEach(metadata.putObject("labels")::put);
        Fragment fixedMetadata = Json.members(metadata);
        Fragment originStatus = Json.members(Json.object()
                .put("catalogSource", origin.name())
                .put("catalogSourceDisplayName", origin.displayName())
                .put("catalogSourcePublisher", origin.publisher())
                .put("catalogSourceNamespace", origin.namespace()));
        this.version = new Fingerprint()
                .add(fixedMetadata.bytes())
                .add(originStatus.bytes())
                .add(content.version())
                .finish();
        this.metadataStart = between("\"metadata\":{", fixedMetadata, ",\"namespace\":");
        this.metadataEnd = metadataEnd(version);
        this.statusStart = between(",\"spec\":{},\"status\":{", originStatus, ",");
    }

    public String name() {
        return content.name();
    }

    public Origin origin() {
        return origin;
    }

    public Map<String, String> labels() {
        return labels;
    }

    public Icon icon() {
        return content.icon();
    }

    public String version() {
        return version;
    }

    /** The {@code metadata} member. The namespace is a JSON string. */
    public List<Fragment> metadata(Fragment namespace, String resourceVersion) {
        return List.of(
                metadataStart, namespace, resourceVersion.equals(version) ? metadataEnd : metadataEnd(resourceVersion));
    }

    /** The {@code spec} and {@code status} members, to follow {@link #metadata}. */
    public List<Fragment> specAndStatus() {
        return List.of(statusStart, content.status(), END);
    }

    private static Fragment metadataEnd(String resourceVersion) {
        return Fragment.of(",\"resourceVersion\":\"" + resourceVersion + "\"}");
    }

    private static Fragment between(String before, Fragment middle, String after) {
        return Fragment.of(Fragment.join(List.of(Fragment.of(before), middle, Fragment.of(after))));
    }

    private static SortedMap<String, String> labels(Origin origin, PackageContent content) {
        SortedMap<String, String> labels = new TreeMap<>(origin.labels());
        labels.put("catalog", origin.name());
        labels.put("catalog-namespace", origin.namespace());
        labels.putAll(content.labels());
        if (labels.keySet().stream().noneMatch(key -> key.startsWith(OS))) {
            labels.put(OS + ".linux", "supported");
        }
        if (labels.keySet().stream().noneMatch(key -> key.startsWith(ARCH))) {
            labels.put(ARCH + ".amd64", "supported");
        }
        return labels;
    }
}
