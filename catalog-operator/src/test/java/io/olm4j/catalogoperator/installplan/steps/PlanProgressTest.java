package io.olm4j.catalogoperator.installplan.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.installplan.InstallPlanStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanProgressTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource({
        "REFUSED, 59, INSTALLING",
        "REFUSED, 60, FAILED",
        "PASSING_ERROR, 86400, INSTALLING",
        "BLOCKED, 86400, INSTALLING",
        "INVALID, 0, FAILED",
        "COMPLETE, 86400, COMPLETE"
    })
    void onlyALastingRefusalFailsAPlan(ExecutionOutcome.Kind kind, int seconds, InstallPlanPhase phase) {
        assertThat(after(after(InstallPlanStatus.EMPTY, ExecutionOutcome.Kind.WAITING, 0), kind, seconds)
                        .phase())
                .isEqualTo(phase);
    }

    @Test
    void aFailedPlanIsNotRewrittenUntilItCompletes() {
        InstallPlanStatus failed = after(
                after(InstallPlanStatus.EMPTY, ExecutionOutcome.Kind.REFUSED, 0), ExecutionOutcome.Kind.REFUSED, 60);
        assertThat(after(failed, ExecutionOutcome.Kind.REFUSED, 120)).isEqualTo(failed);
        assertThat(after(failed, ExecutionOutcome.Kind.COMPLETE, 180).phase()).isEqualTo(InstallPlanPhase.COMPLETE);
    }

    @Test
    void aPlanWithoutAPhaseIsNotOfferedForApproval() {
        assertThat(new PlanProgress(InstallPlanStatus.EMPTY, START, Duration.ZERO)
                        .awaitingApproval()
                        .phase())
                .isNull();
    }

    private static InstallPlanStatus after(InstallPlanStatus before, ExecutionOutcome.Kind kind, int seconds) {
        return new PlanProgress(before, START.plusSeconds(seconds), Duration.ofMinutes(1))
                .after(new ExecutionOutcome(kind, "why"), List.of(), null);
    }
}
