package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.BundleLookup;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalogoperator.installplan.checks.DataLoss;
import io.olm4j.catalogoperator.installplan.checks.InstallScope;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.installplan.steps.PlanProgress;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.catalogoperator.release.ObjectLocks;
import io.olm4j.controller.ApiException;
import io.olm4j.json.JsonTrees;
import io.olm4j.policy.Policies;
import io.olm4j.resolution.MoveDirection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One attempt at a plan's remaining steps: all that can be checked is, and only then is anything written. */
final class InstallPlanExecution {
    private final InstallPlan plan;
    private final String namespace;
    private final List<Step> steps;
    private final StepManifests manifests;
    private final PlanWrites.Tools tools;
    private final PlanWarnings warnings;
    private final Instant now;
    private final SortedMap<Integer, ObjectNode> loaded = new TreeMap<>();
    private final SortedMap<Integer, PlannedObject> remaining = new TreeMap<>();
    private final PlanObjections objections = new PlanObjections();

    /**
     * Within a turn, steps keep the plan's order. An operator counts as installed once its CSV exists, so the
     * Subscriptions of its dependencies follow at once.
     */
    private enum Turn {
        OPERATORS,
        SUBSCRIPTIONS,
        OTHERS,
        KINDS_OF_NEW_CRDS
    }

    InstallPlanExecution(
            InstallPlan plan, StepManifests manifests, PlanWrites.Tools tools, PlanWarnings warnings, Instant now) {
        this.now = now;
        this.plan = plan;
        this.namespace = plan.getMetadata().getNamespace();
        this.steps = new ArrayList<>(plan.status().plan());
        this.manifests = manifests;
        this.tools = tools;
        this.warnings = warnings;
    }

    List<Step> steps() {
        return List.copyOf(steps);
    }

    /** What the checks have found would be lost. */
    List<DataLoss> losses() {
        return List.copyOf(objections.losses());
    }

    /** A CSV that is deleted part-way takes what it owns with it, so its bundle's steps are due again. */
    void startOverWhereCsvIsGone() {
        Set<String> gone = steps.stream()
                .filter(step -> StepKind.of(step) == StepKind.CSV && PlanProgress.isDone(step))
                .filter(step -> tools.api()
                        .get(Kind.CSV, new Key(namespace, step.resource().name()))
                        .isEmpty())
                .map(Step::resolving)
                .collect(Collectors.toSet());
        steps.replaceAll(step -> gone.contains(step.resolving()) ? step.withStatus(StepStatus.UNKNOWN) : step);
    }

    /** Looks only for {@link #losses}, which whoever approves the plan should know. False if it could not tell. */
    boolean review() {
        try {
            load(step -> StepKind.of(step) == StepKind.CSV || StepKind.of(step) == StepKind.CRD);
            PlanWrites writes = new PlanWrites(plan, "", tools, remaining.values());
            writes.open(false);
            eachRemaining((_, object) -> writes.check(object, objections, _ -> {}));
            return true;
        } catch (ExecutionHaltedException _) {
            return false;
        }
    }

    /**
     *
     * @param upgradeObjections says why the ClusterServiceVersion of a name must not be replaced now
     * @param beforeWriting runs once all checks have passed
     */
    ExecutionOutcome run(
            InstallScope scope,
            Function<String, Optional<String>> upgradeObjections,
            ObjectLocks locks,
            CrdWatch crds,
            Runnable beforeWriting) {
        try {
            expand();
            load(_ -> true);
            checkPolicies(scope.policies());
            eachRemaining((_, object) -> checkUpgradeable(object, upgradeObjections));
            PlanWrites writes = new PlanWrites(plan, scope.account(), tools, remaining.values());
            try (var _ = locks.hold(
                    Stream.concat(writes.lockIds(), remaining.values().stream().map(PlannedObject::id))
                            .toList())) {
                check(writes);
                preflight(scope);
                beforeWriting.run();
                write(writes);
            }
            giveUpSuccessors();
            for (int index : indexes(InstallPlanExecution::isWaiting)) {
                steps.set(
                        index,
                        steps.get(index)
                                .withStatus(crds.awaitEstablished(
                                        steps.get(index).resource().name())));
            }
            return steps.stream().allMatch(PlanProgress::isDone)
                    ? ExecutionOutcome.COMPLETE
                    : new ExecutionOutcome(ExecutionOutcome.Kind.WAITING, "");
        } catch (ExecutionHaltedException halt) {
            return halt.outcome();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return new ExecutionOutcome(ExecutionOutcome.Kind.WAITING, "");
        }
    }

    private void expand() {
        for (BundleLookup lookup : plan.status().bundleLookups()) {
            if (steps.stream().noneMatch(step -> step.resolving().equals(lookup.identifier()))) {
                steps.addAll(manifests.stepsOf(lookup));
            }
        }
    }

    private void load(Predicate<Step> wanted) {
        for (int index : indexes(wanted.and(step -> !PlanProgress.isDone(step) && !isWaiting(step)))) {
            Step step = steps.get(index);
            if (!StepKind.isSupported(step)) {
                steps.set(index, step.withStatus(StepStatus.UNSUPPORTED_RESOURCE));
                throw new ExecutionHaltedException(
                        ExecutionOutcome.Kind.INVALID,
                        "a bundle may not hold the kind " + step.resource().kind() + " ("
                                + step.resource().name() + ")");
            }
            attempt(index, () -> loaded.put(index, manifests.of(step)));
        }
        StepTargets targets = new StepTargets(namespace, tools.api());
        loaded.forEach((index, manifest) -> attempt(
                index, () -> remaining.put(index, targets.locate(steps.get(index), manifest, loaded.values()))));
    }

    /** What has begun goes through, also past the end of a window. */
    private void checkPolicies(Policies policies) {
        if (!policies.all().isEmpty()
                && !plan.getMetadata().getOwnerReferences().isEmpty()
                && !InstallPlans.hasBegun(plan)) {
            new PolicyCheck(plan, policies, tools, now)
                    .objection(remaining.values())
                    .ifPresent(objection -> {
                        throw new ExecutionHaltedException(ExecutionOutcome.Kind.POLICY, objection);
                    });
        }
    }

    private void checkUpgradeable(PlannedObject object, Function<String, Optional<String>> upgradeObjections) {
        String replaced = JsonTrees.text(object.manifest(), "/spec/replaces");
        upgradeObjections
                .apply(replaced)
                .filter(_ -> object.kind() == StepKind.CSV
                        && InstallPlans.directionOf(plan, object.csv()) != MoveDirection.ROLLBACK)
                .ifPresent(objection -> {
                    throw new ExecutionHaltedException(ExecutionOutcome.Kind.BLOCKED, objection);
                });
    }

    private void check(PlanWrites writes) {
        keepingRecords(() -> writes.open(true));
        eachRemaining((_, object) -> writes.check(object, objections, warnings::fromCrdCheck));
        if (!objections.clashes().isEmpty()) {
            throw new ExecutionHaltedException(ExecutionOutcome.Kind.CLASH, objections.describeClashes());
        }
        boolean accepted = plan.spec().approved() && DataLoss.areAnnounced(plan, losses());
        if (!losses().isEmpty() && !accepted) {
            throw new ExecutionHaltedException(ExecutionOutcome.Kind.NEEDS_APPROVAL, DataLoss.message(plan, losses()));
        }
    }

    /** Whoever writes a plan by hand means its steps. A dry run pays where something runs, or an account may lack rights. */
    private void preflight(InstallScope scope) {
        if (plan.getMetadata().getOwnerReferences().isEmpty() || steps.stream().anyMatch(PlanProgress::isDone)) {
            return;
        }
        Preflight preflight = new Preflight(
                plan, scope, tools, inOrder().map(Map.Entry::getValue).toList());
        passingOn("cannot check the plan", () -> {
            preflight.checkFit();
            if (preflight.isUpgrade() || !scope.account().isEmpty()) {
                preflight.rehearse(_ -> true);
            }
        });
        if (!preflight.faults().isEmpty()) {
            throw new ExecutionHaltedException(
                    ExecutionOutcome.Kind.UNFIT,
                    String.join(" ", preflight.faults().values()));
        }
    }

    private void giveUpSuccessors() {
        ReplacementChain chain = new ReplacementChain(tools.api(), tools.csvs(), namespace);
        passingOn(
                "cannot delete the version that it goes back from",
                () -> plan.spec().clusterServiceVersionNames().stream()
                        .filter(csv -> InstallPlans.directionOf(plan, csv) != MoveDirection.FORWARD)
                        .forEach(chain::dropSuccessorsOf));
    }

    private static void passingOn(String failure, Runnable action) {
        try {
            action.run();
        } catch (ApiException e) {
            throw new ExecutionHaltedException(ExecutionOutcome.Kind.PASSING_ERROR, failure + ": " + e.getMessage());
        }
    }

    private void write(PlanWrites writes) {
        keepingRecords(writes::save);
        try {
            eachRemaining((index, object) -> {
                PlanWarnings.OfStep listener = warnings.ofStep(index);
                steps.set(index, object.step().withStatus(writes.write(object, isRepeated(index), listener)));
                listener.flush();
            });
        } finally {
            keepingRecords(writes::save);
        }
    }

    /** Steps count as done only if the record has them, so without it they are all due again. */
    private void keepingRecords(Runnable action) {
        try {
            action.run();
        } catch (ApiException e) {
            remaining.forEach((index, object) -> steps.set(index, object.step()));
            throw new ExecutionHaltedException(
                    ExecutionOutcome.Kind.PASSING_ERROR, "cannot keep the record of the release: " + e.getMessage());
        }
    }

    private boolean isRepeated(int index) {
        Step step = steps.get(index);
        return steps.subList(0, index).stream()
                .anyMatch(earlier -> earlier.resolving().equals(step.resolving())
                        && earlier.resource().kind().equals(step.resource().kind())
                        && earlier.resource().name().equals(step.resource().name()));
    }

    private static boolean isWaiting(Step step) {
        return step.status() == StepStatus.WAITING_FOR_API && StepKind.of(step) == StepKind.CRD;
    }

    private void eachRemaining(BiConsumer<Integer, PlannedObject> action) {
        inOrder()
                .forEachOrdered(
                        entry -> attempt(entry.getKey(), () -> action.accept(entry.getKey(), entry.getValue())));
    }

    private Stream<Map.Entry<Integer, PlannedObject>> inOrder() {
        return remaining.entrySet().stream()
                .sorted(Comparator.comparing(entry -> turnOf(entry.getValue().step())));
    }

    private Turn turnOf(Step step) {
        return switch (StepKind.of(step)) {
            case CSV -> Turn.OPERATORS;
            case SUBSCRIPTION -> Turn.SUBSCRIPTIONS;
            default ->
                StepTargets.definitionOf(step, loaded.values()).isPresent() ? Turn.KINDS_OF_NEW_CRDS : Turn.OTHERS;
        };
    }

    private List<Integer> indexes(Predicate<Step> which) {
        return IntStream.range(0, steps.size())
                .filter(index -> which.test(steps.get(index)))
                .boxed()
                .toList();
    }

    private void attempt(int index, Runnable action) {
        try {
            action.run();
        } catch (ApiException e) {
            throw ExecutionHaltedException.of(steps.get(index), e);
        }
    }
}
