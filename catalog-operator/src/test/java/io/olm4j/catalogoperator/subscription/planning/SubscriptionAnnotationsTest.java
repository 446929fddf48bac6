package io.olm4j.catalogoperator.subscription.planning;

import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.testing.Entry;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubscriptionAnnotationsTest {
    private final Entry first = entry("etcd", "1.0.0");
    private final Fixture namespace = new Fixture(first, entry("etcd", "2.0.0").replaces("1.0.0"));
    private final Subscription subscription = namespace.subscribe("etcd", null);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            olm4j.io/paused     | yes      | set it to "true" or "false"
            olm4j.io/paused     | True     | set it to "true" or "false"
            olm4j.io/pause      | true     | did you mean olm4j.io/paused?
            olm4j.io/onFailure  | rollback | did you mean olm4j.io/on-failure?
            olm4j.com/version   | 1.0.0    | did you mean olm4j.io/version?
            olm4j/downgrade     | allow    | did you mean olm4j.io/downgrade?
            olm4j.io/downgrade  | true     | set it to "allow" or "deny"
            olm4j.io/uninstall  | all      | set it to "cascade"
            olm4j.io/colour     | red      | a Subscription takes olm4j.io/downgrade,
            olm4j.io/patches    | a: b     | it must be a list
            """)
    void whatIsNotUnderstoodIsNamedAndHoldsInstallsAndUpgrades(String key, String value, String advice) {
        subscription.getMetadata().setAnnotations(Map.of(key, value));
        assertThat(namespace.proposed()).isEmpty();
        assertThat(condition(SubscriptionConditions.READY).message()).contains(advice);

        namespace.csv(first, CsvPhase.SUCCEEDED);

        assertThat(namespace.proposed()).isEmpty();
        assertThat(condition(SubscriptionConditions.INVALID_ANNOTATION).message())
                .contains(key, advice);
        assertThat(condition(SubscriptionConditions.UPGRADE_HELD).reason()).isEqualTo("InvalidAnnotation");
    }

    @Test
    void othersKeysSpacesAndEmptyValuesAreNoMistake() {
        subscription
                .getMetadata()
                .setAnnotations(
                        Map.of("example.com/olm4j.io", "a", "olm4j.io/paused", " false\n", "olm4j.io/on-failure", ""));

        assertThat(namespace.proposed()).containsExactly("etcd.v2.0.0");
    }

    private SubscriptionCondition condition(String type) {
        return SubscriptionConditions.find(namespace.statusOf(subscription, Fixture.NOW), type)
                .orElseThrow();
    }
}
