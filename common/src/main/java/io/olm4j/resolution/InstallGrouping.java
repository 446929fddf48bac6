package io.olm4j.resolution;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Divides a selection into groups that can be installed without regard to each other. */
final class InstallGrouping {

    private final Map<String, CatalogOffer> offers;
    private final BundleSelection selection;
    private final Map<String, Bundle> installedBySubscription = new HashMap<>();
    private final Set<Bundle> selected = new LinkedHashSet<>();
    private final TiedBundles partition = new TiedBundles();
    private final Map<Bundle, List<String>> members;

    InstallGrouping(Map<String, CatalogOffer> offers, List<ResolutionRule> rules, BundleSelection selection) {
        this.offers = offers;
        this.selection = selection;
        selected.addAll(selection.targets().values());
        for (BundleSelection.Link link : selection.links()) {
            selected.add(link.provider());
            partition.tie(link.needs().bundle(), link.provider());
        }
        for (CatalogOffer offer : offers.values()) {
            SubscriptionRequest request = offer.request();
            Bundle installed = request.installed();
            Bundle target = selection.targets().get(request.subscription());
            if (installed != null && target != null) {
                installedBySubscription.put(request.subscription(), installed);
                partition.tie(installed, target);
            }
        }
        rules.forEach(this::tieThroughInstalled);
        members = partition.split(selection.targets().keySet(), this::target);
    }

    /** An upgrade may be possible only because another drops a requirement or gives up an API. */
    private void tieThroughInstalled(ResolutionRule rule) {
        if (rule instanceof ResolutionRule.Needs needs
                && needs.bundle() instanceof Bundle.Installed
                && needs.metByInstalled()) {
            partition.tie(needs.bundle(), needs.options().getFirst());
        } else if (rule instanceof ResolutionRule.AtMostOne) {
            List<Bundle> present = rule.bundles().stream()
                    .filter(bundle -> bundle instanceof Bundle.Installed || selected.contains(bundle))
                    .toList();
            present.forEach(bundle -> partition.tie(present.getFirst(), bundle));
        }
    }

    /** The Subscriptions in a bundle's group. */
    List<String> subscriptionsTiedTo(Bundle bundle) {
        return members.getOrDefault(partition.representative(bundle), List.of());
    }

    /** A group changes only if one of its Subscriptions moves: a dependency that a user removed is not put back. */
    List<Resolution.Group> groups() {
        Map<Bundle, List<Bundle>> bundles = partition.split(selected, bundle -> bundle);
        List<Resolution.Group> groups = new ArrayList<>();
        members.forEach((representative, subscriptions) -> groups.add(new Resolution.Group(
                List.copyOf(subscriptions),
                subscriptions.stream().anyMatch(selection::moves)
                        ? changes(bundles.getOrDefault(representative, List.of()), subscriptions)
                        : List.of())));
        return groups;
    }

    private List<Resolution.Change> changes(Collection<Bundle> bundles, List<String> subscriptions) {
        List<Resolution.Change> changes = new ArrayList<>();
        for (Bundle bundle : bundles) {
            if (bundle instanceof Bundle.Offered offered) {
                List<String> movers = subscriptions.stream()
                        .filter(subscription -> target(subscription).equals(bundle))
                        .toList();
                String replaces = movers.stream()
                        .map(installedBySubscription::get)
                        .filter(Objects::nonNull)
                        .map(Bundle::name)
                        .findFirst()
                        .orElse(offered.entry().replaces());
                MoveDirection direction = movers.stream()
                        .map(mover -> requireNonNull(offers.get(mover)).direction())
                        .findFirst()
                        .orElse(MoveDirection.FORWARD);
                changes.add(new Resolution.Change(offered, replaces, direction, movers, needsMetBy(offered)));
            }
        }
        return changes;
    }

    private List<Resolution.Need> needsMetBy(Bundle provider) {
        return selection.links().stream()
                .filter(link -> link.provider().equals(provider))
                .map(link -> new Resolution.Need(
                        link.needs().bundle().name(), link.needs().requirement().describe()))
                .toList();
    }

    private Bundle target(String subscription) {
        return Objects.requireNonNull(selection.targets().get(subscription));
    }
}
