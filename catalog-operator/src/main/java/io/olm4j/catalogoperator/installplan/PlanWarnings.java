package io.olm4j.catalogoperator.installplan;

import io.micrometer.core.instrument.Counter;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.ObjectId;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.controller.Events;
import java.util.ArrayList;
import java.util.List;

/** Turns what is worth knowing of a pass, but stops nothing, into Events on its plan. */
record PlanWarnings(Events events, Counter counter, InstallPlan plan) {
    void fromCrdCheck(String text) {
        events.warning(subject(), "CRDValidation", text);
    }

    OfStep ofStep(int index) {
        return new OfStep(this, "status.plan[" + index + "]", new ArrayList<>());
    }

    private Events.Subject subject() {
        return ObjectReferences.subject(Kind.INSTALL_PLAN, plan);
    }

    /** Gathers the API server's warnings about one step into one Event. */
    record OfStep(PlanWarnings plan, String fieldPath, List<String> texts) implements ObjectInstaller.Listener {
        @Override
        public void warned(String text) {
            texts.add(text);
        }

        @Override
        public void overridden(ObjectId id, List<String> paths) {
            if (!paths.isEmpty()) {
                String message = id + " keeps the values that somebody changed, in place of the bundle's: "
                        + String.join(", ", paths);
                plan.events().warning(plan.subject(), fieldPath, "ChangesKept", message);
            }
        }

        @Override
        public void recreated(ObjectId id) {
            plan.events()
                    .warning(
                            plan.subject(),
                            fieldPath,
                            "Recreated",
                            id + " was deleted and created again, since an immutable field has changed.");
        }

        void flush() {
            if (!texts.isEmpty()) {
                plan.counter().increment();
                plan.events().warning(plan.subject(), fieldPath, "AppliedWithWarnings", String.join("; ", texts));
            }
        }
    }
}
