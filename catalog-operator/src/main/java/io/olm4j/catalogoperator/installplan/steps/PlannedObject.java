package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.release.ObjectId;
import io.olm4j.naming.Owners;

/** A step with its manifest, which nobody may change, and the place where the API server keeps its object. */
public record PlannedObject(Step step, ObjectNode manifest, ObjectId id) {
    public StepKind kind() {
        return StepKind.of(step);
    }

    /** The ClusterServiceVersion that it is written for. A hand-written step may have only its object to tell. */
    public String csv() {
        if (!step.resolving().isEmpty()) {
            return step.resolving();
        }
        return kind() == StepKind.CSV
                ? id.name()
                : Owners.csvs(manifest).stream().findFirst().orElse("");
    }
}
