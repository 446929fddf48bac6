package io.olm4j.catalogoperator.subscription;

import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installpolicy.InstallPolicySpec;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalogoperator.bundle.BundleFetchQueue;
import io.olm4j.catalogoperator.bundle.model.BundleState;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.catalog.Catalogs;
import io.olm4j.catalogoperator.installplan.PlanReview;
import io.olm4j.catalogoperator.installplan.checks.InstallScope;
import io.olm4j.catalogoperator.subscription.planning.ChangeGroup;
import io.olm4j.catalogoperator.subscription.planning.NamespaceResolution;
import io.olm4j.catalogoperator.subscription.planning.NamespaceSnapshot;
import io.olm4j.catalogoperator.subscription.planning.NewPlan;
import io.olm4j.catalogoperator.subscription.planning.PlanningOutcome;
import io.olm4j.catalogoperator.subscription.planning.ReleaseHistory;
import io.olm4j.policy.Policies;
import io.olm4j.resolution.Resolution;
import io.olm4j.resolution.UpgradeHold;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a namespace to the newest bundles that it can run. Only a bundle's manifests tell that, so each one that is
 * chosen is fetched and checked, and the namespace is resolved again without those that fail.
 */
@Singleton
final class BundleScreening {
    /** The cluster's version, its discovery and an account's rights cannot be watched. */
    static final Duration RECHECK = Duration.ofSeconds(20);

    /** For this long a tag is taken not to have moved, unless its catalog changes. */
    private static final Duration REFETCH = Duration.ofMinutes(10);

    private static final int MOST_MISFITS = 50;

    private final BundleFetchQueue bundles;
    private final PlanReview review;
    private final Clock clock;
    private final Map<String, Map<Question, Answer>> answersByNamespace = new ConcurrentHashMap<>();

    /** @param bundles says how far each has been fetched, and never that one is ready which has not been screened */
    record Result(NamespaceResolution agenda, Function<Resolution.Change, BundleState> bundles, boolean foundMisfits) {}

    private record Question(List<BundleOrigin> origins, List<String> replaces, InstallScope scope) {}

    /** @param misfits by the name of their ClusterServiceVersion */
    private record Answer(
            List<BundleOrigin> pinned,
            Map<String, String> misfits,
            boolean gainsPermissions,
            Instant fetched,
            Instant checked) {}

    BundleScreening(BundleFetchQueue bundles, Catalogs catalogs, PlanReview review, Clock clock) {
        this.bundles = bundles;
        this.review = review;
        this.clock = clock;
        catalogs.onChange(catalog -> answersByNamespace
                .values()
                .forEach(answers -> answers.replaceAll((question, answer) -> question.origins().stream()
                                .anyMatch(origin -> origin.catalog().equals(catalog))
                        ? new Answer(
                                answer.pinned(),
                                answer.misfits(),
                                answer.gainsPermissions(),
                                Instant.EPOCH,
                                Instant.EPOCH)
                        : answer)));
    }

    Result resolve(NamespaceSnapshot snapshot, Function<Map<BundleOrigin, UpgradeHold>, NamespaceResolution> resolver) {
        Round round = new Round(snapshot);
        Map<BundleOrigin, UpgradeHold> misfits = new HashMap<>();
        NamespaceResolution agenda;
        int known;
        do {
            known = misfits.size();
            agenda = resolver.apply(misfits);
            agenda.proposals().forEach(proposal -> round.screen(proposal, misfits));
        } while (misfits.size() > known && known < MOST_MISFITS);
        answersByNamespace.compute(snapshot.namespace(), (_, _) -> round.answers.isEmpty() ? null : round.answers);
        return new Result(
                agenda.withPolicyApprovals(round::policyApproval),
                change -> round.fetch(change.bundle().origin()),
                !misfits.isEmpty());
    }

    /** One reconcile of one namespace. */
    private final class Round {
        private final NamespaceSnapshot snapshot;
        private final Map<Question, Answer> answers = new ConcurrentHashMap<>();
        private final Map<BundleOrigin, BundleState> fetched = new HashMap<>();

        Round(NamespaceSnapshot snapshot) {
            this.snapshot = snapshot;
        }

        BundleState fetch(BundleOrigin origin) {
            return fetched.computeIfAbsent(origin, _ -> bundles.unpack(snapshot.namespace(), origin));
        }

        /** Until its bundles have been looked at, a plan is taken to gain permissions. */
        String policyApproval(ChangeGroup proposal) {
            Answer answer = answers.get(questionOf(proposal));
            Policies policies = proposal.isRollback() ? Policies.NONE : snapshot.policies();
            return policies.requiring(InstallPolicySpec.Approval.ALWAYS)
                    .map(policy -> policy + " requires approval of every plan.")
                    .or(() -> policies.requiring(InstallPolicySpec.Approval.NEW_PERMISSIONS)
                            .filter(_ -> answer == null || answer.gainsPermissions())
                            .map(policy -> policy + " requires approval of new permissions."))
                    .orElse("");
        }

        private Question questionOf(ChangeGroup proposal) {
            return new Question(
                    proposal.changes().stream()
                            .map(change -> change.bundle().origin())
                            .toList(),
                    proposal.changes().stream().map(Resolution.Change::replaces).toList(),
                    InstallScope.of(snapshot.groups().getFirst(), snapshot.policies()));
        }

        void screen(ChangeGroup proposal, Map<BundleOrigin, UpgradeHold> misfits) {
            // A plan waits for the window as a whole, and an install must not wait with an upgrade that it can do
            // without.
            snapshot.policies()
                    .closedWindow(clock.instant())
                    .ifPresent(cause -> proposal.upgradesBesideAnInstall()
                            .forEach(upgrade -> misfits.putIfAbsent(
                                    upgrade.bundle().origin(), new UpgradeHold(UpgradeHold.Cause.POLICY, cause))));
            Question question = questionOf(proposal);
            Answer answer =
                    proposal.isRollback() ? null : answers.computeIfAbsent(question, _ -> answer(question, proposal));
            for (int i = 0; answer != null && i < question.origins().size(); i++) {
                BundleOrigin origin = question.origins().get(i);
                String cause = answer.misfits().get(origin.name());
                ReleaseHistory.rolledBack(
                                snapshot,
                                proposal,
                                origin.name(),
                                answer.pinned().get(i).digest())
                        .or(() ->
                                Optional.ofNullable(cause).map(text -> new UpgradeHold(UpgradeHold.Cause.UNFIT, text)))
                        .ifPresent(hold -> misfits.putIfAbsent(origin, hold));
            }
        }

        /** While a bundle cannot be had, the last answer stands, if there is one. */
        private @Nullable Answer answer(Question question, ChangeGroup proposal) {
            Instant now = clock.instant();
            Answer last = answersByNamespace
                    .getOrDefault(snapshot.namespace(), Map.of())
                    .get(question);
            if (last != null && now.isBefore(last.checked().plus(RECHECK))) {
                return last;
            }
            Answer recent = last != null && now.isBefore(last.fetched().plus(REFETCH)) ? last : null;
            List<UnpackedBundle> ready = new ArrayList<>();
            for (BundleOrigin origin : recent == null ? question.origins() : recent.pinned()) {
                if (fetch(origin) instanceof BundleState.Ready(UnpackedBundle bundle)) {
                    ready.add(bundle);
                }
            }
            if (ready.size() < question.origins().size()) {
                return last;
            }
            InstallPlan plan = new NewPlan(snapshot, new PlanningOutcome.Draft(proposal, ready, false, 0)).unsaved();
            return new Answer(
                    ready.stream().map(UnpackedBundle::origin).toList(),
                    review.misfits(plan, ready, question.scope()),
                    snapshot.policies()
                                    .requiring(InstallPolicySpec.Approval.NEW_PERMISSIONS)
                                    .isPresent()
                            && review.summary(plan, ready).gainsPermissions(),
                    recent == null ? now : recent.fetched(),
                    now);
        }
    }
}
