package io.olm4j.olmoperator.operatorgroup.membership;

import io.olm4j.api.Condition;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Makes conditions whose time moves only with their status, so that an unchanged one is never written. */
public final class SteadyConditions {
    private final List<Condition> recorded;
    private final Instant now;

    public SteadyConditions(List<Condition> recorded, Instant now) {
        this.recorded = recorded;
        this.now = now.truncatedTo(ChronoUnit.SECONDS);
    }

    public Condition of(String type, boolean holds, String reason, String message) {
        Instant since = Condition.find(recorded, type)
                .filter(old -> old.holds() == holds)
                .map(Condition::lastTransitionTime)
                .orElse(now);
        return new Condition(type, holds ? Condition.TRUE : Condition.FALSE, reason, message, null, since);
    }
}
