package io.olm4j.catalogoperator.installplan.checks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.csv.ClusterServiceVersionSpec.InstallMode;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.csv.CrdUpgrade;
import io.olm4j.csv.InstallModeType;
import io.olm4j.csv.MinKubeVersion;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.BundleProperties;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Holds a ClusterServiceVersion against what the cluster and the OperatorGroup offer.
 *
 * @param planned the manifests that are installed along with it
 */
public record ClusterFit(
        JsonNode csv, String namespace, InstallScope scope, List<ObjectNode> planned, Cluster cluster) {

    /** What only the API server can tell. */
    public interface Cluster {
        String version();

        boolean serves(GroupVersionKind api);
    }

    /** Each thing that it needs and would not get, in words that name the remedy. */
    public List<String> misfits() {
        String minimum = JsonTrees.text(csv, "/spec/minKubeVersion");
        Optional<String> version =
                minimum.isEmpty() ? Optional.empty() : MinKubeVersion.misfit(minimum, cluster.version());
        Stream<String> apis = neededApis()
                .distinct()
                .filter(api ->
                        planned.stream().flatMap(ClusterFit::definedBy).noneMatch(api::equals) && !cluster.serves(api))
                .map(api -> "the cluster does not serve " + api + "; install what provides it");
        return Stream.of(version.stream(), modeMisfit().stream(), apis)
                .flatMap(Function.identity())
                .toList();
    }

    private Optional<String> modeMisfit() {
        List<InstallMode> modes = csv.at("/spec/installModes")
                .valueStream()
                .map(mode -> new InstallMode(
                        JsonTrees.text(mode, "/type"), mode.path("supported").asBoolean()))
                .toList();
        List<String> supported = modes.stream()
                .filter(InstallMode::supported)
                .map(InstallMode::type)
                .toList();
        return InstallModeType.misfit(modes, namespace, scope.targets())
                .filter(_ -> !scope.targets().isEmpty())
                .map(misfit -> misfit + "; give the OperatorGroup targets that suit one of " + supported);
    }

    /** Without those that its catalog declares as dependencies, for which resolution has found a provider. */
    private Stream<GroupVersionKind> neededApis() {
        List<GroupVersionKind> resolved = BundleProperties.fromAnnotation(
                        JsonTrees.annotation(csv, BundleProperties.ANNOTATION))
                .map(BundleProperties::requiredApis)
                .orElse(List.of());
        Stream<GroupVersionKind> crds = Stream.of("owned", "required")
                .flatMap(side ->
                        csv.at("/spec/customresourcedefinitions/" + side).valueStream())
                .filter(crd -> planned.stream().map(JsonTrees::name).noneMatch(JsonTrees.text(crd, "/name")::equals))
                .map(crd -> api(JsonTrees.text(crd, "/name").replaceFirst("^[^.]*\\.", ""), crd));
        Stream<GroupVersionKind> others = Stream.of("/spec/nativeAPIs", "/spec/apiservicedefinitions/required")
                .flatMap(list -> csv.at(list).valueStream())
                .map(api -> api(JsonTrees.text(api, "/group"), api));
        return Stream.concat(crds, others).filter(api -> !resolved.contains(api));
    }

    /** The APIs of a CRD, or the aggregated ones of a ClusterServiceVersion. */
    private static Stream<GroupVersionKind> definedBy(JsonNode manifest) {
        JsonNode spec = manifest.path("spec");
        return Stream.concat(
                CrdUpgrade.served(manifest).stream()
                        .map(version -> new GroupVersionKind(
                                JsonTrees.text(spec, "/group"), version, JsonTrees.text(spec, "/names/kind"))),
                spec.at("/apiservicedefinitions/owned")
                        .valueStream()
                        .map(api -> api(JsonTrees.text(api, "/group"), api)));
    }

    private static GroupVersionKind api(String group, JsonNode description) {
        return new GroupVersionKind(group, JsonTrees.text(description, "/version"), JsonTrees.kind(description));
    }
}
