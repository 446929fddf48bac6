package io.olm4j.resolution;

import io.olm4j.catalog.BundleOrigin;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Decides which bundles a namespace's Subscriptions get. The same problem always has the same answer. */
public final class Resolver {

    private Resolver() {}

    public static Resolution resolve(ResolutionProblem problem) {
        return resolve(problem, Map.of(), Veto.NONE);
    }

    /**
     * Avoids the bundles that the namespace cannot run. Where that leaves a Subscription with nothing, it gets the best of
     * them after all, whose plan then waits and says for what.
     */
    public static Resolution resolve(ResolutionProblem problem, Map<BundleOrigin, UpgradeHold> misfits, Veto veto) {
        Map<BundleOrigin, UpgradeHold> avoided = new HashMap<>(misfits);
        Map<String, CatalogOffer> offers = new LinkedHashMap<>();
        for (SubscriptionRequest request : problem.requests()) {
            offers.put(request.subscription(), Candidates.offer(request, problem.catalogs()));
        }
        Providers providers = new Providers(problem);
        // Each further round has fewer misfits, or fewer Subscriptions that may move.
        while (true) {
            List<ResolutionRule> rules = RuleBook.write(problem, offers.values(), providers, avoided, veto);
            BundleSelection selection = search(rules);
            if (avoided.keySet().removeAll(selection.unavoidable())) {
                continue;
            }
            InstallGrouping grouping = new InstallGrouping(offers, rules, selection);
            Map<String, ResolutionFailure> waiting = waitingForCatalogs(selection, grouping);
            if (waiting.isEmpty()) {
                return answer(offers, selection, grouping);
            }
            waiting.forEach((subscription, failure) ->
                    offers.computeIfPresent(subscription, (_, offer) -> CatalogOffer.failed(offer.request(), failure)));
        }
    }

    /** Rules that share no bundle cannot affect each other, so each such set is searched alone. */
    private static BundleSelection search(List<ResolutionRule> rules) {
        TiedBundles partition = new TiedBundles();
        for (ResolutionRule rule : rules) {
            List<Bundle> bundles = rule.bundles();
            bundles.forEach(bundle -> partition.tie(bundles.getFirst(), bundle));
        }
        BundleSelection selection = new BundleSelection();
        for (List<ResolutionRule> related :
                partition.split(rules, rule -> rule.bundles().getFirst()).values()) {
            try {
                BundleSearch.run(related, selection);
            } catch (RuleSolver.TooHardException e) {
                String message = "Narrow the choice with a channel or a version: " + e.getMessage() + ".";
                for (ResolutionRule.Demand demand : BundleSearch.ofType(ResolutionRule.Demand.class, related)) {
                    selection.targets().remove(demand.subscription());
                    selection
                            .failures()
                            .put(demand.subscription(), new ResolutionFailure(ResolutionFailure.Kind.INVALID, message));
                }
            }
        }
        return selection;
    }

    /** The Subscriptions whose move would be decided by a catalog that has not been read. */
    private static Map<String, ResolutionFailure> waitingForCatalogs(
            BundleSelection selection, InstallGrouping grouping) {
        Map<String, ResolutionFailure> waiting = new HashMap<>();
        for (BundleSelection.Link link : selection.links()) {
            if (link.provider() instanceof Bundle.Unknown unknown) {
                String message = "Waiting for CatalogSource %s, the best place for an operator %s, which %s needs. %s"
                        .formatted(
                                unknown.catalog().key(),
                                link.needs().requirement().describe(),
                                link.needs().bundle().name(),
                                unknown.cause());
                String origin = link.subscription();
                List<String> affected = origin != null && selection.moves(origin)
                        ? List.of(origin)
                        : grouping.subscriptionsTiedTo(unknown);
                affected.stream()
                        .filter(selection::moves)
                        .forEach(name -> waiting.putIfAbsent(
                                name, new ResolutionFailure(ResolutionFailure.Kind.CATALOG_UNREAD, message)));
            }
        }
        return waiting;
    }

    private static Resolution answer(
            Map<String, CatalogOffer> offers, BundleSelection selection, InstallGrouping grouping) {
        Map<String, ResolutionFailure> failures = new TreeMap<>(selection.failures());
        Map<String, UpgradeHold> holds = new TreeMap<>(selection.holds());
        offers.forEach((subscription, offer) -> {
            if (offer.failure() != null) {
                failures.put(subscription, offer.failure());
            }
            if (offer.hold() != null) {
                holds.putIfAbsent(subscription, offer.hold());
            }
        });
        return new Resolution(grouping.groups(), failures, holds);
    }
}
