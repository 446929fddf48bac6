package io.olm4j.catalogoperator.subscription;

import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalogoperator.subscription.planning.Fixture;
import io.olm4j.catalogoperator.subscription.planning.NamespaceDecision;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class RestorationGraceTest {

    private Instant now = Instant.EPOCH;
    private final RestorationGrace grace = new RestorationGrace(() -> now);

    @Test
    void onlyThePlanAfterADeletionWaitsAndEachDeletionWaitsAnew() {
        NamespaceDecision restoring = decision("etcd.v1.0.0");
        NamespaceDecision installing = decision(null);

        assertThat(grace.withoutHastyRestorations(restoring).items()).isEmpty();
        now = now.plus(RestorationGrace.PERIOD);
        assertThat(grace.withoutHastyRestorations(restoring).items()).hasSize(1);
        assertThat(grace.withoutHastyRestorations(installing).items()).hasSize(1);
        assertThat(grace.withoutHastyRestorations(restoring).items()).isEmpty();
    }

    private static NamespaceDecision decision(String formerlyInstalled) {
        Fixture namespace = new Fixture(entry("etcd", "1.0.0"));
        namespace
                .subscribe("etcd", null)
                .setStatus(new SubscriptionStatus(
                        formerlyInstalled,
                        formerlyInstalled,
                        null,
                        null,
                        null,
                        null,
                        null,
                        List.of(),
                        List.of(),
                        null));
        return namespace.decide();
    }
}
