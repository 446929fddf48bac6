package io.olm4j.catalogoperator.subscription;

import static io.olm4j.catalogoperator.cache.ObjectReferences.keyOf;
import static io.olm4j.catalogoperator.cache.ObjectReferences.subject;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalogoperator.installplan.PlanReview;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.subscription.planning.ApprovalScope;
import io.olm4j.catalogoperator.subscription.planning.ChangeGroup;
import io.olm4j.catalogoperator.subscription.planning.NewPlan;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionPosition;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.json.JsonTrees;
import io.olm4j.summary.PlanSummary;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Makes the writes that Subscriptions call for, and records the Events that go with them. */
@Singleton
final class SubscriptionWriter {

    private final ControllerRuntime cluster;
    private final Events events;
    private final PlanReview review;

    SubscriptionWriter(ControllerRuntime cluster, Events events, PlanReview review) {
        this.review = review;
        this.cluster = cluster;
        this.events = events;
    }

    InstallPlan create(NewPlan plan) {
        ObjectNode blank = cluster.tree(plan.withoutStatus());
        // An automatic upgrade may come to need an approval too, for a loss of data.
        if (!plan.draft().approved()
                || plan.draft().proposal().members().stream().anyMatch(member -> member.installed() != null)) {
            JsonTrees.annotations(blank)
                    .put(
                            PlanSummary.ANNOTATION,
                            review.summary(plan.unsaved(), plan.draft().bundles())
                                    .text());
        }
        ObjectNode created = cluster.api().create(Kind.INSTALL_PLAN, blank);
        return fill(cluster.read(created, InstallPlan.class), plan);
    }

    InstallPlan fill(InstallPlan blank, NewPlan plan) {
        String name = blank.getMetadata().getName();
        ObjectNode filled = replaceStatus(Kind.INSTALL_PLAN, blank, plan.status(name));
        for (SubscriptionPosition restored : plan.draft().proposal().restored()) {
            String message = "ClusterServiceVersion %s was deleted; InstallPlan %s puts it back."
                    .formatted(restored.subscription().status().installedCSV(), name);
            events.warning(subject(Kind.SUBSCRIPTION, restored.subscription()), "Restoring", message);
        }
        ChangeGroup proposal = plan.draft().proposal();
        if (proposal.isRollback()) {
            String message = "InstallPlan %s goes back to %s: %s"
                    .formatted(
                            name,
                            String.join(", ", blank.spec().clusterServiceVersionNames()),
                            InstallPlans.failureBehind(blank));
            proposal.movers()
                    .forEach(mover ->
                            events.warning(subject(Kind.SUBSCRIPTION, mover.subscription()), "RollingBack", message));
        }
        return cluster.read(filled, InstallPlan.class);
    }

    /** Deletes a superseded plan, unless somebody has approved or otherwise changed it since the snapshot. */
    void withdraw(InstallPlan plan) {
        cluster.api()
                .deleteUnchanged(
                        Kind.INSTALL_PLAN, keyOf(plan), plan.getMetadata().getResourceVersion());
        String message = "Deleted, since the Subscriptions no longer resolve to this plan for "
                + String.join(", ", plan.spec().clusterServiceVersionNames()) + ".";
        events.normal(subject(Kind.INSTALL_PLAN, plan), "Superseded", message);
    }

    void adopt(InstallPlan plan, Subscription owner) {
        ObjectNode patch = JsonTrees.object(
                "metadata", cluster.tree(plan.getMetadata()).retain("resourceVersion", "ownerReferences"));
        JsonTrees.addOwner(patch, cluster.tree(NewPlan.owner(owner)));
        cluster.api().patch(Kind.INSTALL_PLAN, keyOf(plan), patch);
    }

    void delete(InstallPlan plan) {
        cluster.api().delete(Kind.INSTALL_PLAN, keyOf(plan), plan.getMetadata().getUid());
    }

    void report(Subscription subscription, SubscriptionStatus status) {
        SubscriptionStatus before = subscription.status();
        if (status.equals(before)) {
            return;
        }
        replaceStatus(Kind.SUBSCRIPTION, subscription, status);
        Events.Subject namespace = new Events.Subject(
                Kind.NAMESPACE, Key.clusterScoped(subscription.getMetadata().getNamespace()), "");
        warnIfNew(namespace, SubscriptionConditions.RESOLUTION_FAILED, before, status);
        warnIfNew(subject(Kind.SUBSCRIPTION, subscription), SubscriptionConditions.UNPACK_FAILED, before, status);
    }

    void keepNamespaceApproval(OperatorGroup group) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.putObject("metadata").putObject("annotations").put(ApprovalScope.ANNOTATION, ApprovalScope.NAMESPACE);
        cluster.api().patch(Kind.OPERATOR_GROUP, keyOf(group), patch);
        String message =
                "This namespace mixes Manual and Automatic Subscriptions, so all of them go on needing approval."
                        + " Remove the annotation " + ApprovalScope.ANNOTATION
                        + " to approve each group of operators by itself.";
        events.normal(subject(Kind.OPERATOR_GROUP, group), "ApprovalScopeKept", message);
    }

    private void warnIfNew(Events.Subject subject, String type, SubscriptionStatus before, SubscriptionStatus after) {
        Optional<String> oldReason = SubscriptionConditions.find(before, type).map(SubscriptionCondition::reason);
        SubscriptionConditions.find(after, type)
                .filter(condition -> !oldReason.equals(Optional.ofNullable(condition.reason())))
                .map(SubscriptionCondition::message)
                .ifPresent(message -> events.warning(subject, type, message));
    }

    private ObjectNode replaceStatus(Kind kind, HasMetadata object, Object status) {
        return cluster.api()
                .replaceStatus(kind, keyOf(object), object.getMetadata().getResourceVersion(), cluster.tree(status));
    }
}
