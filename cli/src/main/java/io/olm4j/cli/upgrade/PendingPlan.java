package io.olm4j.cli.upgrade;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.catalog.BundlePointer;
import io.olm4j.cli.catalog.BundleContent;
import io.olm4j.cli.catalog.BundleLoader;
import io.olm4j.cli.operator.SubscribedOperator;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.resolution.BundleProperties;
import io.olm4j.summary.PlanSummary;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An InstallPlan that has not been carried out, as it was when it was read. */
record PendingPlan(ObjectNode plan) {
    static Optional<PendingPlan> of(SubscribedOperator operator) {
        ObjectReference reference = operator.subscription().status().installPlanRef();
        return Optional.ofNullable(reference)
                .flatMap(named ->
                        operator.cluster().api().get(Kind.INSTALL_PLAN, new Key(operator.namespace(), named.getName())))
                .map(PendingPlan::new)
                .filter(pending -> !text(pending.plan, "/status/phase").equals(InstallPlanPhase.COMPLETE.toString()));
    }

    Key key() {
        return Key.of(plan);
    }

    boolean isApproved() {
        return plan.at("/spec/approved").asBoolean();
    }

    List<String> csvs() {
        return JsonTrees.texts(plan.at("/spec/clusterServiceVersionNames"));
    }

    /** What catalog-operator says that it changes. Data that would be lost comes first. */
    List<String> summary() {
        Stream<String> losses = JsonTrees.annotation(plan, Annotations.DROPS)
                .lines()
                .map(loss -> "! Data would be lost, in CRD " + loss);
        String changes = JsonTrees.annotation(plan, PlanSummary.ANNOTATION);
        return Stream.concat(
                        losses,
                        changes.isEmpty()
                                ? csvs().stream().map(csv -> "! " + csv + ": the plan does not say what this changes")
                                : changes.lines())
                .toList();
    }

    /** Whether the other would do just what this one was shown to do. Labels, owners and conditions may have changed. */
    boolean isSameAs(PendingPlan other) {
        return Stream.of("/metadata/uid", "/spec/clusterServiceVersionNames", "/status/plan", "/status/bundleLookups")
                        .allMatch(field -> plan.at(field).equals(other.plan.at(field)))
                && summary().equals(other.summary());
    }

    /** The manifests of one of its bundles, from its own steps or from where those point. */
    BundleContent bundle(String csv, BundleLoader loader) {
        List<ObjectNode> manifests = plan.at("/status/plan")
                .valueStream()
                .filter(step -> text(step, "/resolving").equals(csv)
                        && !text(step, "/resource/manifest").isEmpty())
                .map(step -> JsonTrees.parseObject(text(step, "/resource/manifest")))
                .toList();
        return manifests.stream()
                .flatMap(manifest -> BundlePointer.from(manifest).stream())
                .findFirst()
                .map(BundlePointer::origin)
                .map(origin -> loader.load(
                        key().namespace(),
                        new Key(origin.catalog().namespace(), origin.catalog().name()),
                        origin.packageName(),
                        csv,
                        origin.image()))
                .orElseGet(() -> inline(csv, manifests, loader));
    }

    /** Steps also hold what olm4j generates, so the catalog's own copy compares better with another release's. */
    private BundleContent inline(String csv, List<ObjectNode> manifests, BundleLoader loader) {
        JsonNode resource =
                JsonTrees.find(plan.at("/status/plan"), "resolving", csv).path("resource");
        String packageName = manifests.stream()
                .flatMap(manifest ->
                        BundleProperties.fromAnnotation(JsonTrees.annotation(manifest, BundleProperties.ANNOTATION))
                                .stream())
                .map(BundleProperties::packageName)
                .findFirst()
                .orElse("");
        return loader.load(
                key().namespace(),
                new Key(text(resource, "/sourceNamespace"), text(resource, "/sourceName")),
                packageName,
                csv,
                "");
    }
}
