package io.olm4j.cli.operator;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.Condition;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.WaitOption;
import io.olm4j.cli.invocation.WaitOption.Progress;
import io.olm4j.csv.CsvReasons;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import java.util.Set;
import java.util.regex.Pattern;

/** Follows a Subscription until its operator runs at the version that it asks for, or something blocks that. */
public record SubscriptionWait(ClusterAccess cluster, Key key) {
    /** The reasons of {@code Ready} that pass by themselves, as long as the message names no fault. */
    private static final Set<String> PASSING = Set.of(
            SubscriptionConditions.INSTALLING,
            SubscriptionConditions.UNPACKING,
            CsvReasons.REQUIREMENTS_NOT_MET,
            "InstallWaiting",
            "BeingReplaced",
            "Replaced",
            "NeedsReinstall",
            "ComponentUnhealthy",
            "APIServiceResourcesNeedReinstall");

    private static final Pattern FAULT =
            Pattern.compile("is held up|is Failed:|ImagePullBackOff|InvalidImageName|exits with code|pods are refused");

    /** The message of {@code Ready}, without what it tells health checks. */
    public static String causeIn(SubscriptionCondition ready) {
        return requireNonNullElse(ready.message(), "")
                .replaceFirst("( Observed range: .*)? Observed generation: \\d+\\.$", "");
    }

    /** Prints the outcome. */
    public void follow(Invocation invocation, WaitOption waiting) throws InterruptedException {
        if (waiting.isWanted()) {
            waiting.until(invocation.terminal(), this::look);
            invocation.tell(read().status().installedCSV() + " is running.");
        }
    }

    private Progress look() {
        Subscription subscription = read();
        String pin = Metadata.annotation(subscription, Annotations.VERSION);
        String observed = (pin.isEmpty() ? "" : " Observed range: " + pin + ".") + " Observed generation: "
                + Metadata.generation(subscription) + ".";
        SubscriptionCondition ready = SubscriptionConditions.find(subscription.status(), SubscriptionConditions.READY)
                .filter(condition -> requireNonNullElse(condition.message(), "").endsWith(observed))
                .orElse(null);
        if (ready == null) {
            return new Progress.Underway("catalog-operator has not taken it up yet");
        }
        if (Condition.TRUE.equals(ready.status())) {
            return new Progress.Done();
        }
        String reason = requireNonNullElse(ready.reason(), "");
        String cause = causeIn(ready);
        if (reason.equals(InstallPlanPhase.REQUIRES_APPROVAL.toString())) {
            return new Progress.Blocked(
                    "it waits for approval; run 'kubectl olm approve %s -n %s'".formatted(key.name(), key.namespace()));
        }
        return PASSING.contains(reason) ? judge(cause) : new Progress.Blocked(reason + ": " + cause);
    }

    /** An operator that is on its way is blocked only if its status names a fault. */
    public static Progress judge(String status) {
        return FAULT.matcher(status).find() ? new Progress.Blocked(status) : new Progress.Underway(status);
    }

    private Subscription read() {
        return cluster.runtime()
                .read(
                        cluster.api()
                                .get(Kind.SUBSCRIPTION, key)
                                .orElseThrow(() ->
                                        CommandException.blocked("the Subscription " + key + " has been deleted")),
                        Subscription.class);
    }
}
