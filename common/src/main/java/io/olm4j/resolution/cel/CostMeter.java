package io.olm4j.resolution.cel;

import org.projectnessie.cel.common.types.ref.Val;
import org.projectnessie.cel.common.types.traits.Sizer;

/** Counts the work of one evaluation. The count depends on the input alone, so every machine stops at the same step. */
final class CostMeter {

    private static final long LIMIT = 200_000;
    private static final int ELEMENTS_PER_UNIT = 16;

    private long spent;

    void reset() {
        spent = 0;
    }

    /** Charges for one step. Large values cost more, which stops a rule that keeps doubling a string or list. */
    void observe(Val result) {
        charge(result instanceof Sizer sized ? 1 + sized.size().intValue() / ELEMENTS_PER_UNIT : 1);
    }

    void charge(long units) {
        spent += Math.min(units, LIMIT + 1);
        check();
    }

    void check() {
        if (spent > LIMIT) {
            throw new CelException("the rule exceeds the cost limit of " + LIMIT + " steps");
        }
    }
}
