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
final class BundleSearch {

    private final List<ResolutionRule> rules;
    private final RuleSolver solver;
    private final BundleSelection selection;
    private final Set<Bundle> selected = new LinkedHashSet<>();
    private final Map<Bundle, List<ResolutionRule.Needs>> needsOf = new HashMap<>();
    private final Queue<OpenNeed> open = new ArrayDeque<>();
    private List<ResolutionRule> admitted;

    private record OpenNeed(
            ResolutionRule.Needs needs, @Nullable String subscription) {}

    private BundleSearch(List<ResolutionRule> rules, BundleSelection selection) {
        this.rules = rules;
        this.solver = new RuleSolver(rules);
        this.selection = selection;
        this.admitted = rules;
    }

    /** Adds the outcome of these rules to the selection. */
    static void run(List<ResolutionRule> rules, BundleSelection selection) {
        BundleSearch search = new BundleSearch(rules, selection);
        search.admit();
        search.choose();
        search.explainHolds();
    }

    private void admit() {
        if (solver.allows(rules, selected)) {
            return;
        }
        admitted = rules.stream().filter(rule -> !asksForChange(rule)).toList();
        for (ResolutionRule.Demand demand : ofType(ResolutionRule.Demand.class, rules)) {
            List<ResolutionRule> goal = asksForChange(demand)
                    ? List.of(demand)
                    : lacks(demand.bundles().getLast());
            if (!tryToAdmit(goal)) {
                List<ResolutionRule> conflict = solver.conflict(RuleSolver.concat(goal, admitted), selected);
                selection.failures().put(demand.subscription(), ConflictMessage.explain(conflict));
                ofType(ResolutionRule.Misfit.class, conflict)
                        .forEach(misfit ->
                                selection.unavoidable().add(misfit.bundle().origin()));
            }
        }
        // An operator without a Subscription has nowhere to report what it lacks, and must not hold up the others.
        for (ResolutionRule.Kept kept : ofType(ResolutionRule.Kept.class, rules)) {
            tryToAdmit(lacks(kept.bundle()));
        }
        // Choices follow the order in which the rules were written, not that of admission.
        Set<ResolutionRule> accepted = Collections.newSetFromMap(new IdentityHashMap<>());
        accepted.addAll(admitted);
        admitted = rules.stream().filter(accepted::contains).toList();
        if (!solver.allows(admitted, selected)) {
            throw new IllegalStateException("the admitted rules have no solution");
        }
    }

    /** The other rules all hold if everything stays as it is. */
    private static boolean asksForChange(ResolutionRule rule) {
        return switch (rule) {
            case ResolutionRule.Demand demand -> !(demand.bundles().getLast() instanceof Bundle.Installed);
            case ResolutionRule.Needs needs -> needs.bundle() instanceof Bundle.Installed && !needs.metByInstalled();
            default -> false;
        };
    }

    /** The requirements of an installed bundle that nothing installed meets. */
    private List<ResolutionRule> lacks(Bundle installed) {
        return rules.stream()
                .filter(rule -> rule instanceof ResolutionRule.Needs needs
                        && needs.bundle().equals(installed))
                .filter(BundleSearch::asksForChange)
                .toList();
    }

    private boolean tryToAdmit(List<ResolutionRule> goal) {
        List<ResolutionRule> attempt = RuleSolver.concat(goal, admitted);
        boolean fits = goal.isEmpty() || solver.allows(attempt, selected);
        if (fits) {
            admitted = attempt;
        }
        return fits;
    }

    private void choose() {
        for (ResolutionRule.Needs needs : ofType(ResolutionRule.Needs.class, admitted)) {
            needsOf.computeIfAbsent(needs.bundle(), _ -> new ArrayList<>()).add(needs);
        }
        for (ResolutionRule.Demand demand : ofType(ResolutionRule.Demand.class, admitted)) {
            selection.targets().put(demand.subscription(), select(demand.bundles(), demand.subscription()));
        }
        ofType(ResolutionRule.Kept.class, admitted).forEach(kept -> select(kept.bundles(), null));
        while (!open.isEmpty()) {
            OpenNeed next = open.remove();
            Bundle provider = select(next.needs().options(), next.subscription());
            selection.links().add(new BundleSelection.Link(next.needs(), provider, next.subscription()));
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
        for (ResolutionRule.Demand demand : ofType(ResolutionRule.Demand.class, admitted)) {
            Bundle best = demand.bundles().getFirst();
            if (best instanceof Bundle.Offered && !selection.moves(demand.subscription())) {
                selection.holds().put(demand.subscription(), explainHold(best));
            }
        }
    }

    private UpgradeHold explainHold(Bundle best) {
        String held = best.name() + " is available, but held back. ";
        if (solver.allows(admitted, List.of(best))) {
            return new UpgradeHold(
                    UpgradeHold.Cause.CONFLICT, held + "It conflicts with what an older Subscription has chosen.");
        }
        List<ResolutionRule> conflict = solver.conflict(admitted, List.of(best));
        return ofType(ResolutionRule.Misfit.class, conflict).stream()
                .findFirst()
                .map(misfit -> misfit.bundle().equals(best)
                        ? misfit.hold()
                        : new UpgradeHold(
                                misfit.hold().cause(), held + misfit.hold().message()))
                .orElseGet(() -> new UpgradeHold(
                        UpgradeHold.Cause.CONFLICT,
                        held + ConflictMessage.explain(conflict).message()));
    }

    static <T extends ResolutionRule> List<T> ofType(Class<T> type, List<ResolutionRule> rules) {
        return rules.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
