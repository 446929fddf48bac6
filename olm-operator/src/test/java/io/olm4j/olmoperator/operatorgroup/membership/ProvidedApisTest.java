package io.olm4j.olmoperator.operatorgroup.membership;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.csv.Csv;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ProvidedApisTest {
    private static final KubernetesSerialization BINDER = new KubernetesSerialization();
    private static final List<String> NAMESPACES = List.of("a", "b", "c", "d");

    /** The groups start with any lists at all, as after edits by hand, and are reconciled in any order. */
    @Property(tries = 300, seed = "4")
    void claimsSettleAndNoApiIsServedTwiceInANamespace(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, ResolvedGroup> groups = new TreeMap<>();
        Map<String, List<Csv>> operators = new TreeMap<>();
        for (String home : NAMESPACES) {
            String targets = random.nextInt(5) == 0 ? "*" : NAMESPACES.get(random.nextInt(NAMESPACES.size()));
            String listed =
                    kinds(random).stream().map(kind -> kind + ".v1.test").collect(Collectors.joining(" "));
            groups.put(home, MembershipTest.group(home, targets, listed, false));
            operators.put(home, List.of(csv(home, kinds(random), random.nextBoolean())));
        }

        int rounds = 0;
        while (reconcileAll(groups, operators, random)) {
            assertThat(++rounds).isLessThan(5);
        }

        for (ResolvedGroup group : groups.values()) {
            OperatorOffer offer = OperatorOffer.of(operators
                    .getOrDefault(group.namespace(), List.of())
                    .getFirst()
                    .spec());
            Membership membership = Membership.of(offer, List.of(group), groups.values());
            assertThat(membership).isNotInstanceOf(Membership.Waiting.class);
            assertThat(group.providedApis())
                    .isEqualTo(membership instanceof Membership.Member ? offer.apis() : Set.of());
            assertThat(groups.values())
                    .filteredOn(other -> !other.equals(group) && other.overlaps(group))
                    .allMatch(other -> Collections.disjoint(other.providedApis(), group.providedApis()));
        }
    }

    private static boolean reconcileAll(
            Map<String, ResolvedGroup> groups, Map<String, List<Csv>> operators, Random random) {
        List<ResolvedGroup> order = new ArrayList<>(groups.values());
        Collections.shuffle(order, random);
        boolean changed = false;
        for (ResolvedGroup group : order) {
            SortedSet<String> claims =
                    ProvidedApis.claims(group, group, groups.values(), home -> operators.getOrDefault(home, List.of()));
            changed |= !claims.equals(group.providedApis());
            groups.put(
                    group.namespace(),
                    new ResolvedGroup(group.key(), group.uid(), group.spec(), group.status(), group.targets(), claims));
        }
        return changed;
    }

    private static List<String> kinds(Random random) {
        return Stream.of("X", "Y", "Z").filter(_ -> random.nextBoolean()).toList();
    }

    private static Csv csv(String namespace, List<String> kinds, boolean running) {
        List<String> owned = kinds.stream()
                .map(kind -> "{name: things.test, version: v1, kind: '" + kind + "'}")
                .toList();
        return Csv.of(yaml("""
                metadata: {namespace: %s, name: operator}
                spec:
                  install: {strategy: deployment}
                  installModes: [{type: OwnNamespace, supported: true}, {type: SingleNamespace, supported: true},
                    {type: AllNamespaces, supported: true}]
                  customresourcedefinitions: {owned: %s}
                status: {%s}
                """.formatted(namespace, owned, running ? "phase: Succeeded" : "")), BINDER::convertValue);
    }
}
