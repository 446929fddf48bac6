package io.olm4j.resolution;

import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalog.Property;
import io.olm4j.resolution.cel.CelException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;

/** Writes down the rules for the bundles that the Subscriptions and the installed operators can reach. */
final class RuleBook {

    private final Providers providers;
    private final Map<BundleOrigin, UpgradeHold> misfits;
    private final Veto veto;
    private final Set<Bundle> upgrades = new HashSet<>();
    private final Set<Bundle> returning = new HashSet<>();
    private final List<ResolutionRule> rules = new ArrayList<>();
    private final Set<Bundle> reached = new LinkedHashSet<>();
    private final Queue<Bundle> unexplored = new ArrayDeque<>();

    private RuleBook(Providers providers, Map<BundleOrigin, UpgradeHold> misfits, Veto veto) {
        this.veto = veto;
        this.misfits = misfits;
        this.providers = providers;
    }

    /** The rules, in the order in which choices are made and conflicts are told. */
    static List<ResolutionRule> write(
            ResolutionProblem problem,
            Collection<CatalogOffer> offers,
            Providers providers,
            Map<BundleOrigin, UpgradeHold> misfits,
            Veto veto) {
        RuleBook book = new RuleBook(providers, misfits, veto);
        offers.forEach(book::demand);
        for (Bundle installed : problem.installed()) {
            if (offers.stream()
                    .noneMatch(offer -> installed.equals(offer.request().installed()))) {
                book.add(new ResolutionRule.Kept(installed));
            }
        }
        while (!book.unexplored.isEmpty()) {
            book.explore(book.unexplored.remove());
        }
        book.keepServing(problem.serving());
        book.excludeRivals();
        book.reservePackages(offers);
        return book.rules;
    }

    private void add(ResolutionRule rule) {
        rules.add(rule);
        for (Bundle bundle : rule.bundles()) {
            if (reached.add(bundle)) {
                unexplored.add(bundle);
            }
        }
    }

    private void demand(CatalogOffer offer) {
        List<Bundle> options = new ArrayList<>(offer.bundles());
        Bundle installed = offer.request().installed();
        LostCsv lost = offer.request().lost();
        for (Bundle bundle : offer.bundles()) {
            if (offer.direction() == MoveDirection.ROLLBACK
                    || (lost != null && lost.name().equals(bundle.name()))) {
                returning.add(bundle);
            } else if (installed != null && offer.direction() == MoveDirection.FORWARD) {
                upgrades.add(bundle);
            }
        }
        if (installed != null) {
            options.add(installed);
            offer.bundles().forEach(upgrade -> add(new ResolutionRule.Replaces(upgrade, installed)));
        }
        if (!options.isEmpty()) {
            add(new ResolutionRule.Demand(offer.subscription(), options));
        }
    }

    private void explore(Bundle bundle) {
        boolean offered = bundle instanceof Bundle.Offered;
        if (offered && bundle.values(BundleProperties.DEPRECATED).findAny().isPresent()) {
            add(new ResolutionRule.Withdrawn(bundle));
            return;
        }
        if (bundle instanceof Bundle.Offered candidate) {
            holdOn(candidate).ifPresent(hold -> add(new ResolutionRule.Misfit(candidate, hold)));
        }
        for (Property property : bundle.properties()) {
            if (!RequirementParser.isRequirement(property)) {
                continue;
            }
            try {
                ResolutionRule.Needs needs = providers.needs(bundle, property);
                if (!needs.requirement().metBy(bundle)) {
                    add(needs);
                }
            } catch (InvalidPropertyException | CelException e) {
                if (offered) {
                    add(new ResolutionRule.Malformed(
                            bundle, "has an invalid " + property.type() + ": " + e.getMessage()));
                }
            }
        }
    }

    private Optional<UpgradeHold> holdOn(Bundle.Offered bundle) {
        Optional<String> vetoed =
                returning.contains(bundle) ? Optional.empty() : veto.against(bundle, upgrades.contains(bundle));
        return vetoed.map(cause -> new UpgradeHold(UpgradeHold.Cause.POLICY, cause))
                .or(() -> misfits.isEmpty() ? Optional.empty() : Optional.ofNullable(misfits.get(bundle.origin())));
    }

    /** Of the cluster's operators, only those that bear on the choice get a rule. */
    private void keepServing(List<Bundle.Installed> serving) {
        serving.stream()
                .filter(other -> reached.contains(other) || reached.stream().anyMatch(other::isRivalOf))
                .toList()
                .forEach(other -> add(new ResolutionRule.Kept(other)));
    }

    private void excludeRivals() {
        Map<String, List<Bundle>> byPackage = new TreeMap<>();
        Map<GroupVersionKind, List<Bundle>> byApi = new LinkedHashMap<>();
        List<Bundle> installedFirst = reached.stream()
                .sorted(Comparator.comparing(bundle -> !(bundle instanceof Bundle.Installed)))
                .toList();
        for (Bundle bundle : installedFirst) {
            if (!bundle.packageName().isEmpty()) {
                byPackage
                        .computeIfAbsent(bundle.packageName(), _ -> new ArrayList<>())
                        .add(bundle);
            }
            bundle.apis()
                    .forEach(api ->
                            byApi.computeIfAbsent(api, _ -> new ArrayList<>()).add(bundle));
        }
        byPackage.forEach(
                (name, bundles) -> add(new ResolutionRule.AtMostOne(bundles, "originate from package " + name)));
        byApi.forEach((api, bundles) -> {
            // Within one package the rule above says as much already.
            String first = bundles.getFirst().packageName();
            if (bundles.stream().anyMatch(bundle -> !bundle.packageName().equals(first))) {
                add(new ResolutionRule.AtMostOne(bundles, "provide " + api));
            }
        });
    }

    private void reservePackages(Collection<CatalogOffer> offers) {
        Map<String, String> subscribers = new HashMap<>();
        Set<Bundle> allowed = new HashSet<>();
        for (CatalogOffer offer : offers) {
            subscribers.putIfAbsent(offer.request().packageName(), offer.subscription());
            allowed.addAll(offer.bundles());
        }
        Map<String, List<Bundle>> forbidden = new TreeMap<>();
        for (Bundle bundle : reached) {
            if (bundle instanceof Bundle.Offered && !allowed.contains(bundle)) {
                forbidden
                        .computeIfAbsent(bundle.packageName(), _ -> new ArrayList<>())
                        .add(bundle);
            }
        }
        forbidden.forEach((name, bundles) -> {
            String subscription = subscribers.get(name);
            if (subscription != null) {
                add(new ResolutionRule.Reserved(subscription, name, bundles));
            }
        });
    }
}
