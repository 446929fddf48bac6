package io.olm4j.api.release;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.olm4j.api.ApiRecord;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where an object is. Two ids that differ only in the version of their API are equal, since they mean one object. */
@ApiRecord
public record ObjectId(
        @Required String apiVersion,
        @Required String kind,
        @Required String plural,

        @JsonPropertyDescription("Empty for a cluster-scoped object.") @Required
        String namespace,

        @Required String name) {

    public static ObjectId of(Kind type, Key key) {
        return new ObjectId(type.apiVersion(), type.name(), type.plural(), key.namespace(), key.name());
    }

    public Kind type() {
        return new Kind(apiVersion, kind, plural);
    }

    public Key key() {
        return new Key(namespace, name);
    }

    public boolean hasType(Kind other) {
        return kind.equals(other.name()) && type().group().equals(other.group());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObjectId id && key().equals(id.key()) && hasType(id.type());
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, namespace, name);
    }

    @Override
    public String toString() {
        return kind + " " + key();
    }
}
