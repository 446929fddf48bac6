package io.olm4j.olmoperator.operatorgroup.membership;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The namespaces that a group serves. As in its status, the empty name stands for all of them. */
public record Targets(SortedSet<String> names) {
    public static final String EVERY_NAMESPACE = "";
    public static final Targets ALL = of(List.of(EVERY_NAMESPACE));

    public static Targets of(Collection<String> names) {
        return new Targets(Collections.unmodifiableSortedSet(new TreeSet<>(names)));
    }

    public boolean isAll() {
        return names.contains(EVERY_NAMESPACE);
    }

    public boolean includes(String namespace) {
        return isAll() || names.contains(namespace);
    }
}
