package io.olm4j.cli.invocation;

import io.olm4j.resolution.Wording;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** Names that a misspelt one may have meant. */
public final class Suggestions {
    private Suggestions() {}

    /** The end of a sentence, or an empty text if no name is near. */
    public static String of(String typed, Collection<String> names) {
        List<String> near = Wording.nearNames(typed, new TreeSet<>(names));
        return near.isEmpty() ? "" : "; did you mean " + Wording.list(near, "or") + "?";
    }
}
