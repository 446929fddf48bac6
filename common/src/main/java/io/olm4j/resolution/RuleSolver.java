package io.olm4j.resolution;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sat4j.core.VecInt;
import org.sat4j.minisat.SolverFactory;
import org.sat4j.specs.ContradictionException;
import org.sat4j.specs.ISolver;
import org.sat4j.specs.TimeoutException;

/**
 * Answers whether some of a set of rules can hold together. Each rule is encoded once, behind a switch variable, and
 * a question turns on the switches that it asks about.
 */
final class RuleSolver {

    // Counted in dead ends and not in seconds, so that a busy machine gives the same answer.
    private static final int MAX_DEAD_ENDS = 100_000;

    private final ISolver sat = SolverFactory.newLight();
    private final Map<Bundle, Integer> bundles = new HashMap<>();
    private final IdentityHashMap<ResolutionRule, Integer> switches = new IdentityHashMap<>();
    private final List<int[]> clauses = new ArrayList<>();
    private final BitSet lastSolution = new BitSet();
    private int variables;

    /** The search gave up. */
    static final class TooHardException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooHardException(TimeoutException cause) {
            super("the search met " + MAX_DEAD_ENDS + " dead ends", cause);
        }
    }

    RuleSolver(List<ResolutionRule> rules) {
        rules.forEach(this::encode);
        sat.newVar(variables);
        sat.setTimeoutOnConflicts(MAX_DEAD_ENDS);
        try {
            for (int[] clause : clauses) {
                sat.addClause(new VecInt(clause));
            }
        } catch (ContradictionException e) {
            throw new IllegalStateException("every clause holds when all variables are false", e);
        }
    }

    /** Whether the rules can all hold with these bundles selected. */
    boolean allows(Collection<? extends ResolutionRule> rules, Collection<Bundle> selected) {
        VecInt assumptions = new VecInt(rules.size() + selected.size());
        rules.forEach(rule -> assumptions.push(Objects.requireNonNull(switches.get(rule))));
        selected.forEach(bundle -> assumptions.push(variable(bundle)));
        try {
            if (!sat.isSatisfiable(assumptions)) {
                return false;
            }
        } catch (TimeoutException e) {
            throw new TooHardException(e);
        }
        lastSolution.clear();
        IntStream.of(sat.model()).filter(literal -> literal > 0).forEach(lastSolution::set);
        return true;
    }

    /** Whether the solution behind the last yes selects the bundle. */
    boolean lastSolutionHas(Bundle bundle) {
        return lastSolution.get(variable(bundle));
    }

    /**
     * Narrows rules that cannot hold with these bundles selected to a conflict from which none can be dropped. Among
     * several it prefers the one with the earliest rules (Junker's QuickXplain), so it does not depend on the search.
     */
    List<ResolutionRule> conflict(List<ResolutionRule> rules, Collection<Bundle> selected) {
        return narrow(List.of(), false, rules, selected);
    }

    private List<ResolutionRule> narrow(
            List<ResolutionRule> given, boolean givenGrew, List<ResolutionRule> suspects, Collection<Bundle> selected) {
        if (givenGrew && !allows(given, selected)) {
            return List.of();
        }
        if (suspects.size() == 1) {
            return suspects;
        }
        List<ResolutionRule> early = suspects.subList(0, suspects.size() / 2);
        List<ResolutionRule> late = suspects.subList(suspects.size() / 2, suspects.size());
        List<ResolutionRule> lateCulprits = narrow(concat(given, early), true, late, selected);
        List<ResolutionRule> earlyCulprits =
                narrow(concat(given, lateCulprits), !lateCulprits.isEmpty(), early, selected);
        return concat(earlyCulprits, lateCulprits);
    }

    static List<ResolutionRule> concat(List<? extends ResolutionRule> first, List<? extends ResolutionRule> second) {
        return Stream.<ResolutionRule>concat(first.stream(), second.stream()).toList();
    }

    private void encode(ResolutionRule rule) {
        int on = ++variables;
        switches.put(rule, on);
        switch (rule) {
            case ResolutionRule.Demand _, ResolutionRule.Kept _ -> atLeastOne(IntStream.of(-on), rule.bundles());
            case ResolutionRule.Needs needs ->
                atLeastOne(IntStream.of(-on, -variable(needs.bundle())), needs.options());
            case ResolutionRule.AtMostOne _ -> atMostOne(on, rule.bundles());
            case ResolutionRule.Replaces(Bundle upgrade, Bundle installed) ->
                clause(-on, -variable(upgrade), -variable(installed));
            case ResolutionRule.Prohibition _ -> rule.bundles().forEach(bundle -> clause(-on, -variable(bundle)));
        }
    }

    private void atLeastOne(IntStream unless, List<Bundle> options) {
        clause(IntStream.concat(unless, options.stream().mapToInt(this::variable))
                .toArray());
    }

    /** A chain of "one so far" variables keeps this linear in the number of bundles. */
    private void atMostOne(int on, List<Bundle> rivals) {
        int takenEarlier = 0;
        for (Bundle bundle : rivals) {
            int taken = ++variables;
            clause(-variable(bundle), taken);
            if (takenEarlier != 0) {
                clause(-takenEarlier, taken);
                if (!(bundle instanceof Bundle.Installed)) {
                    clause(-on, -takenEarlier, -variable(bundle));
                }
            }
            takenEarlier = taken;
        }
    }

    private void clause(int... literals) {
        clauses.add(literals);
    }

    private int variable(Bundle bundle) {
        return bundles.computeIfAbsent(bundle, _ -> ++variables);
    }
}
