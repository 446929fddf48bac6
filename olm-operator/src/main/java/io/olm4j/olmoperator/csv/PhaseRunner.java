package io.olm4j.olmoperator.csv;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.csv.RequirementStatus;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvValidation;
import io.olm4j.csv.State;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects;
import io.olm4j.olmoperator.csv.phases.Finding;
import io.olm4j.olmoperator.csv.phases.Findings;
import io.olm4j.olmoperator.csv.phases.History;
import io.olm4j.olmoperator.csv.phases.Lineage;
import io.olm4j.olmoperator.csv.phases.Phases;
import io.olm4j.olmoperator.csv.requirements.Ownership;
import io.olm4j.olmoperator.csv.requirements.RequirementContext;
import io.olm4j.olmoperator.csv.requirements.Requirements;
import io.olm4j.olmoperator.operatorcondition.OperatorConditions;
import io.olm4j.olmoperator.operatorgroup.membership.Group;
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
    record Outcome(List<State> path, List<RequirementStatus> requirements, boolean polls) {}

    private final RequirementContext surroundings;
    private final OperatorConditions conditions;
    private final Certificates certificates;
    private final Installer installer;
    private final Health health;
    private final PackageServerCircuitBreaker withdrawal;
    private final WebhookTrials webhooks;
    private final Duration installTimeout;

    PhaseRunner(
            RequirementContext surroundings,
            OperatorConditions conditions,
            Certificates certificates,
            Installer installer,
            Health health,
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

    Outcome advance(Lineage lineage, Group group, Instant now) {
        Csv csv = lineage.csv();
        State start = State.of(csv.status());
        Optional<String> malformed = csv.strategyFault();
        if (malformed.isPresent()) {
            Findings found =
                    lineage.findings(group.spec().failsForward(), true).with(Finding.INVALID_STRATEGY, malformed);
            return new Outcome(Phases.path(start, found), List.of(), false);
        }
        List<RequirementStatus> requirements = Requirements.check(lineage, surroundings);
        Findings standing = preconditions(lineage, group, requirements);

        Map<String, Keyring> keyrings = certificates.stored(csv);
        Findings condition = condition(lineage, group, keyrings, now);
        Map<String, Keyring.Step> steps = certificates.due(lineage, keyrings, condition.equals(Findings.NONE), now);
        WebhookTrials.Verdict calls = webhooks.check(csv, group, now);
        Findings found = standing.and(condition)
                .with(Finding.WEBHOOK_UNREACHABLE, calls.fault())
                .with(
                        Finding.CERTIFICATE_DUE,
                        steps.values().stream().findFirst().map(Keyring.Step::description));
        List<State> path = new ArrayList<>(Phases.path(start, found));

        if (path.getLast().phase() == CsvPhase.INSTALL_READY) {
            DesiredCsvObjects blueprint =
                    installer.blueprint(lineage, group, certificates.advanced(csv, keyrings, steps, now), now);
            found = standing.and(installer.install(blueprint, lineage, group))
                    .and(health.check(csv, now))
                    .and(blueprint.unfinished());
            path.addAll(Phases.path(path.getLast(), found));
        } else if (withdrawal.advance(csv, now) && found.has(Finding.UNREADY)) {
            installer.install(installer.blueprint(lineage, group, keyrings, now), lineage, group);
        }
        boolean polls = found.has(Finding.UNREADY)
                || calls.open()
                || Requirements.awaitsDiscovery(requirements)
                || Phases.isInstallFailure(path.getLast());
        boolean leaving =
                path.getLast().phase() == CsvPhase.REPLACING || path.getLast().phase() == CsvPhase.DELETING;
        return leaving
                ? new Outcome(path, csv.status().requirementStatus(), false)
                : new Outcome(path, requirements, polls);
    }

    /** The findings that installing does not change. */
    private Findings preconditions(Lineage lineage, Group group, List<RequirementStatus> requirements) {
        Optional<String> unmet = Requirements.unmet(requirements);
        return lineage.findings(group.spec().failsForward(), unmet.isEmpty())
                .with(Finding.REQUIREMENT_UNMET, unmet)
                .with(
                        Finding.INVALID_WEBHOOK,
                        CsvValidation.ofWebhooks(lineage.csv().spec()))
                .with(Finding.OWNER_CONFLICT, Ownership.conflict(lineage, surroundings))
                .with(
                        Finding.PREDECESSOR_NOT_UPGRADEABLE,
                        lineage.predecessor()
                                .filter(old -> !History.wasInstalled(lineage.csv())
                                        && !lineage.csv().isLowerThan(old))
                                .flatMap(old -> conditions.upgradeBlockage(old.key())));
    }

    /** How its objects differ from what is wanted, or else how well they work. */
    private Findings condition(Lineage lineage, Group group, Map<String, Keyring> keyrings, Instant now) {
        Csv csv = lineage.csv();
        if (csv.isIn(CsvPhase.PENDING)
                || csv.isIn(CsvPhase.REPLACING)
                || csv.status().phase() == null) {
            return Findings.NONE;
        }
        Optional<String> missing = certificates.missing(csv, keyrings);
        if (missing.isPresent()) {
            return Findings.NONE.with(Finding.CERTIFICATE_MISSING, missing);
        }
        DesiredCsvObjects blueprint = installer.blueprint(lineage, group, keyrings, now);
        Findings drift = installer.drift(blueprint);
        if (!drift.equals(Findings.NONE)) {
            return drift;
        }
        installer.helpToStart(blueprint, group, now);
        Findings found = health.check(csv, now).and(blueprint.unfinished());
        Instant since = Objects.requireNonNullElse(csv.status().lastTransitionTime(), now);
        boolean overdue = csv.isIn(CsvPhase.INSTALLING)
                && !PackageServerCircuitBreaker.isAnnounced(csv)
                && now.isAfter(since.plus(installTimeout));
        return found.with(
                Finding.OVERDUE,
                Optional.ofNullable(found.messages().get(Finding.UNREADY)).filter(_ -> overdue));
    }
}
