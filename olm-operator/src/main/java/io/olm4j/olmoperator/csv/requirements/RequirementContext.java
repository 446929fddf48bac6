package io.olm4j.olmoperator.csv.requirements;

import io.olm4j.api.Key;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.cache.model.Crd;
import io.olm4j.rbac.Grants;
import java.util.Optional;

/** What requirements are checked against. */
public interface RequirementContext {
    /** Such as {@code v1.33.1+k3s1}. */
    String serverVersion();

    Optional<Crd> crd(String name);

    Optional<ComponentObject> apiService(String name);

    /** Whether discovery lists the kind. */
    boolean serves(String group, String version, String kind);

    Optional<Meta> serviceAccount(Key account);

    /** With an empty namespace, what the account may do everywhere. */
    Grants grants(Key account, String namespace);
}
