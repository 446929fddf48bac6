package io.olm4j.olmoperator.operatorgroup.membership;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.Key;
import io.olm4j.api.csv.ClusterServiceVersionSpec.InstallMode;
import io.olm4j.api.operatorgroup.OperatorGroupSpec;
import io.olm4j.api.operatorgroup.OperatorGroupStatus;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MembershipTest {
    private static final String API = "Widget.v1.example.com";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *        | AllNamespaces               | Member
            *        | OwnNamespace MultiNamespace | UnsupportedOperatorGroup
            home     | OwnNamespace                | Member
            home     | SingleNamespace             | UnsupportedOperatorGroup
            a        | SingleNamespace             | Member
            a        | MultiNamespace              | UnsupportedOperatorGroup
            a b      | MultiNamespace              | Member
            a home   | MultiNamespace              | UnsupportedOperatorGroup
            a home   | OwnNamespace                | UnsupportedOperatorGroup
            a home   | OwnNamespace MultiNamespace | Member
            ''       | AllNamespaces               | NoTargetNamespaces
            home     | OwnNamespace OwnNamespace   | InvalidInstallModes
            """)
    void targetsNeedTheirInstallModes(String targets, String modes, String outcome) {
        OperatorOffer offer = offer("", modes);
        assertThat(outcome(Membership.of(offer, List.of(group("home", targets, "", false)), List.of())))
                .isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # listed | static | the rival's targets | static | outcome
            true     | false  | b                   | false  | Member
            false    | false  | b                   | false  | Waiting
            false    | true   | b                   | false  | CannotModifyStaticOperatorGroupProvidedAPIs
            false    | false  | a                   | false  | InterOperatorGroupOwnerConflict
            false    | false  | home                | false  | InterOperatorGroupOwnerConflict
            false    | false  | *                   | true   | InterOperatorGroupOwnerConflict
            true     | false  | a                   | false  | Waiting
            true     | true   | a                   | false  | Waiting
            true     | true   | a                   | true   | CannotModifyStaticOperatorGroupProvidedAPIs
            """)
    void anApiThatARivalLists(boolean listed, boolean fixed, String rivalTargets, boolean rivalFixed, String outcome) {
        ResolvedGroup own = group("home", "a", listed ? API : "", fixed);
        ResolvedGroup rival = group("away", rivalTargets, API, rivalFixed);
        assertThat(outcome(Membership.of(offer(API, "SingleNamespace"), List.of(own), List.of(own, rival))))
                .isEqualTo(outcome);
    }

    @Test
    void aNamespaceNeedsExactlyOneGroup() {
        OperatorOffer offer = offer("", "AllNamespaces");
        ResolvedGroup group = group("home", "*", "", false);
        assertThat(outcome(Membership.of(offer, List.of(), List.of()))).isEqualTo("NoOperatorGroup");
        assertThat(outcome(Membership.of(offer, List.of(group, group), List.of())))
                .isEqualTo("TooManyOperatorGroups");
    }

    @Test
    void anUnsupportedModeIsNamedInTheWordsThatRunbooksMatch() {
        ResolvedGroup group = group("home", "home", "", false);
        assertThat(offer("", "AllNamespaces").misfit(group).map(Membership.Refused::message))
                .contains("OwnNamespace InstallModeType not supported, cannot configure to watch own namespace");
    }

    /** Targets and APIs are separated by spaces, and {@code *} stands for all namespaces. */
    static ResolvedGroup group(String namespace, String targets, String apis, boolean fixed) {
        List<String> names = targets.equals("*") ? List.of("") : words(targets);
        return new ResolvedGroup(
                new Key(namespace, "group"),
                "uid",
                new OperatorGroupSpec(List.of(), null, null, fixed, null),
                new OperatorGroupStatus(names, null, Instant.EPOCH, List.of()),
                TargetNamespaces.of(names),
                new TreeSet<>(words(apis)));
    }

    private static OperatorOffer offer(String apis, String modes) {
        return new OperatorOffer(
                new TreeSet<>(words(apis)),
                words(modes).stream().map(mode -> new InstallMode(mode, true)).toList());
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }

    private static String outcome(Membership membership) {
        return membership instanceof Membership.Refused refused
                ? refused.reason()
                : membership.getClass().getSimpleName();
    }
}
