package io.olm4j.resolution;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Solves one set of rules that share bundles, in two stages. First it admits the Subscriptions one at a time, so that
 * one that cannot be satisfied fails alone. Then it gives each choice the best option that leaves a solution.
 */
final class Search {

    private final List<Rule> rules;
    private final Solver solver;
    private final Selection selection;
    private final Set<Bundle> selected = new LinkedHashSet<>();
    private final Map<Bundle, List<Rule.Needs>> needsOf = new HashMap<>();
    private final Queue<OpenNeed> open = new ArrayDeque<>();
    private List<Rule> admitted;

    private record OpenNeed(Rule.Needs needs, @Nullable String subscription) {}

    private Search(List<Rule> rules, Selection selection) {
        this.rules = rules;
        this.solver = new Solver(rules);
        this.selection = selection;
        this.admitted = rules;
    }

    /** Adds the outcome of these rules to the selection. */
    static void run(List<Rule> rules, Selection selection) {
        Search search = new Search(rules, selection);
        search.admit();
        search.choose();
        search.explainHolds();
    }

    private void admit() {
        if (solver.allows(rules, selected)) {
            return;
        }
        admitted = rules.stream().filter(rule -> !asksForChange(rule)).toList();
        for (Rule.Demand demand : ofType(Rule.Demand.class, rules)) {
            List<Rule> goal = asksForChange(demand)
                    ? List.of(demand)
                    : lacks(demand.bundles().getLast());
            if (!tryToAdmit(goal)) {
                List<Rule> conflict = solver.conflict(Solver.concat(goal, admitted), selected);
                selection.failures().put(demand.subscription(), Conflict.explain(conflict));
                ofType(Rule.Misfit.class, conflict)
                        .forEach(misfit ->
                                selection.unavoidable().add(misfit.bundle().origin()));
            }
        }
        // An operator without a Subscription has nowhere to report what it lacks, and must not hold up the others.
        for (Rule.Kept kept : ofType(Rule.Kept.class, rules)) {
            tryToAdmit(lacks(kept.bundle()));
        }
        // Choices follow the order in which the rules were written, not that of admission.
        Set<Rule> accepted = Collections.newSetFromMap(new IdentityHashMap<>());
        accepted.addAll(admitted);
        admitted = rules.stream().filter(accepted::contains).toList();
        if (!solver.allows(admitted, selected)) {
            throw new IllegalStateException("the admitted rules have no solution");
        }
    }

    /** The other rules all hold if everything stays as it is. */
    private static boolean asksForChange(Rule rule) {
        return switch (rule) {
            case Rule.Demand demand -> !(demand.bundles().getLast() instanceof Bundle.Installed);
            case Rule.Needs needs -> needs.bundle() instanceof Bundle.Installed && !needs.metByInstalled();
            default -> false;
        };
    }

    /** The requirements of an installed bundle that nothing installed meets. */
    private List<Rule> lacks(Bundle installed) {
        return rules.stream()
                .filter(rule ->
                        rule instanceof Rule.Needs needs && needs.bundle().equals(installed))
                .filter(Search::asksForChange)
                .toList();
    }

    private boolean tryToAdmit(List<Rule> goal) {
        List<Rule> attempt = Solver.concat(goal, admitted);
        boolean fits = goal.isEmpty() || solver.allows(attempt, selected);
        if (fits) {
            admitted = attempt;
        }
        return fits;
    }

    private void choose() {
        for (Rule.Needs needs : ofType(Rule.Needs.class, admitted)) {
            needsOf.computeIfAbsent(needs.bundle(), _ -> new ArrayList<>()).add(needs);
        }
        for (Rule.Demand demand : ofType(Rule.Demand.class, admitted)) {
            selection.targets().put(demand.subscription(), select(demand.bundles(), demand.subscription()));
        }
        ofType(Rule.Kept.class, admitted).forEach(kept -> select(kept.bundles(), null));
        while (!open.isEmpty()) {
            OpenNeed next = open.remove();
            Bundle provider = select(next.needs().options(), next.subscription());
            selection.links().add(new Selection.Link(next.needs(), provider, next.subscription()));
        }
    }

    private Bundle select(List<Bundle> options, @Nullable String subscription) {
        for (Bundle option : options) {
            if (selected.contains(option)) {
                return option;
            }
        }
        for (Bundle option : options) {
            selected.add(option);
            if (solver.lastSolutionHas(option) || solver.allows(admitted, selected)) {
                needsOf.getOrDefault(option, List.of()).forEach(needs -> open.add(new OpenNeed(needs, subscription)));
                return option;
            }
            selected.remove(option);
        }
        throw new IllegalStateException("a solution exists, yet it has none of " + options);
    }

    private void explainHolds() {
        for (Rule.Demand demand : ofType(Rule.Demand.class, admitted)) {
            Bundle best = demand.bundles().getFirst();
            if (best instanceof Bundle.Offered && !selection.moves(demand.subscription())) {
                selection.holds().put(demand.subscription(), explainHold(best));
            }
        }
    }

    private Hold explainHold(Bundle best) {
        String held = best.name() + " is available, but held back. ";
        if (solver.allows(admitted, List.of(best))) {
            return new Hold(Hold.Cause.CONFLICT, held + "It conflicts with what an older Subscription has chosen.");
        }
        List<Rule> conflict = solver.conflict(admitted, List.of(best));
        return ofType(Rule.Misfit.class, conflict).stream()
                .findFirst()
                .map(misfit -> misfit.bundle().equals(best)
                        ? misfit.hold()
                        : new Hold(misfit.hold().cause(), held + misfit.hold().message()))
                .orElseGet(() -> new Hold(
                        Hold.Cause.CONFLICT, held + Conflict.explain(conflict).message()));
    }

    static <T extends Rule> List<T> ofType(Class<T> type, List<Rule> rules) {
        return rules.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
