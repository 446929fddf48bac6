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

    public static Optional<String> blockage(OperatorCondition object) {
        String subject = "OperatorCondition " + object.getMetadata().getName();
        for (ConditionOverride override : object.spec().overrides()) {
            if (override.type().equals(UPGRADEABLE)) {
                return override.status().equals(Condition.TRUE)
                        ? Optional.empty()
                        : Optional.of("an override in " + subject + " forbids the upgrade: " + override.message());
            }
        }
        Optional<Condition> mirrored = Condition.find(object.status().conditions(), UPGRADEABLE);
        // What the operator has just said counts at once, before it is mirrored.
        return Condition.find(object.spec().conditions(), UPGRADEABLE)
                .or(() -> mirrored)
                .filter(condition -> condition.status().equals(Condition.FALSE))
                .map(condition -> subject + " says that the operator is not upgradeable: " + condition.message())
                .or(() -> mirrored.filter(condition -> !Objects.equals(
                                condition.observedGeneration(),
                                object.getMetadata().getGeneration()))
                        .map(_ -> "the condition Upgradeable in the status of " + subject + " is outdated"));
    }
}
