package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.installplan.Step;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.controller.ApiException;
import io.olm4j.json.JsonTrees;

/** Ends a pass over a plan before its last step. */
final class ExecutionHaltedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient ExecutionOutcome outcome;

    ExecutionHaltedException(ExecutionOutcome.Kind kind, String message) {
        super(message, null, false, false);
        this.outcome = new ExecutionOutcome(kind, message);
    }

    /** The failure of a request that was made for a step. */
    static ExecutionHaltedException of(Step step, ApiException failure) {
        boolean passing = failure.isPassing() || failure.isForbidden();
        return new ExecutionHaltedException(
                passing ? ExecutionOutcome.Kind.PASSING_ERROR : ExecutionOutcome.Kind.REFUSED,
                "error creating " + step.resource().kind() + " "
                        + step.resource().name() + ": " + failure.getMessage());
    }

    ExecutionOutcome outcome() {
        return outcome;
    }

    /** Nothing can be decided about an object that is on its way out. */
    static ObjectNode unlessBeingDeleted(ObjectNode object) {
        if (JsonTrees.isBeingDeleted(object)) {
            throw new ExecutionHaltedException(
                    ExecutionOutcome.Kind.PASSING_ERROR,
                    "waiting for the old " + JsonTrees.kind(object) + " " + JsonTrees.name(object) + " to be deleted");
        }
        return object;
    }
}
