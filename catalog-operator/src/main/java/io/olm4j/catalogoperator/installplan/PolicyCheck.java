package io.olm4j.catalogoperator.installplan;

import io.olm4j.api.Key;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.Revision;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.json.JsonTrees;
import io.olm4j.policy.Policies;
import io.olm4j.resolution.MoveDirection;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;

/**
 * Holds a plan at its start while the namespace's InstallPolicies stand against it. The plan may be older than they are,
 * and may have been approved outside their windows.
 */
record PolicyCheck(InstallPlan plan, Policies policies, PlanWrites.Tools tools, Instant now) {
    Optional<String> objection(Collection<PlannedObject> objects) {
        return objects.stream()
                .filter(object -> object.kind() == StepKind.CSV
                        && InstallPlans.directionOf(plan, object.csv()) != MoveDirection.ROLLBACK)
                .flatMap(csv -> objection(csv).stream())
                .findFirst();
    }

    private Optional<String> objection(PlannedObject csv) {
        String namespace = plan.getMetadata().getNamespace();
        boolean replaces = InstallPlans.directionOf(plan, csv.csv()) == MoveDirection.DOWNGRADE
                || tools.csvs()
                        .get(namespace, JsonTrees.text(csv.manifest(), "/spec/replaces"))
                        .isPresent();
        if (!replaces && tools.store().ofCsv(new Key(namespace, csv.csv())).isPresent()) {
            return Optional.empty();
        }
        Revision revision =
                Revisions.of(new ReleaseDrafts.Subject(plan, csv.csv(), csv.manifest()).described(), plan, "");
        return policies.refusal(
                        revision.catalogNamespace() + "/" + revision.catalog(),
                        Revisions.packageOf(revision),
                        revision.version())
                .or(this::unverified)
                .or(() -> policies.closedWindow(now).filter(_ -> replaces));
    }

    private Optional<String> unverified() {
        return InstallPlans.isVerifiedUnder(plan, policies.images())
                ? Optional.empty()
                : Optional.of("The plan is older than the keys of InstallPolicy "
                        + String.join(" and ", policies.images().keys().keySet())
                        + ", and waits to be replaced by one whose images are verified.");
    }
}
