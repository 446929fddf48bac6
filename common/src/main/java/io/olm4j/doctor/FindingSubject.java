package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;

/** The object that a finding is about. It need not exist. */
public record FindingSubject(Kind kind, Key key) {
    public static FindingSubject of(Kind kind, JsonNode object) {
        return new FindingSubject(kind, Key.of(object));
    }

    /** Stands for the OperatorGroup that a namespace should have exactly one of. */
    static FindingSubject namespace(String name) {
        return new FindingSubject(Kind.NAMESPACE, Key.clusterScoped(name));
    }

    @Override
    public String toString() {
        return (kind.name() + " " + key).strip();
    }
}
