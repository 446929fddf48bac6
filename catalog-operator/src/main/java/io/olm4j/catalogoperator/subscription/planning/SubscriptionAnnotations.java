package io.olm4j.catalogoperator.subscription.planning;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.release.Release;
import io.olm4j.api.release.Revision;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.controller.ObjectLimits;
import io.olm4j.csv.DeploymentPatches;
import io.olm4j.document.Printable;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.ResolutionFailure;
import io.olm4j.resolution.Wording;
import io.olm4j.version.VersionRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a Subscription's {@code olm4j.io} annotations ask for, and which of them cannot be understood. */
public record SubscriptionAnnotations(Subscription subscription) {
    public static final String ROLLBACK = "rollback";

    /** Only ever in the cache, since no annotation can have this name: what was past the {@link ObjectLimits}. */
    public static final String EXCESS = "(excess)";

    private static final String ALLOW = "allow";
    private static final Map<String, List<String>> CHOICES = Map.of(
            Annotations.PAUSED, List.of("true", "false"),
            Annotations.DOWNGRADE, List.of(ALLOW, "deny"),
            Annotations.ON_FAILURE, List.of(ROLLBACK, "stay"),
            Annotations.UNINSTALL, List.of("cascade"));
    private static final List<String> KNOWN = Stream.concat(
                    CHOICES.keySet().stream(), Stream.of(Annotations.VERSION, Annotations.PATCHES, Annotations.RETRY))
            .sorted()
            .toList();

    /** As it was written; empty if there is none. */
    public String versionPin() {
        return value(Annotations.VERSION);
    }

    /** False if there is no pin, or none that can be read. */
    boolean excludes(Bundle bundle) {
        try {
            return !versionPin().isEmpty()
                    && bundle.version()
                            .filter(VersionRange.parse(versionPin())::contains)
                            .isEmpty();
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    /** Why nothing is resolved for a Subscription that could be read only in part. */
    Optional<ResolutionFailure> excess() {
        return Optional.of(value(EXCESS))
                .filter(excess -> !excess.isEmpty())
                .map(excess -> new ResolutionFailure(
                        ResolutionFailure.Kind.INVALID, "Correct this Subscription: " + excess + "."));
    }

    boolean allowsDowngrade() {
        return value(Annotations.DOWNGRADE).equals(ALLOW);
    }

    boolean rollsBack() {
        return value(Annotations.ON_FAILURE).equals(ROLLBACK);
    }

    /** Whether somebody has asked for another try since the revision was rolled back. */
    boolean asksToRetry(Revision revision) {
        return !List.of("", requireNonNullElse(revision.retry(), "")).contains(value(Annotations.RETRY));
    }

    public DeploymentPatches patches() {
        return DeploymentPatches.tryParse(Metadata.verbatim(subscription, Annotations.PATCHES))
                .orElse(DeploymentPatches.NONE);
    }

    /** A sentence for each key or value that cannot be understood; empty if there is none. */
    public String faults() {
        return requireNonNullElse(subscription.getMetadata().getAnnotations(), Map.<String, String>of())
                .keySet()
                .stream()
                .filter(key -> key.matches("(?i)olm4j(\\.\\w+)?[/.].*"))
                .sorted()
                .flatMap(key -> (KNOWN.contains(key) ? valueFault(key) : Optional.of(unknown(key))).stream())
                .collect(Collectors.joining(" "));
    }

    private static String unknown(String key) {
        List<String> near = Wording.nearNames(
                nameOf(key), KNOWN.stream().map(SubscriptionAnnotations::nameOf).toList());
        return near.isEmpty()
                ? "The annotation %s is unknown; a Subscription takes %s.".formatted(key, Wording.list(KNOWN, "and"))
                : "The annotation %s is unknown; did you mean %s/%s?".formatted(key, Release.GROUP, near.getFirst());
    }

    private Optional<String> valueFault(String key) {
        String value = value(key);
        List<String> choices = CHOICES.getOrDefault(key, List.of());
        if (value.isEmpty() || choices.contains(value)) {
            return Optional.empty();
        }
        if (!choices.isEmpty()) {
            return Optional.of("The annotation %s is %s; set it to %s."
                    .formatted(
                            key,
                            Printable.quote(value),
                            Wording.list(choices.stream().map(Printable::quote).toList(), "or")));
        }
        try {
            if (key.equals(Annotations.VERSION)) {
                VersionRange.parse(value);
            } else if (key.equals(Annotations.PATCHES)) {
                DeploymentPatches.parse(Metadata.verbatim(subscription, key));
            }
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of("The annotation %s cannot be read: %s."
                    .formatted(key, Printable.line(String.valueOf(e.getMessage()))));
        }
    }

    private String value(String key) {
        return Metadata.annotation(subscription, key);
    }

    private static String nameOf(String key) {
        return key.substring(key.indexOf('/') + 1);
    }
}
