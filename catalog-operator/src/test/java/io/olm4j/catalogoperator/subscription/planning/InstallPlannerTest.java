package io.olm4j.catalogoperator.subscription.planning;

import static io.olm4j.api.installplan.InstallPlanPhase.COMPLETE;
import static io.olm4j.api.installplan.InstallPlanPhase.FAILED;
import static io.olm4j.api.installplan.InstallPlanPhase.INSTALLING;
import static io.olm4j.api.installplan.InstallPlanPhase.REQUIRES_APPROVAL;
import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanCondition;
import io.olm4j.api.installplan.InstallPlanStatus;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepResource;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.api.operatorgroup.OperatorGroupSpec;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionState;
import io.olm4j.naming.Metadata;
import io.olm4j.testing.Entry;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InstallPlannerTest {

    private final Entry first = entry("etcd", "1.0.0");
    private final Entry second = entry("etcd", "1.0.1").replaces("1.0.0");

    @Test
    void generationsGoOnFromTheHighestOfPlansAndSubscriptions() {
        Fixture namespace = new Fixture(first, entry("vault", "1.0.0"));
        InstallPlan deleted = namespace.plan(7, COMPLETE, "old");
        Fixture.inherit(namespace.subscribe("etcd", null), null, null, deleted);
        namespace.plans.remove(deleted);
        namespace.plan(3, COMPLETE, "older");
        namespace.subscribe("vault", null);

        assertThat(namespace.decide().items())
                .extracting(item -> ((PlanningOutcome.Draft) item.course()).generation())
                .containsExactly(8L, 9L);
    }

    @Test
    void planThatWasCutShortIsFinishedRatherThanMadeTwice() {
        Fixture namespace = new Fixture(first);
        namespace.subscribe("etcd", null);
        InstallPlan plan = namespace.createBlankPlan();

        assertThat(namespace.course())
                .isInstanceOfSatisfying(
                        PlanningOutcome.Unfinished.class,
                        course -> assertThat(course.plan()).isEqualTo(plan));
        assertThat(namespace.decide().superseded()).isEmpty();

        Fixture.setPhase(plan, INSTALLING);
        assertThat(namespace.course()).isEqualTo(new PlanningOutcome.Planned(plan));
    }

    @Test
    void planThatHasRunStaysItsSubscriptionsWhenItsApprovalIsTakenBack() {
        Fixture namespace = new Fixture(first);
        namespace.csv(first, CsvPhase.SUCCEEDED);
        String csv = first.build().name();
        InstallPlan plan = namespace.plan(1, REQUIRES_APPROVAL, csv);
        Subscription subscription = namespace.subscribe("etcd", null);
        Fixture.inherit(subscription, csv, csv, plan);
        assertThat(namespace.statusOf(subscription, Fixture.NOW).installPlanRef())
                .isNull();

        StepResource resource = new StepResource("", "v1", "ServiceAccount", "etcd", "main", "olm", "{}");
        List<Step> done = List.of(new Step(csv, resource, StepStatus.CREATED, null));
        plan.setStatus(new InstallPlanStatus(
                REQUIRES_APPROVAL, List.of(), List.of("main"), done, List.of(), null, null, null));

        assertThat(namespace.report(subscription).installPlanRef().getName()).isEqualTo(Metadata.name(plan));
        assertThat(namespace.decide().superseded()).isEmpty();
    }

    @Test
    void otherContentUnderTheSameNameNeedsAnotherApproval() {
        Fixture namespace = new Fixture(first);
        Subscription subscription = namespace.subscribe("etcd", "Manual");
        InstallPlan plan = namespace.createBlankPlan();
        Fixture.setPhase(plan, REQUIRES_APPROVAL);
        namespace.report(subscription);

        namespace.digest = "bbbb";

        assertThat(namespace.course())
                .isInstanceOfSatisfying(
                        PlanningOutcome.Draft.class,
                        draft -> assertThat(draft.approved()).isFalse());
        assertThat(namespace.decide().superseded()).containsExactly(plan);
    }

    @Test
    void imageOfAWaitingPlanIsPulledAgainOnlyIfTheCatalogNamesAnother() {
        Fixture namespace = new Fixture(entry("etcd", "1.0.0").image("example.com/etcd:1"));
        namespace.subscribe("etcd", "Manual");
        InstallPlan plan = namespace.createBlankPlan();
        Fixture.setPhase(plan, REQUIRES_APPROVAL);
        namespace.fetched.clear();

        assertThat(namespace.course()).isEqualTo(new PlanningOutcome.Planned(plan));
        assertThat(namespace.fetched).isEmpty();

        namespace.catalog =
                Fixture.offering(Entry.content(entry("etcd", "1.0.0").image("example.com/etcd:rebuilt")));
        assertThat(namespace.course()).isInstanceOf(PlanningOutcome.Draft.class);
    }

    @Test
    void waitingPlanOfTheOriginalOlmStandsEvenWhileItsCatalogIsDown() {
        Fixture namespace = new Fixture(first, second);
        namespace.csv(first, CsvPhase.SUCCEEDED);
        InstallPlan plan = namespace.plan(2, REQUIRES_APPROVAL, "etcd.v1.0.1");
        Subscription subscription = namespace.subscribe("etcd", "Manual");
        Fixture.inherit(subscription, "etcd.v1.0.1", "etcd.v1.0.0", plan);

        assertThat(namespace.course()).isEqualTo(new PlanningOutcome.Planned(plan));

        namespace.catalog = Fixture.unread(true);
        assertThat(namespace.decide().superseded()).isEmpty();
        assertThat(namespace.report(subscription).currentCSV()).isEqualTo("etcd.v1.0.1");
    }

    @Test
    void waitingPlanOfTheOriginalOlmMayHoldUnrelatedOperatorsWhileAllAreWanted() {
        Fixture namespace = new Fixture(first, entry("vault", "1.0.0"));
        InstallPlan plan = namespace.plan(1, REQUIRES_APPROVAL, "etcd.v1.0.0", "vault.v1.0.0");
        Subscription vault = namespace.subscribe("vault", "Manual");
        Fixture.inherit(vault, "vault.v1.0.0", null, plan);
        Fixture.inherit(namespace.subscribe("etcd", "Manual"), "etcd.v1.0.0", null, plan);

        assertThat(namespace.decide().items())
                .extracting(NamespaceDecision.Item::course)
                .containsExactly(new PlanningOutcome.Planned(plan), new PlanningOutcome.Planned(plan));
        assertThat(namespace.decide().superseded()).isEmpty();

        namespace.subscriptions.remove(vault);
        assertThat(namespace.decide().superseded()).containsExactly(plan);
    }

    @Test
    void plansOfOthersAreNeverSuperseded() {
        Fixture namespace = new Fixture(first);
        namespace.subscribe("etcd", "Manual");
        namespace.plan(1, REQUIRES_APPROVAL, "handmade");
        namespace.plan(2, FAILED, "handmade");

        assertThat(namespace.decide().superseded()).isEmpty();
    }

    @Test
    void nextHopWaitsForTheRunningPlan() {
        Fixture namespace = new Fixture(first, second);
        namespace.subscribe("etcd", null);
        namespace.csv(first, CsvPhase.PENDING);
        InstallPlan plan = namespace.plan(1, INSTALLING, "etcd.v1.0.0");

        assertThat(namespace.proposed()).isEmpty();

        Fixture.setPhase(plan, COMPLETE);
        assertThat(namespace.proposed()).containsExactly("etcd.v1.0.1");
    }

    @Test
    void pausingWithdrawsAPlanOnlyIfItHasNotBegun() {
        Fixture namespace = new Fixture(first, second);
        namespace.csv(first, CsvPhase.SUCCEEDED);
        Subscription subscription = namespace.subscribe("etcd", null);
        InstallPlan plan = namespace.createBlankPlan();
        Fixture.setPhase(plan, INSTALLING);
        namespace.report(subscription);
        subscription.getMetadata().setAnnotations(Map.of("olm4j.io/paused", "true"));
        assertThat(namespace.decide().superseded()).isEmpty();

        InstallPlanCondition held =
                new InstallPlanCondition("Installed", "False", "InstallCheckFailed", "not upgradeable", null, null);
        plan.setStatus(
                new InstallPlanStatus(INSTALLING, List.of(held), List.of(), List.of(), List.of(), null, null, null));
        assertThat(namespace.decide().superseded()).containsExactly(plan);
    }

    @Test
    void halfAppliedPlanIsTheCauseAndStaysUntilItsSuccessorRuns() {
        Fixture namespace = new Fixture(first, second);
        namespace.csv(first, CsvPhase.PENDING);
        InstallPlan failed = namespace.plan(1, FAILED, "etcd.v1.0.0");
        Subscription subscription = namespace.subscribe("etcd", "Manual");
        InstallPlan next = namespace.createBlankPlan();
        Fixture.setPhase(next, REQUIRES_APPROVAL);

        assertThat(SubscriptionConditions.find(namespace.report(subscription), SubscriptionConditions.READY)
                        .orElseThrow()
                        .reason())
                .isEqualTo("InstallPlanFailed");
        assertThat(namespace.decide().superseded()).isEmpty();

        Fixture.setPhase(next, INSTALLING);
        assertThat(namespace.decide().superseded()).containsExactly(failed);
    }

    @Test
    void failedPlanStandsUntilTheCatalogHasSomethingElse() {
        Fixture namespace = new Fixture(first, second);
        namespace.csv(first, CsvPhase.SUCCEEDED);
        Subscription subscription = namespace.subscribe("etcd", null);
        InstallPlan plan = namespace.createBlankPlan();
        Fixture.setPhase(plan, FAILED);

        assertThat(namespace.report(subscription).state()).isEqualTo(SubscriptionState.UPGRADE_PENDING);
        failForward(namespace);
        assertThat(namespace.report(subscription).state()).isEqualTo(SubscriptionState.UPGRADE_FAILED);
        assertThat(namespace.decide().superseded()).isEmpty();

        namespace.catalog = Fixture.offering(Entry.content(
                first, second, entry("etcd", "1.0.2").replaces("1.0.0").skips("1.0.1")));
        assertThat(namespace.proposed()).containsExactly("etcd.v1.0.2");
        assertThat(namespace.decide().superseded()).containsExactly(plan);
    }

    @Test
    void failedUpgradeIsLeftByAnEdgeFromItAloneOnlyWhenFailingForward() {
        Fixture namespace = new Fixture(first, second, entry("etcd", "1.0.2").replaces("1.0.1"));
        namespace.csv(first, CsvPhase.REPLACING);
        namespace.csv(second, CsvPhase.FAILED);
        Subscription subscription = namespace.subscribe("etcd", null);

        assertThat(namespace.proposed()).isEmpty();
        assertThat(SubscriptionConditions.find(namespace.report(subscription), SubscriptionConditions.READY)
                        .orElseThrow()
                        .message())
                .contains("both etcd.v1.0.0 and etcd.v1.0.1", "TechPreviewUnsafeFailForward");

        failForward(namespace);
        assertThat(namespace.proposed()).containsExactly("etcd.v1.0.2");
    }

    @Test
    void cleanUpKeepsTheNewestFiveAndWhateverIsNeededOrWaits() {
        Fixture namespace = new Fixture(first);
        namespace.csv(first, CsvPhase.SUCCEEDED);
        namespace.subscribe("etcd", null);
        namespace.plan(1, COMPLETE, "etcd.v1.0.0");
        namespace.plan(2, REQUIRES_APPROVAL, "other");
        InstallPlan failed = namespace.plan(3, FAILED, "other");
        InstallPlan complete = namespace.plan(4, COMPLETE, "other");
        namespace.plan(5, INSTALLING, "other");
        IntStream.rangeClosed(6, 10).forEach(generation -> namespace.plan(generation, COMPLETE, "other"));

        assertThat(namespace.decide().expired()).containsExactly(complete, failed);
    }

    @Test
    void operatorThatWasGoneBeforeTheTakeoverIsNotPutBack() {
        Fixture namespace = new Fixture(first);
        Subscription subscription = namespace.subscribe("etcd", null);
        Fixture.inherit(subscription, "etcd.v1.0.0", "etcd.v1.0.0", namespace.plan(1, COMPLETE, "etcd.v1.0.0"));

        assertThat(SubscriptionConditions.find(namespace.report(subscription), SubscriptionConditions.READY)
                        .orElseThrow()
                        .reason())
                .isEqualTo("ClusterServiceVersionMissing");
        assertThat(namespace.proposed()).isEmpty();
    }

    @Test
    void operatorsThatReplaceEachOtherDoNotLoop() {
        Fixture namespace = new Fixture(first, second);
        namespace.csv(entry("etcd", "1.0.0").replaces("1.0.1"), CsvPhase.PENDING);
        namespace.csv(second, CsvPhase.PENDING);
        namespace.csv(entry("vault", "1.0.0").replaces("1.0.0"), CsvPhase.PENDING);

        assertThat(namespace.report(namespace.subscribe("etcd", null)).installedCSV())
                .isEqualTo("etcd.v1.0.0");
    }

    @Test
    void onlyAnInheritedMixOfApprovalsKeepsNamespaceScope() {
        Fixture namespace = new Fixture(first, entry("vault", "1.0.0"));
        Subscription manual = namespace.subscribe("etcd", "Manual");
        Subscription automatic = namespace.subscribe("vault", null);
        assertThat(ApprovalScope.toPreserve(namespace.snapshot())).isEmpty();

        InstallPlan plan = namespace.plan(1, COMPLETE, "other");
        Fixture.inherit(manual, null, null, plan);
        assertThat(ApprovalScope.toPreserve(namespace.snapshot())).isEmpty();

        Fixture.inherit(automatic, null, null, plan);
        assertThat(ApprovalScope.toPreserve(namespace.snapshot())).containsExactly(namespace.group);

        namespace.report(manual);
        namespace.report(automatic);
        assertThat(ApprovalScope.toPreserve(namespace.snapshot())).isEmpty();
    }

    private static void failForward(Fixture namespace) {
        namespace.group.setSpec(
                new OperatorGroupSpec(List.of(), null, null, null, OperatorGroupSpec.UpgradeStrategy.FAIL_FORWARD));
    }
}
