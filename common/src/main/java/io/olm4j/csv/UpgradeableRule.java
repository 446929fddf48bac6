package io.olm4j.csv;

import io.olm4j.api.Condition;
import io.olm4j.api.operatorcondition.ConditionOverride;
import io.olm4j.api.operatorcondition.OperatorCondition;
import java.util.Objects;
import java.util.Optional;

/** Reads from an OperatorCondition whether its operator may be replaced now. */
public final class UpgradeableRule {
    private static final String UPGRADEABLE = "Upgradeable";

    private UpgradeableRule() {}

    /** Why it may not be. An override decides alone. */
    public static Optional<String> blockage(OperatorCondition object) {
        return cause(object)
                .map(cause -> "the operator " + object.getMetadata().getName() + " is not upgradeable: " + cause);
    }

    private static Optional<String> cause(OperatorCondition object) {
        for (ConditionOverride override : object.spec().overrides()) {
            if (override.type().equals(UPGRADEABLE)) {
                return override.status().equals(Condition.TRUE)
                        ? Optional.empty()
                        : Optional.of("an override in its OperatorCondition says " + override.reason() + ": "
                                + override.message());
            }
        }
        Optional<Condition> mirrored = Condition.find(object.status().conditions(), UPGRADEABLE);
        // What the operator has just said counts at once, before it is mirrored.
        return Condition.find(object.spec().conditions(), UPGRADEABLE)
                .or(() -> mirrored)
                .filter(condition -> condition.status().equals(Condition.FALSE))
                .map(condition -> condition.reason() + ": " + condition.message())
                .or(() -> mirrored.filter(condition -> !Objects.equals(
                                condition.observedGeneration(),
                                object.getMetadata().getGeneration()))
                        .map(_ -> "the status of its OperatorCondition is outdated"));
    }
}
