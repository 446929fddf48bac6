package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WriteBudgetTest {
    private long now;
    private final WriteBudget budget = new WriteBudget(() -> now);

    @Test
    void anObjectThatKeepsVanishingIsMadeTwiceAMinuteAfterABurst() {
        WriteBudget.Account role = WriteBudget.Account.ofCreation(Kind.ROLE, Kind.ROLE.blank(new Key("a", "reader")));

        assertThat(writesIn(Duration.ofSeconds(1), role)).isEqualTo(10);
        assertThat(writesIn(Duration.ofMinutes(10), role)).isEqualTo(20);
        assertThat(budget.refusals()).isEqualTo(60_100 - 30);

        now += Duration.ofMinutes(5).toNanos();
        assertThat(writesIn(Duration.ofSeconds(1), role)).isEqualTo(10);
    }

    @Test
    void aLoopHoldsUpNoOtherObject() {
        Key key = new Key("a", "reader");
        assertThat(writesIn(Duration.ofSeconds(1), WriteBudget.Account.ofChange(Kind.ROLE, key)))
                .isEqualTo(60);

        assertThat(writesIn(Duration.ofSeconds(1), WriteBudget.Account.ofChange(Kind.ROLE, new Key("b", "reader"))))
                .isEqualTo(60);
        assertThat(writesIn(Duration.ofSeconds(1), WriteBudget.Account.ofChange(Kind.SECRET, key)))
                .isEqualTo(60);
    }

    @Test
    void objectsThatTheServerNamesAreToldApartByTheirMetadata() {
        assertThat(writesIn(Duration.ofSeconds(1), planFor("etcd.v1"))).isEqualTo(10);
        assertThat(writesIn(Duration.ofSeconds(1), planFor("etcd.v1"))).isZero();
        assertThat(writesIn(Duration.ofSeconds(1), planFor("etcd.v2"))).isEqualTo(10);
    }

    private static WriteBudget.Account planFor(String bundle) {
        ObjectNode plan = Kind.INSTALL_PLAN.blank(new Key("a", ""));
        JsonTrees.metadata(plan).put("generateName", "install-");
        JsonTrees.annotations(plan).put("olm4j.io/bundles", bundle);
        return WriteBudget.Account.ofCreation(Kind.INSTALL_PLAN, plan);
    }

    /** Tries every 10 ms. */
    private int writesIn(Duration time, WriteBudget.Account account) {
        int written = 0;
        for (long end = now + time.toNanos(); now < end; now += 10_000_000) {
            try {
                budget.check(account);
                budget.spend(account);
                written++;
            } catch (ApiException e) {
                assertThat(e.isPassing()).isTrue();
            }
        }
        return written;
    }
}
