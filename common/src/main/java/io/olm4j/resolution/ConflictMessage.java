package io.olm4j.resolution;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts a minimal set of contradicting rules into words. */
final class ConflictMessage {

    private final List<ResolutionRule> rules;
    // A rule that spans a whole package names only the bundles that the other rules lead to.
    private final Set<Bundle> involved;

    private ConflictMessage(List<ResolutionRule> rules) {
        this.rules = rules;
        this.involved = rules.stream()
                .filter(rule -> !(rule instanceof ResolutionRule.AtMostOne || rule instanceof ResolutionRule.Reserved))
                .flatMap(rule -> rule.bundles().stream())
                .collect(Collectors.toSet());
    }

    static ResolutionFailure explain(List<ResolutionRule> rules) {
        ConflictMessage conflict = new ConflictMessage(rules);
        boolean malformed = conflict.first(ResolutionRule.Malformed.class).isPresent();
        return new ResolutionFailure(
                malformed ? ResolutionFailure.Kind.INVALID : ResolutionFailure.Kind.UNSATISFIABLE,
                Wording.unsatisfiable(
                        conflict.advice(), rules.stream().map(conflict::clause).toList()));
    }

    private String advice() {
        return first(ResolutionRule.Malformed.class)
                .map(rule -> "Bundle %s must be corrected in its catalog."
                        .formatted(rule.bundle().name()))
                .or(this::vetoes)
                .or(this::missingProvider)
                .or(() -> first(ResolutionRule.Reserved.class)
                        .map(rule -> "Change Subscription %s, which does not allow the version of %s that is needed."
                                .formatted(rule.subscription(), rule.packageName())))
                .or(() -> first(ResolutionRule.Withdrawn.class)
                        .map(rule -> "Bundle %s has been withdrawn; choose another channel or version."
                                .formatted(rule.bundle().name())))
                .or(() -> first(ResolutionRule.Kept.class).map(ConflictMessage::inTheWay))
                .orElseGet(this::rivalry);
    }

    private static String inTheWay(ResolutionRule.Kept kept) {
        String name = kept.bundle().name();
        return otherNamespace(kept.bundle())
                .map(home ->
                        "%s is installed in namespace %s and serves this one too. Use that install, or take this namespace out of its OperatorGroup."
                                .formatted(name, home))
                .orElse("ClusterServiceVersion %s stands in the way; delete it, or subscribe to its package."
                        .formatted(name));
    }

    private static Optional<String> otherNamespace(Bundle bundle) {
        return bundle instanceof Bundle.Installed installed ? installed.otherNamespace() : Optional.empty();
    }

    /** One for each package, so that a dependency is not lost among another's versions. */
    private Optional<String> vetoes() {
        Map<String, String> causes = new LinkedHashMap<>();
        BundleSearch.ofType(ResolutionRule.Misfit.class, rules)
                .forEach(rule -> causes.putIfAbsent(
                        rule.bundle().packageName(), rule.hold().message()));
        return Optional.of(causes.values().stream().distinct().collect(Collectors.joining(" ")))
                .filter(text -> !text.isEmpty())
                .map(text -> text + " Choose what is allowed, or have the policy changed.");
    }

    private Optional<String> missingProvider() {
        return BundleSearch.ofType(ResolutionRule.Needs.class, rules).stream()
                .filter(needs -> needs.options().isEmpty())
                .findFirst()
                .map(needs -> "Add a catalog that has an operator %s, which %s needs."
                        .formatted(
                                needs.requirement().describe(), needs.bundle().name()));
    }

    private String rivalry() {
        List<String> subscriptions = BundleSearch.ofType(ResolutionRule.Demand.class, rules).stream()
                .map(ResolutionRule.Demand::subscription)
                .toList();
        return subscriptions.size() > 1
                ? "Subscriptions %s need operators that exclude each other; remove one, or change its channel."
                        .formatted(Wording.list(subscriptions, "and"))
                : "The operators that are needed exclude each other; choose another channel or version.";
    }

    private String clause(ResolutionRule rule) {
        return switch (rule) {
            case ResolutionRule.Demand(String name, List<Bundle> options) ->
                "subscription %s exists, subscription %s requires %s%s"
                        .formatted(name, name, options.size() > 1 ? "at least one of " : "", ids(options, "or"));
            case ResolutionRule.Kept(Bundle bundle) ->
                "clusterserviceversion " + bundle.name()
                        + otherNamespace(bundle)
                                .map(home -> " exists in namespace " + home)
                                .orElse(" exists and is not referenced by a subscription");
            case ResolutionRule.Needs needs ->
                "bundle " + needs.bundle().name() + " requires an operator "
                        + needs.requirement().describe();
            case ResolutionRule.AtMostOne(List<Bundle> rivals, String shared) ->
                ids(involvedOf(rivals, 2), "and") + " " + shared;
            case ResolutionRule.Replaces(Bundle upgrade, Bundle installed) ->
                upgrade.id() + " conflicts with " + installed.id();
            case ResolutionRule.Withdrawn(Bundle bundle) -> "bundle " + bundle.id() + " is deprecated";
            case ResolutionRule.Malformed(Bundle bundle, String fault) -> "bundle " + bundle.id() + " " + fault;
            case ResolutionRule.Misfit misfit -> "bundle " + misfit.bundle().id() + " is ruled out here";
            case ResolutionRule.Reserved reserved ->
                "subscription " + reserved.subscription() + " rules out "
                        + ids(involvedOf(reserved.bundles(), 1), "and");
        };
    }

    private List<Bundle> involvedOf(List<Bundle> bundles, int atLeast) {
        List<Bundle> named = bundles.stream().filter(involved::contains).toList();
        return named.size() >= atLeast ? named : bundles;
    }

    private static String ids(List<Bundle> bundles, String conjunction) {
        return Wording.list(bundles.stream().map(Bundle::id).toList(), conjunction);
    }

    private <T extends ResolutionRule> Optional<T> first(Class<T> type) {
        return BundleSearch.ofType(type, rules).stream().findFirst();
    }
}
