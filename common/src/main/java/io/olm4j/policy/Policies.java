package io.olm4j.policy;

import io.olm4j.api.installpolicy.InstallPolicySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The policies that select one namespace, by name. All of them apply. */
public record Policies(List<Policy> all) {
    public static final Policies NONE = new Policies(List.of());

    /** The reason of each condition that a policy causes. */
    public static final String REASON = "InstallPolicy";

    private static final Duration HORIZON = Duration.ofDays(400);

    /** Why a release must not be installed, if it must not. The catalog is {@code namespace/name}. */
    public Optional<String> refusal(String catalog, String packageName, String version) {
        return all.stream()
                .flatMap(policy ->
                        policy.malformation().or(() -> policy.refusal(catalog, packageName, version)).stream())
                .findFirst();
    }

    /** Whether what gets past {@link #refusal} is something that an administrator has named. */
    public boolean haveAllowList() {
        return all.stream().anyMatch(policy -> policy.allow() != null);
    }

    /** Why no upgrade may start now, and when one may. */
    public Optional<String> closedWindow(Instant now) {
        List<String> closed = all.stream()
                .filter(policy -> policy.nextOpening(now).isAfter(now))
                .map(Policy::toString)
                .toList();
        if (closed.isEmpty()) {
            return Optional.empty();
        }
        String held = "Upgrades wait for a window of " + String.join(" and ", closed);
        return Optional.of(commonOpening(now)
                .map(opening -> held + ", until " + opening + ".")
                .orElse(held + ", for ever: the windows of this namespace's policies never overlap."));
    }

    /** The policy that asks for the greatest age, if any asks for one. */
    public Optional<Policy> strictestOnAge() {
        return all.stream()
                .filter(policy -> policy.minimumAge().isPositive())
                .max(Comparator.comparing(Policy::minimumAge));
    }

    public Optional<Policy> requiring(InstallPolicySpec.Approval approval) {
        return all.stream()
                .filter(policy -> policy.approvals().contains(approval))
                .findFirst();
    }

    public ImageRules images() {
        return ImageRules.of(all);
    }

    private Optional<Instant> commonOpening(Instant now) {
        Instant candidate = now;
        while (candidate.isBefore(now.plus(HORIZON))) {
            Instant from = candidate;
            candidate = all.stream()
                    .map(policy -> policy.nextOpening(from))
                    .max(Comparator.naturalOrder())
                    .orElse(from);
            if (candidate.equals(from)) {
                return Optional.of(from);
            }
        }
        return Optional.empty();
    }
}
