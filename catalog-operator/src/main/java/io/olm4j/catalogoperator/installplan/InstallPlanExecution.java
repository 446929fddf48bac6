package io.olm4j.catalogoperator.installplan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.installplan.BundleLookup;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalogoperator.installplan.steps.DesiredObject;
import io.olm4j.catalogoperator.installplan.steps.Outcome;
import io.olm4j.catalogoperator.installplan.steps.PlanProgress;
import io.olm4j.catalogoperator.installplan.steps.StepKind;
import io.olm4j.controller.ApiException;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One attempt at a plan's remaining steps: all that can be checked is, and only then is anything written. */
final class InstallPlanExecution {
    private final List<Step> steps;
    private final StepManifests manifests;
    private final StepWriter writer;
    private final Crds crds;
    private final Function<String, Optional<String>> objections;
    private final Warnings warnings;
    private final SortedMap<Integer, ObjectNode> remaining = new TreeMap<>();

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

    /** Hears of what is worth an Event but stops nothing. */
    interface Warnings {
        void fromApi(int step, List<String> texts);

        void fromCrdCheck(String text);
    }

    /** {@code objections} says why the ClusterServiceVersion of a name must not be replaced now. */
    InstallPlanExecution(
            List<Step> steps,
            StepManifests manifests,
            StepWriter writer,
            Crds crds,
            Function<String, Optional<String>> objections,
            Warnings warnings) {
        this.steps = new ArrayList<>(steps);
        this.manifests = manifests;
        this.writer = writer;
        this.crds = crds;
        this.objections = objections;
        this.warnings = warnings;
    }

    List<Step> steps() {
        return List.copyOf(steps);
    }

    /** A CSV that is deleted part-way takes what it owns with it, so its bundle's steps are due again. */
    void startOverWhereCsvIsGone() {
        Set<String> gone = steps.stream()
                .filter(step -> StepKind.of(step) == StepKind.CSV && PlanProgress.isDone(step))
                .filter(step -> writer.findCsv(step.resource().name()).isMissingNode())
                .map(Step::resolving)
                .collect(Collectors.toSet());
        steps.replaceAll(step -> gone.contains(step.resolving()) ? step.withStatus(StepStatus.UNKNOWN) : step);
    }

    /** Returns what stands in the way of {@link #writeAll}, if anything does. */
    Optional<Outcome> checkAll(List<BundleLookup> lookups) {
        try {
            expand(lookups);
            each(step -> !PlanProgress.isDone(step) && !isWaiting(step), this::load);
            eachRemaining(this::check);
            return Optional.empty();
        } catch (ExecutionHaltedException halt) {
            return Optional.of(halt.outcome());
        }
    }

    Outcome writeAll() {
        try {
            eachRemaining(this::write);
            each(InstallPlanExecution::isWaiting, this::await);
            return steps.stream().allMatch(PlanProgress::isDone)
                    ? Outcome.COMPLETE
                    : new Outcome(Outcome.Kind.WAITING, "");
        } catch (ExecutionHaltedException halt) {
            return halt.outcome();
        }
    }

    private void expand(List<BundleLookup> lookups) {
        for (BundleLookup lookup : lookups) {
            if (steps.stream().noneMatch(step -> step.resolving().equals(lookup.identifier()))) {
                steps.addAll(manifests.stepsOf(lookup));
            }
        }
    }

    private void load(int index, Step step) {
        if (!StepKind.isSupported(step)) {
            steps.set(index, step.withStatus(StepStatus.UNSUPPORTED_RESOURCE));
            throw new ExecutionHaltedException(
                    Outcome.Kind.INVALID,
                    "a bundle may not hold the kind " + step.resource().kind() + " ("
                            + step.resource().name() + ")");
        }
        remaining.put(index, manifests.of(step));
    }

    private void check(int index, Step step) {
        ObjectNode manifest = requireNonNull(remaining.get(index));
        if (!isDefinedByPlan(step)) {
            writer.target(step, manifest);
        }
        if (StepKind.of(step) == StepKind.CSV) {
            String replaced = JsonTrees.text(manifest, "/spec/replaces");
            objections.apply(replaced).ifPresent(objection -> {
                throw new ExecutionHaltedException(
                        Outcome.Kind.BLOCKED, "the operator " + replaced + " is not upgradeable: " + objection);
            });
        } else if (StepKind.of(step) == StepKind.CRD) {
            crds.checkUpgrade(DesiredObject.named(step, manifest), warnings::fromCrdCheck);
        }
    }

    private boolean isDefinedByPlan(Step step) {
        return StepKind.of(step) == StepKind.OTHER
                && remaining.values().stream()
                        .anyMatch(manifest -> JsonTrees.text(manifest, "/spec/names/kind")
                                .equals(step.resource().kind()));
    }

    private void write(int index, Step step) {
        List<String> texts = new ArrayList<>();
        steps.set(index, step.withStatus(writer.write(step, requireNonNull(remaining.get(index)), texts::add)));
        if (!texts.isEmpty()) {
            warnings.fromApi(index, texts);
        }
    }

    private void await(int index, Step step) {
        try {
            steps.set(
                    index, step.withStatus(crds.awaitEstablished(step.resource().name())));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new ExecutionHaltedException(Outcome.Kind.WAITING, "");
        }
    }

    private static boolean isWaiting(Step step) {
        return step.status() == StepStatus.WAITING_FOR_API && StepKind.of(step) == StepKind.CRD;
    }

    private void eachRemaining(BiConsumer<Integer, Step> action) {
        List<Integer> ordered = new ArrayList<>(remaining.keySet());
        ordered.sort(Comparator.comparing(index -> turnOf(steps.get(index))));
        ordered.forEach(index -> attempt(index, action));
    }

    private Turn turnOf(Step step) {
        return switch (StepKind.of(step)) {
            case CSV -> Turn.OPERATORS;
            case SUBSCRIPTION -> Turn.SUBSCRIPTIONS;
            default -> isDefinedByPlan(step) ? Turn.KINDS_OF_NEW_CRDS : Turn.OTHERS;
        };
    }

    private void each(Predicate<Step> which, BiConsumer<Integer, Step> action) {
        IntStream.range(0, steps.size())
                .filter(index -> which.test(steps.get(index)))
                .forEach(index -> attempt(index, action));
    }

    private void attempt(int index, BiConsumer<Integer, Step> action) {
        try {
            action.accept(index, steps.get(index));
        } catch (ApiException e) {
            throw ExecutionHaltedException.of(steps.get(index), e);
        }
    }
}
