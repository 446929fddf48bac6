package io.olm4j.policy;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.olm4j.api.installpolicy.InstallPolicy;
import io.olm4j.api.installpolicy.InstallPolicySpec;
import io.olm4j.document.Printable;
import io.olm4j.naming.Durations;
import io.olm4j.naming.LabelSelectors;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One InstallPolicy, understood as far as it can be.
 *
 * @param allow null if it limits nothing
 * @param faults what cannot be understood; with any, it holds all that it selects
 */
public record Policy(
        String name,
        LabelSelector selector,
        @Nullable List<Allowance> allow,
        List<UpgradeWindow> windows,
        Duration minimumAge,
        Set<InstallPolicySpec.Approval> approvals,
        List<SigningKey> keys,
        List<ImageMirror> mirrors,
        List<String> faults) {

    public static Policy of(InstallPolicy resource) {
        InstallPolicySpec spec = resource.spec();
        List<String> faults = new ArrayList<>();
        return new Policy(
                resource.getMetadata().getName(),
                selectorOf(spec, faults),
                spec.allow() == null ? null : each("allow", spec.allow(), Allowance::of, faults),
                each("windows", spec.windows(), UpgradeWindow::of, faults),
                read("minimumAge", requireNonNullElse(spec.minimumAge(), "0"), Durations::parse, faults)
                        .orElse(Duration.ZERO),
                Set.copyOf(spec.requireApproval()),
                each("verify", spec.verify(), SigningKey::of, faults),
                each("imageMirrors", spec.imageMirrors(), ImageMirror::of, faults),
                List.copyOf(faults));
    }

    public boolean selects(Map<String, String> namespaceLabels) {
        return LabelSelectors.matches(selector, namespaceLabels);
    }

    /** Why it holds all that it selects, if it does. */
    public Optional<String> malformation() {
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of(this + " holds installs and upgrades until it is corrected: " + String.join("; ", faults)
                        + ".");
    }

    /** Why its {@code allow} keeps a release out, if it does. The catalog is {@code namespace/name}. */
    public Optional<String> refusal(String catalog, String packageName, String version) {
        if (allow == null || allow.stream().anyMatch(entry -> entry.matches(catalog, packageName, version))) {
            return Optional.empty();
        }
        return Optional.of(
                Printable.line("%s does not allow %s %s from %s.".formatted(this, packageName, version, catalog)));
    }

    /** The first moment, from now on, at which it lets an upgrade start. */
    Instant nextOpening(Instant now) {
        return windows.stream()
                .map(window -> window.nextOpening(now))
                .min(Comparator.naturalOrder())
                .orElse(now);
    }

    @Override
    public String toString() {
        return "InstallPolicy " + name;
    }

    /** A term that cannot be understood is left out, so that the policy holds all that it may have meant. */
    private static LabelSelector selectorOf(InstallPolicySpec spec, List<String> faults) {
        LabelSelector given = requireNonNullElse(spec.namespaceSelector(), new LabelSelector());
        List<LabelSelectorRequirement> sound = new ArrayList<>();
        for (LabelSelectorRequirement term : LabelSelectors.terms(given)) {
            LabelSelectors.fault(term)
                    .ifPresentOrElse(fault -> faults.add("spec.namespaceSelector: " + fault), () -> sound.add(term));
        }
        return new LabelSelector(List.copyOf(sound), Map.of());
    }

    private static <T, R> List<R> each(String field, List<T> items, Function<T, R> reader, List<String> faults) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> read(field + "[" + i + "]", items.get(i), reader, faults))
                .flatMap(Optional::stream)
                .toList();
    }

    private static <T, R> Optional<R> read(String field, T value, Function<T, R> reader, List<String> faults) {
        try {
            return Optional.of(reader.apply(value));
        } catch (IllegalArgumentException | DateTimeException e) {
            faults.add(Printable.line("spec." + field + ": " + e.getMessage()));
            return Optional.empty();
        }
    }
}
