package io.olm4j.catalogoperator.installplan;

import io.olm4j.catalogoperator.installplan.checks.DataLoss;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What the checks of a plan have found, so that all of it can be told at once. */
record PlanObjections(Set<String> clashes, List<DataLoss> losses) {
    private static final int MOST_CLASHES = 10;

    PlanObjections() {
        this(new LinkedHashSet<>(), new ArrayList<>());
    }

    String describeClashes() {
        String more = clashes.size() > MOST_CLASHES ? " There are " + (clashes.size() - MOST_CLASHES) + " more." : "";
        return clashes.stream().limit(MOST_CLASHES).collect(Collectors.joining(" ")) + more;
    }
}
