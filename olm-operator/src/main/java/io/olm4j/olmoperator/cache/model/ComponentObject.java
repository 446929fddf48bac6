package io.olm4j.olmoperator.cache.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.naming.Meta;

/** An object that is kept whole, because we compare and update it. The tree must not be changed. */
public record ComponentObject(Meta meta, ObjectNode tree) {
    public static ComponentObject of(ObjectNode object) {
        return new ComponentObject(Meta.of(object), object);
    }

    public String annotation(String key) {
        return tree.at("/metadata/annotations").path(key).asText();
    }
}
