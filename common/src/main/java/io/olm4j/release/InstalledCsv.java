package io.olm4j.release;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalog.Property;
import io.olm4j.csv.CopyMarks;
import io.olm4j.csv.DeploymentPatches;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.BundleProperties;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Subscriptions need to know of a ClusterServiceVersion. Absent text is empty.
 *
 * @param properties those of its annotation, or else the APIs that it owns and requires
 * @param targets the namespaces that it serves, joined by commas; empty if all or unknown
 * @param since when it entered its phase
 * @param containers by the name of their Deployment, as patches know them
 */
public record InstalledCsv(
        String name,
        String version,
        String replaces,
        List<Property> properties,
        @Nullable CsvPhase phase,
        String reason,
        String message,
        boolean terminating,
        List<String> ownedCrds,
        String targets,
        Instant since,
        Map<String, List<String>> containers) {

    /** Null for a copy, which is not installed in the namespace that shows it. */
    public static @Nullable InstalledCsv read(JsonNode object) {
        return CopyMarks.isCopy(object) ? null : of(object);
    }

    /** Whatever marks it has, as the manifest in a bundle may. */
    public static InstalledCsv of(JsonNode object) {
        JsonNode metadata = object.path("metadata");
        JsonNode spec = object.path("spec");
        JsonNode status = object.path("status");

        return new InstalledCsv(
                metadata.path("name").asText(),
                spec.path("version").asText(""),
                spec.path("replaces").asText(""),
                BundleProperties.fromAnnotation(metadata.path("annotations")
                                .path(BundleProperties.ANNOTATION)
                                .asText(""))
                        .orElseGet(() -> declaredApis(spec)),
                CsvPhase.of(status.path("phase").asText("")),
                status.path("reason").asText(""),
                status.path("message").asText(""),
                metadata.has("deletionTimestamp"),
                spec.at("/customresourcedefinitions/owned")
                        .valueStream()
                        .map(crd -> crd.path("name").asText())
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList(),
                metadata.path("annotations").path("olm.targetNamespaces").asText(""),
                JsonTrees.instant(status.path("lastTransitionTime")),
                spec.at("/install/spec/deployments")
                        .valueStream()
                        .collect(Collectors.toMap(
                                listed -> JsonTrees.text(listed, "/name"),
                                listed -> DeploymentPatches.containersOf(listed.path("spec")),
                                (first, _) -> first)));
    }

    /** Stands for one of which only the name is left. */
    public static InstalledCsv gone(String name) {
        return new InstalledCsv(name, "", "", List.of(), null, "", "", true, List.of(), "", Instant.EPOCH, Map.of());
    }

    private static List<Property> declaredApis(JsonNode spec) {
        return Stream.concat(
                        apis(spec, "owned").map(api -> BundleProperties.ofApi(BundleProperties.GVK, api)),
                        apis(spec, "required").map(api -> BundleProperties.ofApi(BundleProperties.GVK_REQUIRED, api)))
                .toList();
    }

    private static Stream<GroupVersionKind> apis(JsonNode spec, String relation) {
        Stream<GroupVersionKind> crds = spec.path("customresourcedefinitions")
                .path(relation)
                .valueStream()
                .map(crd -> {
                    String name = crd.path("name").asText();
                    return api(name.substring(name.indexOf('.') + 1), crd);
                });
        Stream<GroupVersionKind> services = spec.path("apiservicedefinitions")
                .path(relation)
                .valueStream()
                .map(service -> api(service.path("group").asText(), service));
        return Stream.concat(crds, services);
    }

    private static GroupVersionKind api(String group, JsonNode description) {
        return new GroupVersionKind(
                group,
                description.path("version").asText(),
                description.path("kind").asText());
    }

    /** Empty unless a plan recorded it. */
    public String packageName() {
        return BundleProperties.packageName(properties);
    }

    /** Whether a successor is taking over from it. */
    public boolean isMakingWay() {
        return phase == CsvPhase.REPLACING || phase == CsvPhase.DELETING;
    }

    public boolean serves(String namespace) {
        return targets.isEmpty() || List.of(targets.split(",")).contains(namespace);
    }

    /** As the resolver sees it. One that does not know its package takes that of its Subscription, if it has one. */
    public Bundle.Installed asBundle(String namespace, @Nullable String subscribedPackage) {
        List<Property> all = new ArrayList<>(properties);
        if (subscribedPackage != null && packageName().isEmpty()) {
            all.add(BundleProperties.ofPackage(subscribedPackage, version));
        }
        return new Bundle.Installed(namespace, name, version, all);
    }
}
