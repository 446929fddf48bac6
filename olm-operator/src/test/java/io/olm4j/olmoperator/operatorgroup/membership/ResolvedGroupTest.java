package io.olm4j.olmoperator.operatorgroup.membership;

import static io.olm4j.olmoperator.operatorgroup.membership.MembershipTest.group;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ResolvedGroupTest {
    private final ResolvedGroup before = group("home", "*", "Kept.v1.test Dropped.v1.test", false);

    @Test
    void newClaimsConcernOnlyTheApisThatCameOrWent() {
        ResolvedGroup after = group("home", "*", "Kept.v1.test Added.v1.test", false);

        assertThat(before.differsOnlyInApis(after)).isTrue();
        assertThat(before.apisNotSharedWith(after)).containsExactlyInAnyOrder("Dropped.v1.test", "Added.v1.test");
    }

    @Test
    void newTargetsOrANewSpecAreMoreThanAChangeOfApis() {
        assertThat(before.differsOnlyInApis(group("home", "other", "Kept.v1.test", false)))
                .isFalse();
        assertThat(before.differsOnlyInApis(group("home", "*", "Kept.v1.test", true)))
                .isFalse();
    }
}
