package io.olm4j.catalogoperator.release.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.Key;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.ReleaseSpec;
import io.olm4j.api.release.Revision;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.BundleProperties;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the InstallPlans that are left in a namespace tell of an operator without a record. */
public record PastPlans(List<InstallPlan> plans) {
    public Revision revisionOf(InstalledCsv csv) {
        InstallPlan plan = lastFor(csv.name()).orElse(null);
        ObjectReference account = plan == null ? null : plan.status().attenuatedServiceAccountRef();
        return Revisions.of(csv, plan, account == null ? "" : requireNonNullElse(account.getName(), ""));
    }

    /** What the last plan for a ClusterServiceVersion wrote beside it. */
    public List<ObjectId> objectsOf(String csv) {
        return lastFor(csv).stream()
                .flatMap(plan -> written(plan)
                        .filter(step -> step.resolving().equals(csv))
                        .flatMap(step -> idOf(plan, step).stream()))
                .toList();
    }

    /** Whether some plan wrote the object, or found it. */
    public boolean met(ObjectId id) {
        return plans.stream().anyMatch(plan -> stepsFor(plan, id).findAny().isPresent());
    }

    /** A plan's status can be forged, but not the times of creation: no plan made an object that is older than it. */
    public boolean created(ObjectId id, JsonNode live, ReleaseSpec release) {
        String created = JsonTrees.text(live, "/metadata/creationTimestamp");
        return JsonTrees.label(live, Labels.MANAGED).equals("true")
                && plans.stream()
                        .filter(plan -> created.compareTo(plan.getMetadata().getCreationTimestamp()) >= 0)
                        .anyMatch(plan -> stepsFor(plan, id)
                                .anyMatch(step ->
                                        step.status() == StepStatus.CREATED && isOf(release, plan, step.resolving())));
    }

    private Optional<InstallPlan> lastFor(String csv) {
        return plans.stream()
                .filter(plan -> written(plan).anyMatch(step -> step.resolving().equals(csv)))
                .max(Comparator.comparingLong(InstallPlans::generation));
    }

    private static boolean isOf(ReleaseSpec release, InstallPlan plan, String csv) {
        return release.csvNames().contains(csv)
                || plan.status().bundleLookups().stream()
                        .filter(lookup -> lookup.identifier().equals(csv))
                        .flatMap(lookup ->
                                BundleProperties.fromAnnotation(requireNonNullElse(lookup.properties(), "")).stream())
                        .map(BundleProperties::packageName)
                        .anyMatch(release.packageName()::equals);
    }

    private static Stream<Step> stepsFor(InstallPlan plan, ObjectId id) {
        return written(plan).filter(step -> idOf(plan, step).filter(id::equals).isPresent());
    }

    private static Stream<Step> written(InstallPlan plan) {
        return plan.status().plan().stream()
                .filter(step -> step.status() == StepStatus.CREATED || step.status() == StepStatus.PRESENT);
    }

    private static Optional<ObjectId> idOf(InstallPlan plan, Step step) {
        StepKind stepKind = StepKind.of(step);
        return BundleKinds.named(
                        stepKind == StepKind.OTHER
                                ? step.resource().kind()
                                : stepKind.type().name())
                .filter(_ ->
                        !stepKind.keepsExisting() && !step.resource().name().isEmpty())
                .map(kind -> ObjectId.of(
                        kind,
                        new Key(
                                BundleKinds.NAMESPACED.contains(kind)
                                        ? plan.getMetadata().getNamespace()
                                        : "",
                                step.resource().name())));
    }
}
