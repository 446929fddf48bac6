package io.olm4j.olmoperator.csv.phases;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.ClusterServiceVersionStatus;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.csv.CsvState;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhaseTransitionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Unknown/      | INVALID_STRATEGY                             | Pending/RequirementsUnknown
            Pending/      | PREDECESSOR_NOT_UPGRADEABLE INVALID_STRATEGY | Pending/OperatorConditionNotUpgradeable
            Pending/      | INVALID_STRATEGY REQUIREMENT_UNMET           | Failed/InvalidInstallStrategy
            Pending/      | REPLACES_ITSELF                              | Failed/ReplacementCycle
            Pending/      | REQUIREMENT_UNMET INVALID_WEBHOOK            | Pending/RequirementsNotMet
            Pending/      | INVALID_WEBHOOK OWNER_CONFLICT               | Failed/InvalidWebhookDescription
            Pending/      | OWNER_CONFLICT PREDECESSOR_ACTIVE            | Failed/OwnerConflict
            Pending/      | PREDECESSOR_ACTIVE                           | Pending/RequirementsUnknown
            Pending/      | SUPERSEDED                                   | Replacing/BeingReplaced
            Pending/      | SUCCESSOR_EXISTS                             | InstallReady/AllRequirementsMet
            InstallReady/ | APPLY_FORBIDDEN                              | Failed/InstallComponentFailedNoRetry
            InstallReady/ | APPLY_FAILED                                 | Failed/InstallComponentFailed
            InstallReady/ | OWNER_CONFLICT                               | Failed/OwnerConflict
            InstallReady/ | APPLIED                                      | Installing/InstallSucceeded
            Installing/   |                                              | Succeeded/InstallSucceeded
            Installing/   | UNREADY UNHEALTHY                            | Installing/InstallWaiting
            Installing/   | UNREADY STALLED                              | Failed/InstallCheckFailed
            Installing/   | UNREADY OVERDUE                              | Failed/InstallCheckFailed
            Installing/   | COMPONENT_OUTDATED                           | InstallReady/NeedsReinstall
            Installing/   | CERTIFICATE_MISSING                          | Pending/NeedsReinstall
            Succeeded/    | SUCCESSOR_EXISTS REQUIREMENT_UNMET           | Replacing/BeingReplaced
            Succeeded/    | API_SERVICE_DAMAGED CERTIFICATE_DUE          | Failed/APIServiceResourceIssue
            Succeeded/    | CERTIFICATE_DUE REQUIREMENT_UNMET            | Pending/NeedsCertRotation
            Succeeded/    | CERTIFICATE_MISSING                          | Pending/NeedsReinstall
            Succeeded/    | REQUIREMENT_UNMET UNHEALTHY                  | Failed/RequirementsNotMet
            Succeeded/    | COMPONENT_MISSING                            | Failed/ComponentUnhealthy
            Succeeded/    | COMPONENT_OUTDATED                           | InstallReady/NeedsReinstall
            Succeeded/    | UNREADY                                      | Succeeded/InstallSucceeded
            Succeeded/    | UNREADY UNHEALTHY                            | Failed/ComponentUnhealthy
            Failed/NoOperatorGroup               |                          | Pending/RequirementsUnknown
            Failed/ComponentUnhealthy            | FAILS_FORWARD UNREADY    | Replacing/BeingReplaced
            Failed/ComponentUnhealthy            | SUCCESSOR_EXISTS UNREADY | Failed/ComponentUnhealthy
            Failed/ComponentUnhealthy            | REQUIREMENT_UNMET        | Pending/RequirementsNotMet
            Failed/ComponentUnhealthy            | CERTIFICATE_DUE          | Pending/NeedsCertRotation
            Failed/ComponentUnhealthy            | COMPONENT_MISSING        | Pending/NeedsReinstall
            Failed/ComponentUnhealthy            |                          | Succeeded/InstallSucceeded
            Failed/APIServiceResourceIssue       | API_SERVICE_DAMAGED      | Pending/APIServiceResourcesNeedReinstall
            Failed/InstallCheckFailed            | UNREADY STALLED          | Failed/InstallCheckFailed
            Failed/InstallCheckFailed            | COMPONENT_OUTDATED       | InstallReady/NeedsReinstall
            Failed/OwnerConflict                 | OWNER_CONFLICT           | Failed/OwnerConflict
            Failed/OwnerConflict                 |                          | Pending/NeedsReinstall
            Failed/InvalidWebhookDescription     | INVALID_WEBHOOK          | Failed/InvalidWebhookDescription
            Failed/InstallComponentFailedNoRetry |                          | Pending/DetectedClusterChange
            Replacing/    | SUCCESSOR_EXISTS COMPONENT_MISSING           | Replacing/BeingReplaced
            Replacing/    | SUCCESSOR_EXISTS REPLACED                    | Deleting/Replaced
            Replacing/    |                                              | Pending/NeedsReinstall
            Deleting/Replaced |                                          | Deleting/Replaced
            """)
    void transition(String from, @Nullable String findings, String to) {
        CsvState next = PhaseTransitions.next(
                state(from),
                findings(
                        findings == null
                                ? List.of()
                                : Stream.of(findings.split(" "))
                                        .map(CsvFinding::valueOf)
                                        .toList()));

        assertThat(next.phase() + "/" + next.reason()).isEqualTo(to);
    }

    @Property(tries = 3000, seed = "4")
    void everyPathEndsInAStateThatHolds(
            @ForAll @From("states") CsvState start, @ForAll @Size(max = 5) Set<CsvFinding> drawn) {
        // These come only of installing, which happens after the preconditions have been passed.
        Set<CsvFinding> outcomes = Set.of(CsvFinding.APPLIED, CsvFinding.APPLY_FAILED, CsvFinding.APPLY_FORBIDDEN);
        CsvFindings found = findings(
                drawn.stream().filter(finding -> !outcomes.contains(finding)).toList());

        CsvState end = PhaseTransitions.path(start, found).getLast();

        assertThat(PhaseTransitions.next(end, found)).isEqualTo(end);
    }

    @Provide
    Arbitrary<CsvState> states() {
        return Arbitraries.of(CsvPhase.values())
                .flatMap(phase -> Arbitraries.of(
                                "OwnerConflict",
                                "ComponentUnhealthy",
                                "InstallCheckFailed",
                                "InstallComponentFailedNoRetry",
                                "NoOperatorGroup",
                                "Other")
                        .map(reason -> new CsvState(phase, reason, "")));
    }

    @Test
    void theHistoryKeepsTheNewestTwentyAndTheTransitionTimeMovesOnlyWithThePhase() {
        ClusterServiceVersionStatus status = ClusterServiceVersionStatus.EMPTY;
        for (int second = 0; second < 25; second++) {
            status = PhaseHistory.advance(
                    status,
                    List.of(state("Pending/Reason" + second)),
                    List.of(),
                    null,
                    null,
                    Instant.ofEpochSecond(second));
        }

        assertThat(status.conditions()).hasSize(20);
        assertThat(status.conditions().getFirst().reason()).isEqualTo("Reason5");
        assertThat(status.lastTransitionTime()).isEqualTo(Instant.EPOCH);
        assertThat(status.lastUpdateTime()).isEqualTo(Instant.ofEpochSecond(24));
    }

    @Test
    void aRetryThatFailsAsBeforeLeavesTheStatusAlone() {
        CsvState failed = state("Failed/InstallComponentFailed");
        ClusterServiceVersionStatus before = PhaseHistory.advance(
                ClusterServiceVersionStatus.EMPTY, List.of(failed), List.of(), null, null, Instant.EPOCH);
        List<CsvState> retry =
                List.of(state("Pending/NeedsReinstall"), state("InstallReady/AllRequirementsMet"), failed);

        assertThat(PhaseHistory.advance(before, retry, List.of(), null, null, Instant.ofEpochSecond(60)))
                .isEqualTo(before);
    }

    private static CsvState state(String text) {
        String[] parts = text.split("/", -1);
        return new CsvState(CsvPhase.of(parts[0]), parts[1], "");
    }

    private static CsvFindings findings(List<CsvFinding> findings) {
        return new CsvFindings(findings.stream().collect(Collectors.toMap(finding -> finding, CsvFinding::name)));
    }
}
