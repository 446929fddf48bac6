package io.olm4j.catalogoperator.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Events;

/** Names a namespaced object for a request or an Event. */
public final class ObjectReferences {
    private ObjectReferences() {}

    public static Key keyOf(HasMetadata object) {
        return new Key(object.getMetadata().getNamespace(), object.getMetadata().getName());
    }

    public static Events.Subject subject(Kind kind, HasMetadata object) {
        return new Events.Subject(kind, keyOf(object), object.getMetadata().getUid());
    }
}
