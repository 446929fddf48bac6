package io.olm4j.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.api.installpolicy.InstallPolicy;
import io.olm4j.document.Documents;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoliciesTest {
    static Policy policy(String name, String spec) {
        String manifest = "---\n{apiVersion: olm4j.io/v1alpha1, kind: InstallPolicy, metadata: {name: %s}, spec: {%s}}"
                .formatted(name, spec);
        return Policy.of(
                new KubernetesSerialization().convertValue(Documents.readOne(manifest, name), InstallPolicy.class));
    }

    /** Berlin's clocks go forward at 01:00 UTC on 29 March 2026, and back at 01:00 UTC on 25 October. Both are Sundays. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Sat | 01:00 | 05:00 | 2026-01-02T23:59:59Z | 2026-01-03T00:00:00Z
            Sat | 01:00 | 05:00 | 2026-01-03T00:00:00Z | open
            Sat | 01:00 | 05:00 | 2026-01-03T04:00:00Z | 2026-01-10T00:00:00Z
            Sat | 1:00  | 5:00  | 2026-07-03T12:00:00Z | 2026-07-03T23:00:00Z
            Sat | 22:00 | 02:00 | 2026-01-02T23:30:00Z | 2026-01-03T21:00:00Z
            Sat | 22:00 | 02:00 | 2026-01-03T23:00:00Z | open
            Sat | 22:00 | 02:00 | 2026-01-04T00:59:59Z | open
            Sat | 22:00 | 02:00 | 2026-01-04T01:00:00Z | 2026-01-10T21:00:00Z
            Sat | 22:00 | 24:00 | 2026-01-03T22:59:59Z | open
            Sat | 22:00 | 24:00 | 2026-01-03T23:00:00Z | 2026-01-10T21:00:00Z
            Sat | 00:00 | 00:00 | 2026-01-03T22:59:59Z | open
            Sun | 01:00 | 05:00 | 2026-03-29T02:59:59Z | open
            Sun | 01:00 | 05:00 | 2026-03-29T03:00:00Z | 2026-04-04T23:00:00Z
            Sun | 02:30 | 03:15 | 2026-03-29T00:45:00Z | 2026-03-29T01:00:00Z
            Sun | 02:00 | 03:00 | 2026-03-29T00:45:00Z | 2026-04-05T00:00:00Z
            Sun | 02:15 | 02:45 | 2026-10-25T00:00:00Z | 2026-10-25T00:15:00Z
            Sun | 02:15 | 02:45 | 2026-10-25T01:30:00Z | open
            Sun | 02:15 | 02:45 | 2026-10-25T01:45:00Z | 2026-11-01T01:15:00Z
            """)
    void aWindowFollowsTheWallClock(String day, String from, String to, Instant now, String opening) {
        Policy night = policy(
                "night",
                "windows: [{days: [%s], from: '%s', to: '%s', timeZone: Europe/Berlin}]".formatted(day, from, to));

        assertThat(new Policies(List.of(night)).closedWindow(now).orElse("open"))
                .isEqualTo(
                        opening.equals("open")
                                ? opening
                                : "Upgrades wait for a window of InstallPolicy night, until " + opening + ".");
    }

    @Test
    void anUpgradeNeedsAWindowOfEachPolicy() {
        Instant monday = Instant.parse("2026-01-05T02:00:00Z");
        Policy nights = policy("nights", "windows: [{from: '01:00', to: '03:00'}]");
        Policy weekends = policy("weekends", "windows: [{days: [Sun]}, {days: [Sat]}]");
        Policy noons = policy("noons", "windows: [{from: '12:00', to: '13:00'}]");

        assertThat(new Policies(List.of(nights, weekends, policy("silent", "")))
                        .closedWindow(monday)
                        .orElseThrow())
                .endsWith("of InstallPolicy weekends, until 2026-01-10T01:00:00Z.");
        assertThat(new Policies(List.of(nights, noons)).closedWindow(monday).orElseThrow())
                .contains("never overlap");
    }

    @ParameterizedTest
    @CsvSource({
        "olm/main, app, 5.1.0, true",
        "olm/main, app, 6.0.0, false",
        "team/main, app, 5.1.0, false",
        "olm/main, application, 5.1.0, false",
        "olm/main, app, '', false"
    })
    void anEntryAllowsOnlyWhatMatchesAllOfIt(String catalog, String packageName, String version, boolean allowed) {
        Policies policies = new Policies(
                List.of(policy("p", "allow: [{catalog: olm/main, package: app, version: 5.x}]"), policy("silent", "")));

        assertThat(policies.refusal(catalog, packageName, version).isEmpty()).isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allow: [{}, {version: five}]                                     | spec.allow[1]
            windows: [{timeZone: Berlin}]                                    | spec.windows[0]
            minimumAge: 9999999h                                             | spec.minimumAge
            verify: [{publicKey: PEM}]                                       | spec.verify[0]: publicKey
            verify: [{images: "https://quay.io/*", publicKey: PEM}]          | spec.verify[0]: images
            verify: [{images: "quay.io/app:*", publicKey: PEM}]              | spec.verify[0]: images
            imageMirrors: [{source: quay, mirror: example.com}]              | spec.imageMirrors[0]: source
            imageMirrors: [{source: quay.io, mirror: "https://example.com"}] | spec.imageMirrors[0]: mirror
            namespaceSelector: {matchExpressions: [{key: a, operator: Is}]}  | spec.namespaceSelector
            namespaceSelector: {matchLabels: {shortened...: a}}              | spec.namespaceSelector: a key
            namespaceSelector: {matchLabels: {-tier: a}}                     | spec.namespaceSelector: a key
            namespaceSelector: {matchLabels: {example..com/tier: a}}         | spec.namespaceSelector: a key
            namespaceSelector: {matchLabels: {tier: "tenant "}}              | spec.namespaceSelector: a value of tier
            namespaceSelector: {matchLabels: {tier: "tenant-*"}}             | spec.namespaceSelector: a value of tier
            """)
    void aMalformedPolicyHoldsWhatItMayHaveMeantAndNamesTheField(String spec, String field) {
        Policy policy = policy("p", spec);

        assertThat(policy.selects(Map.of())).isTrue();
        assertThat(new Policies(List.of(policy))
                        .refusal("olm/main", "app", "1.0.0")
                        .orElseThrow())
                .contains(field);
    }

    @Test
    void aSelectorMayNameAnyLabelThatANamespaceCanHave() {
        Map<String, String> labels = Map.of("a-1.example.com/Tier_2.x", "A.b_c-9", "k".repeat(63), "");
        Policy policy = policy(
                "p",
                "namespaceSelector: {matchLabels: {a-1.example.com/Tier_2.x: A.b_c-9, %s: ''}}"
                        .formatted("k".repeat(63)));

        assertThat(policy.malformation()).isEmpty();
        assertThat(policy.selects(labels)).isTrue();
        assertThat(policy.selects(Map.of())).isFalse();
    }
}
