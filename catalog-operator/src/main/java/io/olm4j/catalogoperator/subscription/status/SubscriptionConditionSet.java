package io.olm4j.catalogoperator.subscription.status;

import io.olm4j.api.Condition;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Collects a Subscription's conditions afresh, so that none outlives its cause. */
public final class SubscriptionConditionSet {

    private static final int MAX_MESSAGE_LENGTH = 16_384;

    private final SubscriptionStatus before;
    private final Instant now;
    private final Map<String, SubscriptionCondition> byType = new LinkedHashMap<>();

    public SubscriptionConditionSet(SubscriptionStatus before, Instant now) {
        this.before = before;
        this.now = now;
    }

    /** Adds a condition of the kind that is either True or absent. */
    void raise(String type, @Nullable String reason, String message) {
        set(type, true, reason, message);
    }

    public void set(String type, boolean holds, @Nullable String reason, String message) {
        String status = holds ? Condition.TRUE : Condition.FALSE;
        Instant since = SubscriptionConditions.find(before, type)
                .filter(old -> old.status().equals(status))
                .map(SubscriptionCondition::lastTransitionTime)
                .orElse(now);
        byType.put(
                type,
                new SubscriptionCondition(
                        type, status, reason, message.isEmpty() ? null : shorten(message), null, since));
    }

    /** Carries a condition over, for want of anything newer to say. */
    public void keep(String type) {
        SubscriptionConditions.find(before, type).ifPresent(old -> byType.put(type, old));
    }

    Optional<SubscriptionCondition> get(String type) {
        return Optional.ofNullable(byType.get(type));
    }

    public List<SubscriptionCondition> toList() {
        return List.copyOf(byType.values());
    }

    /** Cuts from the middle, since a message's end matters too, and never through a character. */
    private static String shorten(String message) {
        int[] characters = message.codePoints().toArray();
        int half = MAX_MESSAGE_LENGTH / 2;
        return characters.length <= MAX_MESSAGE_LENGTH
                ? message
                : new String(characters, 0, half) + "..." + new String(characters, characters.length - half, half);
    }
}
