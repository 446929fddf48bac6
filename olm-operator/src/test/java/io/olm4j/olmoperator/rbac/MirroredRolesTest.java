package io.olm4j.olmoperator.rbac;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.naming.Hashes;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.operatorgroup.GroupScenario;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MirroredRolesTest extends GroupScenario {
    private final Key mirror = Key.clusterScoped(name + "-pods");

    @Inject
    Caches caches;

    @Test
    void rightsFollowTheTargetsAsAGroupIsNarrowed() {
        String kept = namespace();
        String dropped = namespace();
        Key group = group(namespace(), "");
        Key csv = succeeded(operatorThatReadsPods(group.namespace()));
        awaitMayReadPods(csv, "default", true);
        assertThat(text(Kind.CLUSTER_ROLE, mirror, "/rules/1/resources/0")).isEqualTo("namespaces");

        retarget(group, kept, dropped);
        awaitAbsent(Kind.CLUSTER_ROLE, mirror);
        awaitMayReadPods(csv, "default", false);
        awaitMayReadPods(csv, dropped, true);
        Key role = new Key(kept, mirror.name());
        awaitPresent(Kind.ROLE, role);
        assertThat(labels(Kind.ROLE, role))
                .containsEntry("olm.copiedFrom", csv.namespace())
                .containsEntry("olm.owner.namespace", kept);
        assertThat(text(Kind.ROLE, role, "/metadata/ownerReferences/0/uid"))
                .isEqualTo(text(Kind.CSV, new Key(kept, name), "/metadata/uid"));

        retarget(group, kept);
        awaitMayReadPods(csv, dropped, false);
        api.delete(Kind.ROLE_BINDING, role);
        awaitPresent(Kind.ROLE_BINDING, role);
        api.delete(Kind.CSV, csv);
        awaitAbsent(Kind.ROLE, role);
        awaitAbsent(Kind.ROLE_BINDING, role);
    }

    @Test
    void twoInstallsOfOneOperatorDoNotCollide() {
        String target = namespace();
        Key first = succeeded(
                operatorThatReadsPods(group(namespace(), targeting(target)).namespace()));
        awaitMayReadPods(first, target, true);
        Key second = succeeded(
                operatorThatReadsPods(group(namespace(), targeting(target)).namespace()));
        awaitMayReadPods(second, target, true);
        awaitMayReadPods(first, target, true);

        api.delete(Kind.CSV, first);
        awaitMayReadPods(first, target, false);
        awaitMayReadPods(second, target, true);
    }

    @Test
    void aGroupsAccountGrantsOnlyWhatItHolds() {
        String target = namespace();
        Key tenant = new Key(namespace(), "tenant");
        create(Kind.SERVICE_ACCOUNT, tenant, "{}");
        String manageRbac =
                "{apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create]}";
        Key rights = new Key(target, "tenant");
        create(Kind.ROLE, rights, "rules: [" + manageRbac + "]");
        create(Kind.ROLE_BINDING, rights, binding("Role", "tenant", tenant));
        group(tenant.namespace(), "serviceAccountName: tenant, " + targeting(target));
        Key csv = operatorThatReadsPods(tenant.namespace());

        eventually(() -> assertThat(events(csv, "TargetPermissionsRefused"))
                .anySatisfy(message -> assertThat(message).contains(":tenant", "not currently held")));
        assertThat(api.get(Kind.ROLE, new Key(target, mirror.name()))).isEmpty();

        api.patch(Kind.ROLE, rights, yaml("rules: [" + manageRbac + ", " + READ_PODS + "]"));
        awaitMayReadPods(csv, target, true);
    }

    @Test
    void ownerLabelsBringNothingBeyondWhatTheOperatorAsksFor() {
        String home = namespace();
        String other = namespace();
        String version = create(Kind.CLUSTER_ROLE, mirror, "rules: []")
                .at("/metadata/resourceVersion")
                .asText();
        Key stranger = new Key(home, "stranger");
        Key wider = new Key(home, name + "-secrets");
        create(Kind.ROLE, wider, ownedBy(home) + "rules: [{apiGroups: [''], resources: [secrets], verbs: [get]}]");
        create(Kind.ROLE_BINDING, new Key(home, name + "-1"), ownedBy(home) + binding("Role", mirror.name(), stranger));
        create(
                Kind.ROLE_BINDING,
                new Key(home, name + "-2"),
                ownedBy(home) + binding("ClusterRole", "admin", new Key(home, name)));
        create(Kind.ROLE, new Key(other, name), ownedBy(home) + "rules: [" + READ_PODS + "]");
        group(home, "");
        Key csv = succeeded(operatorThatReadsPods(home));
        awaitMayReadPods(csv, other, true);

        assertThat(text(Kind.CLUSTER_ROLE, mirror, "/metadata/resourceVersion")).isEqualTo(version);
        assertThat(api.list(Kind.CLUSTER_ROLE, "", "olm.owner=" + name))
                .extracting(role -> Key.of(role).name())
                .containsExactly(mirror.name() + "-" + Hashes.fnv(csv.toString()));
        assertThat(api.list(Kind.CLUSTER_ROLE_BINDING, "", "olm.owner=" + name))
                .extracting(Key::of)
                .containsExactly(mirror);
    }

    @Test
    void theOriginalOlmsMirrorsAreRemovedFromANarrowedGroup() {
        String home = namespace();
        group(home, targeting(home));
        Key csv = succeeded(operatorThatReadsPods(home));
        Key planned = Key.clusterScoped(name + "-planned");
        create(Kind.CLUSTER_ROLE, planned, ownedBy(home) + "rules: [" + READ_PODS + "]");
        create(Kind.CLUSTER_ROLE_BINDING, mirror, ownedBy(home) + binding("ClusterRole", mirror.name(), csv));
        eventually(() -> assertThat(caches.clusterRoleBindings().get(mirror)).isPresent());
        String viewNamespaces = "{apiGroups: [''], resources: [namespaces], verbs: [get, list, watch]}";
        create(Kind.CLUSTER_ROLE, mirror, ownedBy(home) + "rules: " + List.of(READ_PODS, viewNamespaces));

        awaitAbsent(Kind.CLUSTER_ROLE, mirror);
        assertThat(api.get(Kind.CLUSTER_ROLE_BINDING, mirror)).isEmpty();
        assertThat(api.get(Kind.CLUSTER_ROLE, planned)).isPresent();
    }

    /** Asks the API server's own authoriser. The operator's account has the key of its ClusterServiceVersion. */
    private void awaitMayReadPods(Key account, String namespace, boolean expected) {
        Kind review = new Kind("authorization.k8s.io/v1", "SubjectAccessReview", "subjectaccessreviews");
        ObjectNode question = review.blank(Key.clusterScoped(""))
                .setAll(yaml(
                        "spec: {user: 'system:serviceaccount:%s:%s', resourceAttributes: {namespace: %s, verb: get, resource: pods}}"
                                .formatted(account.namespace(), account.name(), namespace)));
        // A client of its own each time, since one would take the repeated question for a loop of writes.
        eventually(() -> assertThat(new ControllerRuntime(client, "test")
                        .api()
                        .create(review, question)
                        .at("/status/allowed")
                        .asBoolean())
                .as("%s may read pods in %s", account, namespace)
                .isEqualTo(expected));
    }
}
