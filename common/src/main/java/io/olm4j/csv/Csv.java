package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersionSpec;
import io.olm4j.api.csv.ClusterServiceVersionStatus;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.controller.ObjectLimits;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.version.Version;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An original ClusterServiceVersion.
 *
 * @param spec without the parts that are only for display; {@code specJson} has them
 * @param problem why the spec cannot be read, in which case {@code spec} is empty or incomplete
 */
public record Csv(
        Meta meta,
        String resourceVersion,
        Instant created,
        Map<String, String> annotations,
        List<String> finalizers,
        ClusterServiceVersionSpec spec,
        String specJson,
        ClusterServiceVersionStatus status,
        @Nullable String problem) {
    public static final String PACKAGES_API = "v1.packages.operators.coreos.com";

    public static final String GROUP = "olm.operatorGroup";
    public static final String TARGETS = "olm.targetNamespaces";

    public static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    /** Binds a tree to a class of the API model. */
    public interface Binder {
        <T> T read(JsonNode tree, Class<T> model);
    }

    /** Takes the tree apart. A spec or status that cannot be read still gives a value, so that it can be reported. */
    public static Csv of(ObjectNode object, Binder binder) {
        ObjectNode tree = object.withObjectProperty("spec");
        String specJson = tree.toString();
        ClusterServiceVersionSpec spec;
        String problem = ObjectLimits.excessOf(object).orElse(null);
        try {
            spec = binder.read(withoutDisplay(tree), ClusterServiceVersionSpec.class);
            Objects.requireNonNull(spec.install(), "install is missing");
        } catch (RuntimeException e) {
            spec = binder.read(
                    JsonTrees.parseObject("{\"displayName\":\"\",\"install\":{\"strategy\":\"\"}}"),
                    ClusterServiceVersionSpec.class);
            problem = "spec cannot be read: " + String.valueOf(e.getMessage()).replaceAll("\\s+", " ");
        }
        ObjectNode metadata = object.withObjectProperty("metadata");
        return new Csv(
                Meta.of(object),
                metadata.path("resourceVersion").asText(),
                JsonTrees.instant(metadata.path("creationTimestamp")),
                JsonTrees.textMap(metadata.withObjectProperty("annotations").without(LAST_APPLIED)),
                JsonTrees.texts(metadata.path("finalizers")),
                spec,
                specJson,
                status(object, binder),
                problem);
    }

    /** Why it cannot be installed in any cluster, its webhooks aside. */
    public Optional<String> strategyFault() {
        return Optional.ofNullable(problem).or(() -> CsvValidation.ofStrategy(spec.install()));
    }

    public Key key() {
        return meta.key();
    }

    public String namespace() {
        return key().namespace();
    }

    public String name() {
        return key().name();
    }

    public boolean isIn(CsvPhase phase) {
        return status.phase() == phase;
    }

    /** False if either has no version. */
    public boolean isLowerThan(Csv other) {
        return version()
                .flatMap(own -> other.version().map(theirs -> own.compareTo(theirs) < 0))
                .orElse(false);
    }

    private Optional<Version> version() {
        return Optional.ofNullable(spec.version()).flatMap(Version::parseLenient);
    }

    /** The name of the ClusterServiceVersion that this one replaces, or an empty text. */
    public String replaces() {
        return Objects.requireNonNullElse(spec.replaces(), "");
    }

    public Map<String, String> ownerLabels() {
        return Labels.ownedBy(Kind.CSV.name(), namespace(), name());
    }

    /** A reference to this object as an owner that neither controls nor blocks deletion. */
    public ObjectNode asOwner() {
        return JsonTrees.object()
                .put("apiVersion", Kind.CSV.apiVersion())
                .put("kind", Kind.CSV.name())
                .put("name", name())
                .put("uid", meta.uid())
                .put("controller", false)
                .put("blockOwnerDeletion", false);
    }

    private static ObjectNode withoutDisplay(ObjectNode spec) {
        for (String definitions : List.of("customresourcedefinitions", "apiservicedefinitions")) {
            spec.path(definitions)
                    .forEach(list -> list.forEach(item -> {
                        if (item instanceof ObjectNode description) {
                            description.retain("name", "group", "version", "kind", "deploymentName", "containerPort");
                        }
                    }));
        }
        return spec.remove(List.of("description", "icon", "relatedImages", "links", "maintainers", "keywords"));
    }

    private static ClusterServiceVersionStatus status(ObjectNode object, Binder binder) {
        try {
            return binder.read(object.withObjectProperty("status"), ClusterServiceVersionStatus.class);
        } catch (RuntimeException unreadable) {
            return ClusterServiceVersionStatus.EMPTY;
        }
    }

    /** Whether it is packageserver's, in either implementation. */
    public boolean servesPackageManifests() {
        return spec().ownedApiServices().stream()
                .anyMatch(api -> api.apiServiceName().equals(PACKAGES_API));
    }
}
