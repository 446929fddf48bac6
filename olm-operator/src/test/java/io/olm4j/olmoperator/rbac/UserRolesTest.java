package io.olm4j.olmoperator.rbac;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.naming.Hashes;
import io.olm4j.olmoperator.cache.BurstThrottle;
import io.olm4j.olmoperator.cache.BurstThrottle.Chore;
import io.olm4j.olmoperator.operatorgroup.GroupScenario;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

@QuarkusTest
class UserRolesTest extends GroupScenario {
    @Inject
    BurstThrottle rush;

    @Test
    void aGroupsRolesGatherTheRightsToItsApisAndGoWithIt() {
        Key crd = widgets();
        String home = namespace();
        Key group = group(home, targeting(home));
        succeeded(operatorOfWidgets(home));

        Key edit = Key.clusterScoped("olm.og.group.edit-" + Hashes.base62(home + "/group/edit"));
        eventually(() -> assertThat(read(Kind.CLUSTER_ROLE, edit).path("rules"))
                .containsExactly(
                        yaml("{apiGroups: [%s.test], resources: [widgets], verbs: [create, update, patch, delete]}"
                                .formatted(name))));
        Key crdView = Key.clusterScoped(crd.name() + "-v1-crdview");
        awaitText(Kind.CLUSTER_ROLE, crdView, "/rules/0/resourceNames/0", crd.name());
        assertThat(labels(Kind.CLUSTER_ROLE, crdView))
                .containsEntry("rbac.authorization.k8s.io/aggregate-to-view", "true")
                .containsEntry(
                        "olm.opgroup.permissions/aggregate-to-" + Hashes.fnv("Widget.v1." + name + ".test") + "-view",
                        "true");
        assertThat(text(Kind.CLUSTER_ROLE, crdView, "/metadata/ownerReferences/0/uid"))
                .isEqualTo(text(Kind.CRD, crd, "/metadata/uid"));

        api.delete(Kind.CLUSTER_ROLE, crdView);
        awaitPresent(Kind.CLUSTER_ROLE, crdView);
        api.delete(Kind.OPERATOR_GROUP, group);
        awaitAbsent(Kind.CLUSTER_ROLE, edit);
    }

    @Test
    void rolesWaitForARushOfOperatorsAndFollowIt() {
        Key crd = widgets();
        String home = namespace();
        group(home, targeting(home));
        Key admin = Key.clusterScoped(crd.name() + "-v1-admin");
        Key groupAdmin = Key.clusterScoped("olm.og.group.admin-" + Hashes.base62(home + "/group/admin"));

        try (ScheduledExecutorService _ = crowdOfSubscriptions()) {
            eventually(() -> assertThat(rush.delay(Chore.API_ROLES, crd)).isPresent());
            succeeded(operatorOfWidgets(home));
            Awaitility.await()
                    .during(Duration.ofSeconds(1))
                    .until(() -> api.get(Kind.CLUSTER_ROLE, admin).isEmpty());
        }

        awaitText(Kind.CLUSTER_ROLE, groupAdmin, "/rules/0/resources/0", "widgets");
    }

    /** Creates and deletes Subscriptions until it is closed. */
    private ScheduledExecutorService crowdOfSubscriptions() {
        Key key = new Key(namespace(), "crowd");
        ScheduledExecutorService crowd = Executors.newSingleThreadScheduledExecutor();
        var _ = crowd.scheduleWithFixedDelay(
                () -> {
                    create(Kind.SUBSCRIPTION, key, "spec: {name: crowd, source: none, sourceNamespace: none}");
                    api.delete(Kind.SUBSCRIPTION, key);
                },
                0,
                20,
                TimeUnit.MILLISECONDS);
        return crowd;
    }

    @Test
    void aTenantCannotPublishAnApiThatItsAccountMayNotChange() {
        Key crd = widgets();
        Key tenant = new Key(namespace(), "tenant");
        create(Kind.SERVICE_ACCOUNT, tenant, "{}");
        group(tenant.namespace(), "serviceAccountName: tenant, " + targeting(tenant.namespace()));
        Key csv = succeeded(operatorOfWidgets(tenant.namespace()));

        Key admin = Key.clusterScoped(crd.name() + "-v1-admin");
        eventually(() -> assertThat(events(csv, "UserRolesNotCreated"))
                .singleElement()
                .asString()
                .contains(crd.name()));
        assertThat(api.get(Kind.CLUSTER_ROLE, admin)).isEmpty();

        create(
                Kind.CLUSTER_ROLE,
                Key.clusterScoped(name),
                "rules: [{apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [update]}]");
        create(Kind.CLUSTER_ROLE_BINDING, Key.clusterScoped(name), binding("ClusterRole", name, tenant));
        awaitPresent(Kind.CLUSTER_ROLE, admin);
    }
}
