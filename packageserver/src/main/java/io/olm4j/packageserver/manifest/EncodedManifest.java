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
public final class EncodedManifest {
    private static final String OS = "operatorframework.io/os";
    private static final String ARCH = "operatorframework.io/arch";
    private static final ReplyFragment END = ReplyFragment.of("}");

    private final CatalogOrigin origin;
    private final PackageContent content;
    private final Map<String, String> labels;
    private final ReplyFragment metadataStart;
    private final ReplyFragment metadataEnd;
    private final ReplyFragment statusStart;
    private final String version;

    public EncodedManifest(CatalogOrigin origin, PackageContent content) {
        this.origin = origin;
        this.content = content;
        this.labels = labels(origin, content);

        ObjectNode metadata = JsonEncoder.object()
                .put("name", content.name())
                .put("creationTimestamp", origin.created().toString());
        labels.forEach(metadata.putObject("labels")::put);
        ReplyFragment fixedMetadata = JsonEncoder.members(metadata);
        ReplyFragment originStatus = JsonEncoder.members(JsonEncoder.object()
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

    public CatalogOrigin origin() {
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
    public List<ReplyFragment> metadata(ReplyFragment namespace, String resourceVersion) {
        return List.of(
                metadataStart, namespace, resourceVersion.equals(version) ? metadataEnd : metadataEnd(resourceVersion));
    }

    /** The {@code spec} and {@code status} members, to follow {@link #metadata}. */
    public List<ReplyFragment> specAndStatus() {
        return List.of(statusStart, content.status(), END);
    }

    private static ReplyFragment metadataEnd(String resourceVersion) {
        return ReplyFragment.of(",\"resourceVersion\":\"" + resourceVersion + "\"}");
    }

    private static ReplyFragment between(String before, ReplyFragment middle, String after) {
        return ReplyFragment.of(ReplyFragment.join(List.of(ReplyFragment.of(before), middle, ReplyFragment.of(after))));
    }

    private static SortedMap<String, String> labels(CatalogOrigin origin, PackageContent content) {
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
