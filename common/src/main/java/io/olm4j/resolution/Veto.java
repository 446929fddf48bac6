package io.olm4j.resolution;

import java.util.Optional;

/** What the administrator forbids. Unlike a misfit, a vetoed bundle is not chosen even where nothing else is left. */
@FunctionalInterface
public interface Veto {
    Veto NONE = (_, _) -> Optional.empty();

    /** Why the bundle must not be installed, if it must not. Repair and rollback are not asked about. */
    Optional<String> against(Bundle.Offered bundle, boolean isUpgrade);
}
