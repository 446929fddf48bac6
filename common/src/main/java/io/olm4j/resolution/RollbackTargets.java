package io.olm4j.resolution;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ways back that a Subscription has, as far as its Release remembers them.
 *
 * @param rollback the last good release, if the installed one has failed and is to be replaced by that
 * @param succeeded the releases that it has run, for when the channel no longer has them
 * @param rolledBack the releases that it has come back from to the installed one
 */
public record RollbackTargets(
        Bundle.@Nullable Offered rollback,
        boolean allowsDowngrade,
        List<Bundle.Offered> succeeded,
        List<Bundle.Offered> rolledBack) {
    public static final RollbackTargets NONE = new RollbackTargets(null, false, List.of(), List.of());
}
