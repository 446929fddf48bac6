package io.olm4j.catalogoperator.subscription.planning;

import io.olm4j.policy.Policies;
import io.olm4j.policy.Policy;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.Veto;
import java.time.Duration;
import java.time.Instant;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;

/** Holds back what a namespace's InstallPolicies do not allow, or find too young to upgrade to. */
public final class PolicyVeto implements Veto {
    private final Policies policies;
    private final Function<Bundle.Offered, Optional<Instant>> firstSeen;
    private final Instant now;
    private final NavigableSet<Instant> ends = new TreeSet<>();

    public PolicyVeto(Policies policies, Function<Bundle.Offered, Optional<Instant>> firstSeen, Instant now) {
        this.policies = policies;
        this.firstSeen = firstSeen;
        this.now = now;
    }

    @Override
    public Optional<String> against(Bundle.Offered bundle, boolean isUpgrade) {
        return policies.refusal(
                        bundle.catalog().toString(),
                        bundle.packageName(),
                        bundle.entry().version())
                .or(() -> policies.strictestOnAge().filter(_ -> isUpgrade).flatMap(policy -> tooYoung(bundle, policy)));
    }

    /** How long until the first of the holds that it has been asked about ends. */
    public Optional<Duration> nextChange() {
        return ends.stream().findFirst().map(end -> Duration.between(now, end));
    }

    private Optional<String> tooYoung(Bundle.Offered bundle, Policy policy) {
        Instant seen = firstSeen.apply(bundle).orElse(now);
        Instant end = seen.plus(policy.minimumAge());
        if (!now.isBefore(end)) {
            return Optional.empty();
        }
        ends.add(end);
        return Optional.of("%s holds %s until %s, since this cluster first saw it at %s."
                .formatted(policy, bundle.name(), end, seen));
    }
}
