package io.olm4j.olmoperator.operatorgroup.membership;

import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvReasons;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Keeps two operators from serving one API in one namespace. A group claims an API by listing it, and an operator runs
 * only once its group, and no overlapping one, lists all of its APIs.
 */
public final class ProvidedApis {
    public static final String ANNOTATION = "olm.providedAPIs";

    private ProvidedApis() {}

    static SortedSet<String> parse(String annotation) {
        return Collections.unmodifiableSortedSet(Arrays.stream(annotation.split(","))
                .map(String::strip)
                .filter(api -> !api.isEmpty())
                .collect(Collectors.<String, TreeSet<String>>toCollection(TreeSet::new)));
    }

    static Membership admit(OperatorOffer offer, ResolvedGroup group, Collection<ResolvedGroup> others) {
        List<ResolvedGroup> rivals = rivalsOf(group, others);
        boolean contested = false;
        for (String api : offer.apis()) {
            for (ResolvedGroup rival : rivals) {
                if (!rival.providedApis().contains(api)) {
                    continue;
                }
                String clash = "OperatorGroup " + rival.key() + " overlaps this one and provides " + api
                        + ": uninstall one of the operators, or separate the groups' targets";
                if (!group.providedApis().contains(api)) {
                    return new Membership.Refused(CsvReasons.API_CONFLICT, clash, group);
                }
                if (group.isStatic() && rival.isStatic()) {
                    return new Membership.Refused(Membership.STATIC_APIS, clash, group);
                }
                contested = true;
            }
        }
        Optional<String> unlisted = offer.apis().stream()
                .filter(api -> !group.providedApis().contains(api))
                .findFirst();
        if (unlisted.isPresent() && group.isStatic()) {
            String message = "OperatorGroup " + group.key() + " has staticProvidedAPIs and does not list "
                    + unlisted.get() + ": add it to the annotation " + ANNOTATION;
            return new Membership.Refused(Membership.STATIC_APIS, message, group);
        }
        return contested || unlisted.isPresent()
                ? new Membership.Waiting("waiting for OperatorGroup " + group.key() + " to claim the operator's APIs")
                : new Membership.Member(group);
    }

    /**
     * The APIs that a group is to list.
     *
     * @param recorded the group as it is
     * @param next the group with the status that it is about to get
     * @param others at least those groups that list any API of its operators
     * @param operators the operators of a namespace
     */
    public static SortedSet<String> claims(
            ResolvedGroup recorded,
            ResolvedGroup next,
            Collection<ResolvedGroup> others,
            Function<String, List<Csv>> operators) {
        if (next.isStatic()) {
            return next.providedApis();
        }
        BiPredicate<ResolvedGroup, String> serves = (group, api) -> operators.apply(group.namespace()).stream()
                .anyMatch(csv -> Membership.isAdmitted(csv)
                        && OperatorOffer.of(csv.spec()).apis().contains(api));
        // Where both list an API, whoever is there already keeps it: editing one group never evicts another's operator.
        BiPredicate<ResolvedGroup, String> prevails = (rival, api) -> {
            if (!next.providedApis().contains(api) || rival.isStatic() || !recorded.overlaps(rival)) {
                return true;
            }
            boolean theirs = serves.test(rival, api);
            return theirs == serves.test(next, api) ? rival.key().compareTo(next.key()) < 0 : theirs;
        };
        List<ResolvedGroup> rivals = rivalsOf(next, others);
        NavigableSet<String> claims = new TreeSet<>();
        for (Csv csv : operators.apply(next.namespace())) {
            OperatorOffer offer = OperatorOffer.of(csv.spec());
            boolean loses = rivals.stream()
                    .anyMatch(rival -> offer.apis().stream()
                            .anyMatch(api -> rival.providedApis().contains(api) && prevails.test(rival, api)));
            if (!loses) {
                // An operator that no longer fits may still be running, so it keeps its claims but makes no new ones.
                boolean fits =
                        !GroupStatus.isOneOfSeveral(next) && offer.misfit(next).isEmpty();
                offer.apis().stream()
                        .filter(api -> fits || next.providedApis().contains(api))
                        .forEach(claims::add);
            }
        }
        return claims;
    }

    /** A new group's list counts only once it has been checked, unless it is static. */
    private static List<ResolvedGroup> rivalsOf(ResolvedGroup group, Collection<ResolvedGroup> others) {
        return others.stream()
                .filter(other -> !other.namespace().equals(group.namespace()))
                .filter(other -> (other.hasStatus() || other.isStatic()) && other.overlaps(group))
                .toList();
    }
}
