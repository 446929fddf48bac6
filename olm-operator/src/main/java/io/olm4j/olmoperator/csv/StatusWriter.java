package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersionStatus;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.phases.PhaseHistory;
import io.olm4j.olmoperator.operator.model.OperatorView;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Records one pass through the phases, however many it took, in one write. */
@Singleton
final class StatusWriter {
    private static final Logger LOG = Logger.getLogger(StatusWriter.class);

    /** While an InstallPlan runs, requirements are met one by one. Not each of those moments is worth a write. */
    private static final Duration CALM_WHILE_PENDING = Duration.ofSeconds(5);

    private static final Duration CALM = Duration.ofSeconds(2);

    private final ControllerRuntime cluster;
    private final Events events;
    private final CertificateRotation certificates;

    StatusWriter(ControllerRuntime cluster, Events events, CertificateRotation certificates) {
        this.cluster = cluster;
        this.events = events;
        this.certificates = certificates;
    }

    /** Returns when to try again, if the write has been put off. */
    Optional<Instant> write(Csv csv, PhaseRunner.Outcome outcome, Instant now) {
        ClusterServiceVersionStatus before = csv.status();
        ClusterServiceVersionStatus after = next(csv, outcome, now);
        if (after.equals(before)) {
            return Optional.empty();
        }
        List<CsvState> transitions = PhaseHistory.transitions(CsvState.of(before), outcome.path());
        boolean minor = transitions.isEmpty() || (before.phase() == null && after.phase() == CsvPhase.PENDING);
        // A plan gives its ClusterServiceVersion an Operator's label from the start.
        boolean newlyPlanned =
                before.phase() == null && !OperatorView.labelsOf(csv.meta()).isEmpty();
        Duration pause = newlyPlanned || csv.isIn(CsvPhase.PENDING) ? CALM_WHILE_PENDING : CALM;
        Instant calm = Objects.requireNonNullElse(before.lastUpdateTime(), csv.created())
                .plus(pause);
        if (minor && now.isBefore(calm) && now.isAfter(calm.minus(pause.multipliedBy(2)))) {
            return Optional.of(calm);
        }
        replace(csv, after);
        Events.Subject subject =
                new Events.Subject(Kind.CSV, csv.key(), csv.meta().uid());
        for (CsvState state : transitions) {
            if (state.phase() == CsvPhase.FAILED) {
                events.warning(subject, state.reason(), state.message());
            } else {
                events.normal(subject, state.reason(), state.message());
            }
        }
        if (!transitions.isEmpty()) {
            LOG.infof("%s is %s (%s)", csv.key(), after.phase(), after.reason());
        }
        return Optional.empty();
    }

    /** Others label the object while we install it. That must not cost the record of the installation. */
    private void replace(Csv csv, ClusterServiceVersionStatus status) {
        ObjectNode tree = cluster.tree(status);
        try {
            cluster.api().replaceStatus(Kind.CSV, csv.key(), csv.resourceVersion(), tree);
        } catch (ApiException e) {
            if (!e.isConflict()) {
                throw e;
            }
            Csv current = cluster.api()
                    .get(Kind.CSV, csv.key())
                    .map(object -> Csv.of(object, cluster::read))
                    .filter(found -> found.meta().uid().equals(csv.meta().uid())
                            && found.status().equals(csv.status()))
                    .orElseThrow(() -> e);
            cluster.api().replaceStatus(Kind.CSV, csv.key(), current.resourceVersion(), tree);
        }
    }

    private ClusterServiceVersionStatus next(Csv csv, PhaseRunner.Outcome outcome, Instant now) {
        Instant updated = csv.status().certsLastUpdated();
        Instant rotateAt = csv.status().certsRotateAt();
        CsvPhase phase = outcome.path().getLast().phase();
        if (phase == CsvPhase.INSTALLING || phase == CsvPhase.SUCCEEDED) {
            Instant soonest = certificates.stored(csv).values().stream()
                    .map(Keyring::rotateAt)
                    .min(Comparator.naturalOrder())
                    .orElse(null);
            if (!Objects.equals(soonest, rotateAt)) {
                rotateAt = soonest;
                updated = soonest == null ? null : now.truncatedTo(ChronoUnit.SECONDS);
            }
        }
        return PhaseHistory.advance(csv.status(), outcome.path(), outcome.requirements(), updated, rotateAt, now);
    }
}
