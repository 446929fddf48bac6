package io.olm4j.olmoperator.csv.objects;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.csv.Csv;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.model.ReleaseView;
import io.olm4j.olmoperator.cache.model.SubscriptionView;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds what the administrator has asked to change in an operator's Deployments. */
public final class OperatorConfig {
    private static final String PROPERTIES = "operatorframework.io/properties";

    private OperatorConfig() {}

    /**
     * A Subscription's status may name the operator only after it has appeared, so the package counts as well:
     * otherwise the first rollout would lack the config. Without a Subscription, and in place of patches that cannot be
     * read, what the Release has kept holds.
     */
    public static DeploymentOverrides of(Csv csv, List<SubscriptionView> subscriptions, List<ReleaseView> releases) {
        List<Predicate<SubscriptionView>> matches = List.of(
                subscription -> subscription.installedCsv().equals(csv.name()),
                subscription -> subscription.currentCsv().equals(csv.name()),
                subscription -> packageOf(csv)
                        .filter(subscription.packageName()::equals)
                        .isPresent());
        DeploymentOverrides kept = releases.stream()
                .filter(release -> release.csvs().contains(csv.name()))
                .map(ReleaseView::overrides)
                .findFirst()
                .orElse(DeploymentOverrides.NONE);
        return matches.stream()
                .flatMap(match -> subscriptions.stream().filter(match))
                .findFirst()
                .map(subscriber -> new DeploymentOverrides(
                        subscriber.config(), requireNonNullElse(subscriber.patches(), kept.patches())))
                .orElse(kept);
    }

    private static Optional<String> packageOf(Csv csv) {
        try {
            return JsonTrees.parseObject(csv.annotations().getOrDefault(PROPERTIES, "{}"))
                    .path("properties")
                    .valueStream()
                    .filter(property -> property.path("type").asText().equals("olm.package"))
                    .map(property -> property.at("/value/packageName").asText())
                    .findFirst();
        } catch (IllegalArgumentException notJson) {
            return Optional.empty();
        }
    }
}
