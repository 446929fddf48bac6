package io.olm4j.catalogoperator.release.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.release.ObjectValues;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Whether a stored object has a manifest's content, given that the API server adds defaults and drops empty values. */
final class EqualContent {
    /** Go's tools write these even when they are unset, and the API server then fills them in. */
    private static final Set<String> DEFAULTED_WHEN_EMPTY = Set.of("targetPort", "apiGroup");

    private static final Set<String> EMPTY = Set.of("", "0", "false");

    private EqualContent() {}

    /** A further rule or subject would be a further grant, so those must match exactly. */
    static boolean matches(JsonNode live, JsonNode desired) {
        Map<String, JsonNode> wanted = ObjectValues.of(desired);
        Set<String> actual = ObjectValues.of(live).keySet();
        wanted.keySet().removeIf(ObjectValues::isMetadata);
        return actual.stream().filter(ObjectValues::isItem).allMatch(wanted::containsKey)
                && wanted.keySet().stream()
                        .allMatch(path -> ObjectValues.isItem(path)
                                ? actual.contains(path)
                                : holds(ObjectValues.segments(path).getLast(), live.at(path), desired.at(path)));
    }

    private static boolean holds(String field, JsonNode actual, JsonNode wanted) {
        if (wanted.isObject()) {
            return wanted.propertyStream()
                    .allMatch(inner -> holds(inner.getKey(), actual.path(inner.getKey()), inner.getValue()));
        }
        if (wanted.isArray()) {
            return actual.size() == wanted.size()
                    && IntStream.range(0, wanted.size()).allMatch(i -> holds(field, actual.path(i), wanted.path(i)));
        }
        boolean mayBeUnset = actual.isMissingNode() || DEFAULTED_WHEN_EMPTY.contains(field);
        return wanted.equals(actual) || wanted.isNull() || (mayBeUnset && EMPTY.contains(wanted.asText()));
    }
}
