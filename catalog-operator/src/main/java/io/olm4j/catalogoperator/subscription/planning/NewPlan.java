package io.olm4j.catalogoperator.subscription.planning;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.olm4j.api.OlmApi;
import io.olm4j.api.installplan.BundleLookup;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.InstallPlanSpec;
import io.olm4j.api.installplan.InstallPlanStatus;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepResource;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.installplan.steps.PlanSteps;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.naming.Names;
import io.olm4j.naming.OperatorLabels;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.BundleProperties;
import io.olm4j.resolution.MoveDirection;
import io.olm4j.resolution.Resolution;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes out a draft as an InstallPlan. The status comes second, since the API server takes it apart from the rest. */
public record NewPlan(NamespaceSnapshot snapshot, PlanningOutcome.Draft draft) {

    private static final String UNSAVED = "unsaved";

    public InstallPlan withoutStatus() {
        ChangeGroup proposal = draft.proposal();
        InstallPlan plan = new InstallPlan();
        plan.setMetadata(new ObjectMetaBuilder()
                .withNamespace(snapshot.namespace())
                .withGenerateName("install-")
                .withLabels(operatorLabels())
                .addToAnnotations(
                        InstallPlans.BUNDLES,
                        draft.bundles().stream().map(InstallPlans::contentOf).collect(Collectors.joining(",")))
                .addToAnnotations(
                        InstallPlans.ANSWERS,
                        proposal.changes().stream().map(InstallPlans::answerOf).collect(Collectors.joining(",")))
                .withOwnerReferences(proposal.members().stream()
                        .map(member -> owner(member.subscription()))
                        .toList())
                .build());
        String directions = proposal.changes().stream()
                .filter(change -> change.direction() != MoveDirection.FORWARD)
                .map(change -> change.bundle().name() + "=" + change.direction())
                .collect(Collectors.joining(","));
        annotate(plan, InstallPlans.DIRECTIONS, directions);
        annotate(plan, InstallPlans.POLICY_APPROVAL, proposal.policyApproval());
        annotate(
                plan,
                InstallPlans.VERIFIED,
                snapshot.policies()
                        .images()
                        .fingerprint(draft.bundles().stream()
                                .map(bundle -> bundle.origin().image())));
        if (proposal.isRollback()) {
            plan.getMetadata()
                    .getAnnotations()
                    .put(
                            InstallPlans.FAILURE,
                            proposal.movers().map(SubscriptionPosition::failure).collect(Collectors.joining("; ")));
        }
        String approval = proposal.isManual() ? InstallPlanSpec.MANUAL : InstallPlanSpec.AUTOMATIC;
        plan.setSpec(
                new InstallPlanSpec(proposal.csvNames(), approval, draft.approved(), draft.generation(), null, null));
        return plan;
    }

    private static void annotate(InstallPlan plan, String key, String value) {
        if (!value.isEmpty()) {
            plan.getMetadata().getAnnotations().put(key, value);
        }
    }

    /** The whole plan, to be looked at before it is written. */
    public InstallPlan unsaved() {
        InstallPlan plan = withoutStatus();
        plan.getMetadata().setName(UNSAVED);
        plan.setStatus(status(UNSAVED));
        return plan;
    }

    /** Spares the olm-operator a write, with which an update that approves the plan could conflict. */
    private Map<String, String> operatorLabels() {
        return draft.proposal()
                .movers()
                .map(SubscriptionPosition::subscription)
                .flatMap(subscription -> OperatorLabels.of(subscription.spec().name(), snapshot.namespace()).stream())
                .distinct()
                .collect(Collectors.toMap(label -> label, _ -> ""));
    }

    public InstallPlanStatus status(String planName) {
        List<Resolution.Change> changes = draft.proposal().changes();
        List<Step> steps = new ArrayList<>();
        List<BundleLookup> lookups = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            Resolution.Change change = changes.get(i);
            UnpackedBundle bundle = draft.bundles().get(i);
            String properties = BundleProperties.toAnnotation(change.bundle().properties());
            steps.addAll(PlanSteps.of(bundle, snapshot.namespace(), change.replaces(), properties));
            PlanSteps.lookup(bundle, change.replaces(), properties).ifPresent(lookups::add);
        }
        // Last, so that each new Subscription finds its operator and adopts it.
        changes.stream()
                .filter(change -> change.subscriptions().isEmpty())
                .forEach(change -> steps.add(subscriptionStep(change.bundle(), planName)));
        return new InstallPlanStatus(
                draft.approved() ? InstallPlanPhase.INSTALLING : InstallPlanPhase.REQUIRES_APPROVAL,
                List.of(),
                changes.stream()
                        .map(change -> change.bundle().catalog().name())
                        .distinct()
                        .toList(),
                steps,
                lookups,
                null,
                null,
                null);
    }

    private Step subscriptionStep(Bundle.Offered dependency, String planName) {
        CatalogKey catalog = dependency.catalog();
        String channel = dependency.entry().channel();
        // A channel's name is free text, and an object's is not.
        String name = Names.shorten(
                String.join("-", dependency.packageName(), channel, catalog.name(), catalog.namespace())
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z0-9.-]", "-"),
                Names.LONGEST_NAME);
        ObjectNode manifest = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", HasMetadata.getApiVersion(Subscription.class))
                .put("kind", "Subscription");
        manifest.putObject("metadata")
                .put("name", name)
                .put("namespace", snapshot.namespace())
                .putObject("annotations")
                .put(Annotations.GENERATED_BY, planName);
        manifest.putObject("spec")
                .put("name", dependency.packageName())
                .put("channel", channel)
                .put("source", catalog.name())
                .put("sourceNamespace", catalog.namespace())
                .put("startingCSV", dependency.name())
                .put("installPlanApproval", InstallPlanSpec.AUTOMATIC);
        StepResource resource = new StepResource(
                OlmApi.GROUP,
                "v1alpha1",
                "Subscription",
                name,
                catalog.name(),
                catalog.namespace(),
                manifest.toString());
        return new Step(dependency.name(), resource, StepStatus.UNKNOWN, null);
    }

    public static OwnerReference owner(Subscription subscription) {
        return new OwnerReferenceBuilder()
                .withApiVersion(subscription.getApiVersion())
                .withKind(subscription.getKind())
                .withName(Metadata.name(subscription))
                .withUid(subscription.getMetadata().getUid())
                .withController(false)
                .withBlockOwnerDeletion(false)
                .build();
    }
}
