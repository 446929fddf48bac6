package io.olm4j.resolution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Sets of bundles that are tied together, directly or through others. */
final class TiedBundles {

    private final Map<Bundle, Bundle> parents = new HashMap<>();

    void tie(Bundle one, Bundle other) {
        Bundle root = representative(one);
        Bundle otherRoot = representative(other);
        if (!root.equals(otherRoot)) {
            parents.put(otherRoot, root);
        }
    }

    /** The same bundle for every member of a set. */
    Bundle representative(Bundle bundle) {
        Bundle root = bundle;
        for (Bundle parent = parents.get(root); parent != null; parent = parents.get(root)) {
            root = parent;
        }
        if (!root.equals(bundle)) {
            parents.put(bundle, root);
        }
        return root;
    }

    /** Sorts items by the set that their bundle is in, keeping their order. */
    <T> Map<Bundle, List<T>> split(Iterable<T> items, Function<T, Bundle> bundleOf) {
        Map<Bundle, List<T>> sets = new LinkedHashMap<>();
        for (T item : items) {
            sets.computeIfAbsent(representative(bundleOf.apply(item)), _ -> new ArrayList<>())
                    .add(item);
        }
        return sets;
    }
}
