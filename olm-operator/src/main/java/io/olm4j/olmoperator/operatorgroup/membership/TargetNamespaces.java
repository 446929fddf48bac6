package io.olm4j.olmoperator.operatorgroup.membership;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The namespaces that a group serves. As in its status, the empty name stands for all of them. */
public record TargetNamespaces(SortedSet<String> names) {
    public static final String EVERY_NAMESPACE = "";
    public static final TargetNamespaces ALL = of(List.of(EVERY_NAMESPACE));

    public static TargetNamespaces of(Collection<String> names) {
        return new TargetNamespaces(Collections.unmodifiableSortedSet(new TreeSet<>(names)));
    }

    public boolean isAll() {
        return names.contains(EVERY_NAMESPACE);
    }

    public boolean includes(String namespace) {
        return isAll() || names.contains(namespace);
    }
}
