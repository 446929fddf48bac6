package io.olm4j.olmoperator.csv;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.csv.RequirementStatus;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import io.olm4j.csv.CsvValidation;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects;
import io.olm4j.olmoperator.csv.phases.CsvFinding;
import io.olm4j.olmoperator.csv.phases.CsvFindings;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import io.olm4j.olmoperator.csv.phases.PhaseHistory;
import io.olm4j.olmoperator.csv.phases.PhaseTransitions;
import io.olm4j.olmoperator.csv.requirements.OwnershipCheck;
import io.olm4j.olmoperator.csv.requirements.RequirementContext;
import io.olm4j.olmoperator.csv.requirements.Requirements;
import io.olm4j.olmoperator.operatorcondition.OperatorConditions;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Takes a member of an OperatorGroup as far through its phases as the cluster allows, installing it on the way. */
@Singleton
final class PhaseRunner {
    /**
     * Where one pass has led.
     *
     * @param polls whether it waits for something that cannot be watched
     */
    record Outcome(List<CsvState> path, List<RequirementStatus> requirements, boolean polls) {}

    private final RequirementContext surroundings;
    private final OperatorConditions conditions;
    private final CertificateRotation certificates;
    private final CsvInstaller installer;
    private final OperatorHealth health;
    private final PackageServerCircuitBreaker withdrawal;
    private final WebhookTrials webhooks;
    private final Duration installTimeout;

    PhaseRunner(
            RequirementContext surroundings,
            OperatorConditions conditions,
            CertificateRotation certificates,
            CsvInstaller installer,
            OperatorHealth health,
            PackageServerCircuitBreaker withdrawal,
            WebhookTrials webhooks,
            Settings settings) {
        this.surroundings = surroundings;
        this.conditions = conditions;
        this.certificates = certificates;
        this.installer = installer;
        this.health = health;
        this.withdrawal = withdrawal;
        this.webhooks = webhooks;
        this.installTimeout = settings.installTimeout();
    }

    Outcome advance(CsvLineage lineage, ResolvedGroup group, Instant now) {
        Csv csv = lineage.csv();
        CsvState start = CsvState.of(csv.status());
        Optional<String> malformed = csv.strategyFault();
        if (malformed.isPresent()) {
            CsvFindings found =
                    lineage.findings(group.spec().failsForward(), true).with(CsvFinding.INVALID_STRATEGY, malformed);
            return new Outcome(PhaseTransitions.path(start, found), List.of(), false);
        }
        List<RequirementStatus> requirements = Requirements.check(lineage, surroundings);
        CsvFindings standing = preconditions(lineage, group, requirements);

        Map<String, Keyring> keyrings = certificates.stored(csv);
        CsvFindings condition = condition(lineage, group, keyrings, now);
        Map<String, Keyring.Step> steps = certificates.due(lineage, keyrings, condition.equals(CsvFindings.NONE), now);
        WebhookTrials.Verdict calls = webhooks.check(csv, group, now);
        CsvFindings found = standing.and(condition)
                .with(CsvFinding.WEBHOOK_UNREACHABLE, calls.fault())
                .with(
                        CsvFinding.CERTIFICATE_DUE,
                        steps.values().stream().findFirst().map(Keyring.Step::description));
        List<CsvState> path = new ArrayList<>(PhaseTransitions.path(start, found));

        if (path.getLast().phase() == CsvPhase.INSTALL_READY) {
            DesiredCsvObjects blueprint =
                    installer.blueprint(lineage, group, certificates.advanced(csv, keyrings, steps, now), now);
            found = standing.and(installer.install(blueprint, keyrings, lineage, group))
                    .and(health.check(csv, now))
                    .and(blueprint.unfinished());
            path.addAll(PhaseTransitions.path(path.getLast(), found));
        } else if (withdrawal.advance(csv, now) && found.has(CsvFinding.UNREADY)) {
            installer.install(installer.blueprint(lineage, group, keyrings, now), keyrings, lineage, group);
        }
        boolean polls = found.has(CsvFinding.UNREADY)
                || calls.open()
                || Requirements.awaitsDiscovery(requirements)
                || PhaseTransitions.isInstallFailure(path.getLast());
        boolean leaving =
                path.getLast().phase() == CsvPhase.REPLACING || path.getLast().phase() == CsvPhase.DELETING;
        return leaving
                ? new Outcome(path, csv.status().requirementStatus(), false)
                : new Outcome(path, requirements, polls);
    }

    /** The findings that installing does not change. */
    private CsvFindings preconditions(CsvLineage lineage, ResolvedGroup group, List<RequirementStatus> requirements) {
        Optional<String> unmet = Requirements.unmet(requirements);
        return lineage.findings(group.spec().failsForward(), unmet.isEmpty())
                .with(CsvFinding.REQUIREMENT_UNMET, unmet)
                .with(
                        CsvFinding.INVALID_WEBHOOK,
                        CsvValidation.ofWebhooks(lineage.csv().spec()))
                .with(CsvFinding.OWNER_CONFLICT, OwnershipCheck.conflict(lineage, surroundings))
                .with(
                        CsvFinding.PREDECESSOR_NOT_UPGRADEABLE,
                        lineage.predecessor()
                                .filter(old -> !PhaseHistory.wasInstalled(lineage.csv())
                                        && !lineage.csv().isLowerThan(old))
                                .flatMap(old -> conditions.upgradeBlockage(old.key())));
    }

    /** How its objects differ from what is wanted, or else how well they work. */
    private CsvFindings condition(CsvLineage lineage, ResolvedGroup group, Map<String, Keyring> keyrings, Instant now) {
        Csv csv = lineage.csv();
        if (csv.isIn(CsvPhase.PENDING)
                || csv.isIn(CsvPhase.REPLACING)
                || csv.status().phase() == null) {
            return CsvFindings.NONE;
        }
        Optional<String> missing = certificates.missing(csv, keyrings);
        if (missing.isPresent()) {
            return CsvFindings.NONE.with(CsvFinding.CERTIFICATE_MISSING, missing);
        }
        DesiredCsvObjects blueprint = installer.blueprint(lineage, group, keyrings, now);
        CsvFindings drift = installer.drift(blueprint);
        if (!drift.equals(CsvFindings.NONE)) {
            return drift;
        }
        installer.helpToStart(blueprint, group, now);
        CsvFindings found = health.check(csv, now).and(blueprint.unfinished());
        Instant since = Objects.requireNonNullElse(csv.status().lastTransitionTime(), now);
        boolean overdue = csv.isIn(CsvPhase.INSTALLING)
                && !PackageServerCircuitBreaker.isAnnounced(csv)
                && now.isAfter(since.plus(installTimeout));
        return found.with(
                CsvFinding.OVERDUE,
                Optional.ofNullable(found.messages().get(CsvFinding.UNREADY)).filter(_ -> overdue));
    }
}
