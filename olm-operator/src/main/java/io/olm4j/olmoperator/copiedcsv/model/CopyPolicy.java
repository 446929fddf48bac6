package io.olm4j.olmoperator.copiedcsv.model;

import io.olm4j.api.Condition;
import io.olm4j.api.Key;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.olmconfig.OlmConfig;
import io.olm4j.api.olmconfig.OlmConfigSpec;
import io.olm4j.csv.Csv;
import io.olm4j.olmoperator.operatorgroup.membership.CopyScope;
import io.olm4j.olmoperator.operatorgroup.membership.SteadyConditions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Says which namespaces get copies. Turning copies off concerns global operators only, and spares some namespaces. */
public record CopyPolicy(boolean disabled, List<String> protectedNamespaces) {
    private static final String CONDITION = "DisabledCopiedCSVs";
    private static final Duration PASSING = Duration.ofSeconds(10);
    private static final String DISABLED = "CopiedCSVsDisabled";

    public static CopyPolicy of(Optional<OlmConfig> config, List<String> protectedNamespaces) {
        return new CopyPolicy(
                config.map(found -> found.spec().features())
                        .map(OlmConfigSpec.Features::disableCopiedCSVs)
                        .orElse(false),
                protectedNamespaces);
    }

    /** Whether a copy that is in this namespace stays. */
    public boolean keeps(Key original, CopyScope reach, String namespace) {
        return !namespace.equals(original.namespace()) && reach.holdsIn(namespace) && !bars(reach, namespace);
    }

    /** Whether a copy is made in this namespace and follows its original. */
    public boolean wants(Key original, CopyScope reach, String namespace) {
        return reach.spreadsTo(namespace) && keeps(original, reach, namespace);
    }

    /**
     * How long to leave an operator's copies as they are. A phase that will soon pass is not worth a write to every
     * namespace. The copies in listed targets cannot wait, since they own the operator's roles there.
     */
    public static Optional<Duration> pause(Csv original, CopyScope reach, Instant now) {
        boolean settled = original.isIn(CsvPhase.SUCCEEDED) || original.isIn(CsvPhase.FAILED);
        return Optional.ofNullable(original.status().lastTransitionTime())
                .filter(_ -> reach.isGlobal() && !settled)
                .map(entered -> Duration.between(now, entered.plus(PASSING)))
                .filter(left -> left.isPositive() && left.compareTo(PASSING) <= 0);
    }

    public boolean bars(CopyScope reach, String namespace) {
        return disabled && reach.isGlobal() && !protectedNamespaces.contains(namespace);
    }

    public Condition condition(SteadyConditions conditions, boolean barredCopiesRemain) {
        if (!disabled) {
            return conditions.of(CONDITION, false, "CopiedCSVsEnabled", "Operators are copied to their targets");
        }
        return barredCopiesRemain
                ? conditions.of(CONDITION, false, DISABLED, "The copies of global operators are being removed")
                : conditions.of(CONDITION, true, DISABLED, "Global operators are not copied");
    }

    /** Whether the status says that copies were off when it was written. */
    public static boolean wasDisabled(OlmConfig config) {
        return Condition.find(config.status().conditions(), CONDITION)
                .filter(condition -> condition.reason().equals(DISABLED))
                .isPresent();
    }
}
