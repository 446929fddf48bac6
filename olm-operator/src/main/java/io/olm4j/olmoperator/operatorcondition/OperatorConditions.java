package io.olm4j.olmoperator.operatorcondition;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.operatorcondition.OperatorCondition;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.UpgradeableRule;
import jakarta.inject.Singleton;
import java.util.Optional;

/** The cluster's OperatorConditions. Each has the key of its ClusterServiceVersion. */
@Singleton
public final class OperatorConditions {
    private final Cache<OperatorCondition> cache;

    OperatorConditions(ControllerRuntime cluster) {
        cache = cluster.watch(Kind.OPERATOR_CONDITION).as(OperatorCondition.class);
    }

    public Cache<OperatorCondition> cache() {
        return cache;
    }

    /** Why this ClusterServiceVersion may not be replaced now, if it may not. */
    public Optional<String> upgradeBlockage(Key csv) {
        return cache.get(csv).flatMap(UpgradeableRule::blockage);
    }
}
