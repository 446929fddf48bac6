package io.olm4j.olmoperator.csv.objects;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import java.util.List;
import java.util.Optional;

/** The objects that exist, of the kinds that we make. */
public interface ExistingObjects {
    Optional<ComponentObject> find(Kind kind, Key key);

    /** Those whose owner labels name the ClusterServiceVersion, in whichever namespace. */
    List<ComponentObject> labelledFor(Kind kind, Key csv);
}
