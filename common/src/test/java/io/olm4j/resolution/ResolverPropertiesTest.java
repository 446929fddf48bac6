package io.olm4j.resolution;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.resolution.RandomWorld.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

class ResolverPropertiesTest {

    @Property(seed = "1", tries = 3000, shrinking = ShrinkingMode.OFF)
    void agreesWithBruteForce(@ForAll long seed) {
        RandomWorld world = RandomWorld.of(seed);
        BruteForce expected = new BruteForce(world);
        Scenario scenario = world.scenario();
        List<Item> added =
                expected.chosen.stream().filter(item -> !item.installed()).toList();
        List<String> installs = scenario.installs();

        assertThat(scenario.resolve().failures().keySet()).as("%s", world).isEqualTo(expected.failed);
        assertThat(installs)
                .as("%s", world)
                .isSubsetOf(added.stream().map(Item::name).toList())
                .containsAll(added.stream()
                        .filter(item -> world.subscribed().contains(item.packageName()))
                        .map(Item::name)
                        .toList());
        // What an installed operator lacks comes only along with another change, so then the two may differ.
        if (world.installed().stream()
                .flatMap(item -> item.needs().stream())
                .allMatch(need -> world.installed().stream().anyMatch(need::metBy))) {
            assertThat(installs).as("%s", world).hasSameSizeAs(added);
        }
    }

    @Property(seed = "2", tries = 300, shrinking = ShrinkingMode.OFF)
    void givesTheSameWordsEveryTime(@ForAll long seed) {
        Resolution first = RandomWorld.of(seed).scenario().resolve();
        assertThat(RandomWorld.of(seed).scenario().resolve()).hasToString(first.toString());
    }

    @Property(seed = "3", tries = 300, shrinking = ShrinkingMode.OFF)
    void conflictsAreMinimal(@ForAll long seed) {
        ResolutionProblem problem = RandomWorld.of(seed).scenario().problem();
        List<CatalogOffer> offers = problem.requests().stream()
                .map(request -> Candidates.offer(request, problem.catalogs()))
                .toList();
        List<ResolutionRule> rules = RuleBook.write(problem, offers, new Providers(problem), Map.of(), Veto.NONE);
        RuleSolver solver = new RuleSolver(rules);
        boolean solvable = rules.isEmpty() || solver.allows(rules, List.of());
        Statistics.collect(solvable);
        Statistics.coverage(coverage -> coverage.check(false).count((Predicate<Integer>) count -> count > 50));
        if (solvable) {
            return;
        }
        List<ResolutionRule> conflict = solver.conflict(rules, List.of());
        assertThat(canHold(conflict)).isFalse();
        for (int i = 0; i < conflict.size(); i++) {
            List<ResolutionRule> rest = new ArrayList<>(conflict);
            rest.remove(i);
            assertThat(canHold(rest)).as("%s without rule %d", conflict, i).isTrue();
        }
    }

    private static boolean canHold(List<ResolutionRule> rules) {
        List<Bundle> bundles = rules.stream()
                .flatMap(rule -> rule.bundles().stream())
                .distinct()
                .toList();
        return IntStream.range(0, 1 << bundles.size())
                .anyMatch(bits -> rules.stream()
                        .allMatch(rule -> holds(rule, bundle -> (bits >> bundles.indexOf(bundle) & 1) == 1)));
    }

    private static boolean holds(ResolutionRule rule, Predicate<Bundle> selected) {
        List<Bundle> taken = rule.bundles().stream().filter(selected).toList();
        return switch (rule) {
            case ResolutionRule.Demand _, ResolutionRule.Kept _ -> !taken.isEmpty();
            case ResolutionRule.Needs needs -> !selected.test(needs.bundle()) || taken.size() > 1;
            case ResolutionRule.AtMostOne _ ->
                taken.size() < 2 || taken.stream().allMatch(Bundle.Installed.class::isInstance);
            case ResolutionRule.Replaces _ -> taken.size() < 2;
            case ResolutionRule.Prohibition _ -> taken.isEmpty();
        };
    }
}
