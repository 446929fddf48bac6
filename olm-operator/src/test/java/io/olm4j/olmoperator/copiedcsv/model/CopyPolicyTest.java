package io.olm4j.olmoperator.copiedcsv.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.operatorgroup.OperatorGroupSpec;
import io.olm4j.api.operatorgroup.OperatorGroupStatus;
import io.olm4j.olmoperator.operatorgroup.membership.CopyScope;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import io.olm4j.olmoperator.operatorgroup.membership.TargetNamespaces;
import io.olm4j.olmoperator.testing.Manifests;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyPolicyTest {
    private static final Key ORIGINAL = new Key("home", "operator");
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource(textBlock = """
            # disabled, target, namespace, copied
            false, '',    other,     true
            false, '',    home,      false
            true,  '',    other,     false
            true,  '',    protected, true
            true,  other, other,     true
            true,  other, protected, false
            """)
    void aNamespaceGetsACopy(boolean disabled, String target, String namespace, boolean copied) {
        ResolvedGroup group = targeting(target);
        CopyPolicy policy = new CopyPolicy(disabled, List.of("protected"));
        assertThat(policy.wants(ORIGINAL, new CopyScope(List.of(group), Optional.of(group)), namespace))
                .isEqualTo(copied);

        CopyScope refused = new CopyScope(List.of(group), Optional.empty());
        assertThat(policy.wants(ORIGINAL, refused, namespace)).isFalse();
        assertThat(policy.keeps(ORIGINAL, refused, namespace)).isEqualTo(copied);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # target, phase, seconds in it, seconds to wait
            '',    Pending,    0,   10
            '',    Installing, 7,   3
            '',    Replacing,  1,   9
            '',    Installing, 10,  0
            '',    Installing, -60, 0
            '',    Succeeded,  0,   0
            '',    Failed,     0,   0
            other, Pending,    0,   0
            """)
    void onlyTheCopiesOfAGlobalOperatorWaitForAPhaseToPass(String target, String phase, int age, int wait) {
        ResolvedGroup group = targeting(target);
        ObjectNode csv = Manifests.csv("home", "operator");
        csv.putObject("status")
                .put("phase", phase)
                .put("lastTransitionTime", NOW.minusSeconds(age).toString());

        assertThat(CopyPolicy.pause(Manifests.model(csv), new CopyScope(List.of(group), Optional.of(group)), NOW))
                .isEqualTo(wait == 0 ? Optional.empty() : Optional.of(Duration.ofSeconds(wait)));
    }

    private static ResolvedGroup targeting(String target) {
        return new ResolvedGroup(
                new Key("home", "group"),
                "uid",
                OperatorGroupSpec.EMPTY,
                OperatorGroupStatus.EMPTY,
                TargetNamespaces.of(List.of(target)),
                new TreeSet<>());
    }
}
