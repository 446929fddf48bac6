package io.olm4j.olmoperator.operator;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.IndependentWrites;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.ReconcileCounts;
import io.olm4j.olmoperator.cache.ReconcileCounts.Work;
import io.olm4j.olmoperator.cache.model.SubscriptionView;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.operator.model.OperatorComponent;
import io.olm4j.olmoperator.operator.model.OperatorView;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.olmoperator.operatorgroup.membership.Membership;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spreads an Operator's label: from a Subscription to what it installed, and on to whatever that owns. */
@Singleton
final class ComponentAdoption {
    private final ResourceClient api;
    private final OperatorGroups groups;
    private final OperatorComponents parts;
    private final Settings settings;
    private final ReconcileCounts counts;
    private final Cache<SubscriptionView>.Index<String> subscriptionsByLabel;
    private final Cache<SubscriptionView>.Index<Key> subscriptionsByProduct;

    ComponentAdoption(
            ControllerRuntime cluster,
            Caches caches,
            OperatorGroups groups,
            OperatorComponents parts,
            Settings settings,
            ReconcileCounts counts) {
        this.counts = counts;
        counts.endWith(caches.subscriptions(), Work.ADOPTION_SUBSCRIPTION);
        counts.endWith(caches.csvs(), Work.ADOPTION_CSV);
        this.api = cluster.api();
        this.groups = groups;
        this.parts = parts;
        this.settings = settings;
        this.subscriptionsByLabel = caches.subscriptions().index(OperatorView::labelFor);
        this.subscriptionsByProduct = caches.subscriptions()
                .index(found -> Stream.of(found.meta().key(), csvOf(found), planOf(found))
                        .distinct()
                        .toList());
    }

    /** The labels that a part has or may be due. */
    Set<String> labelsConcerning(OperatorComponent part) {
        Key key = part.meta().key();
        Set<String> labels = new HashSet<>(part.operatorLabels());
        subscriptionsByProduct.get(key).forEach(found -> labels.addAll(OperatorView.labelFor(found)));
        List<Key> owners = part.kind().equals(Kind.CRD) ? groups.ownersOf(key.name()) : part.owners();
        owners.forEach(
                owner -> groups.operator(owner).ifPresent(csv -> labels.addAll(OperatorView.labelsOf(csv.meta()))));
        return labels;
    }

    boolean isSubscribed(String label) {
        return !subscriptionsWith(label).isEmpty();
    }

    private List<SubscriptionView> subscriptionsWith(String label) {
        return subscriptionsByLabel.get(label).stream()
                .filter(found -> settings.watches(found.meta().key().namespace()))
                .toList();
    }

    void spread(String label, IndependentWrites attempts) {
        List<SubscriptionView> subscriptions = subscriptionsWith(label);
        for (SubscriptionView subscription : subscriptions) {
            counts.count(Work.ADOPTION_SUBSCRIPTION, subscription.meta().key());
            Stream.of(
                            parts.get(Kind.SUBSCRIPTION, subscription.meta().key()),
                            parts.get(Kind.CSV, csvOf(subscription)),
                            parts.get(Kind.INSTALL_PLAN, planOf(subscription)))
                    .flatMap(Optional::stream)
                    .forEach(part -> attempts.make(() -> adopt(part, label)));
        }
        for (OperatorComponent part : parts.labelled(label)) {
            if (part.kind().equals(Kind.CSV)) {
                groups.operator(part.meta().key()).ifPresent(csv -> counts.count(Work.ADOPTION_CSV, csv.key()));
                groups.operator(part.meta().key()).stream()
                        .flatMap(this::belongings)
                        .forEach(owned -> attempts.make(() -> adopt(owned, label)));
            } else if (isFormerPlan(part, subscriptions)) {
                attempts.make(() -> setLabel(part, label, null));
            }
        }
    }

    private Stream<OperatorComponent> belongings(Csv csv) {
        Stream<OperatorComponent> crds = csv.spec().ownedCrds().stream()
                .map(crd -> Key.clusterScoped(crd.name()))
                .distinct()
                .filter(_ -> Membership.isAdmitted(csv))
                .flatMap(crd -> parts.get(Kind.CRD, crd).stream());
        return Stream.concat(crds, parts.ownedBy(csv.key()).stream());
    }

    private static boolean isFormerPlan(OperatorComponent part, List<SubscriptionView> subscriptions) {
        Key key = part.meta().key();
        List<Key> latest = subscriptions.stream()
                .map(ComponentAdoption::planOf)
                .filter(plan ->
                        plan.namespace().equals(key.namespace()) && !plan.name().isEmpty())
                .toList();
        return part.kind().equals(Kind.INSTALL_PLAN) && !latest.isEmpty() && !latest.contains(key);
    }

    private void adopt(OperatorComponent part, String label) {
        if (!part.meta().labels().containsKey(label) && !part.meta().deleting()) {
            setLabel(part, label, "");
        }
    }

    private void setLabel(OperatorComponent part, String label, @Nullable String value) {
        ObjectNode patch = JsonTrees.object();
        patch.putObject("metadata")
                .put("uid", part.meta().uid())
                .putObject("labels")
                .put(label, value);
        api.patch(part.kind(), part.meta().key(), patch);
    }

    private static Key csvOf(SubscriptionView subscription) {
        return new Key(subscription.meta().key().namespace(), subscription.installedCsv());
    }

    /** Always in the Subscription's own namespace, whatever its status says. */
    private static Key planOf(SubscriptionView subscription) {
        return new Key(subscription.meta().key().namespace(), subscription.installPlan());
    }
}
