package io.olm4j.catalogoperator.installplan;

import static io.olm4j.catalogoperator.cache.References.subject;

import io.micrometer.core.instrument.Counter;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.controller.Events;
import io.olm4j.controller.Kind;
import java.util.List;

/** Turns the warnings of a pass into Events on its plan. */
record PlanWarnings(Events events, Counter counter, InstallPlan plan) implements InstallPlanExecution.Warnings {
    @Override
    public void fromApi(int step, List<String> texts) {
        counter.increment();
        events.warning(
                subject(Kind.INSTALL_PLAN, plan),
                "status.plan[" + step + "]",
                "AppliedWithWarnings",
                String.join("; ", texts));
    }

    @Override
    public void fromCrdCheck(String text) {
        events.warning(subject(Kind.INSTALL_PLAN, plan), "CRDValidation", text);
    }
}
