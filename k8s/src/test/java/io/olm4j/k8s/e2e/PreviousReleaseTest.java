package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.release.Ownership;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Census;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.Records;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster that olm4j's first release set up gets its records, and is safe from then on. */
@Tag("long")
class PreviousReleaseTest {
    private static final String SETTINGS = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {%s}}";
    private static final String ROLE =
            "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: %s}}";

    @Test
    void operatorsGetTheirRecordsWithoutARestart(@TempDir Path folder) {
        Cluster.assumeRealPods();
        Dist.runFrom(Dist.previous(), "deploy").successfulOutput();
        Administrator planned = new Administrator().addGroup("group");
        Administrator planless = new Administrator().addGroup("group");
        Tenant tenant = planned.tenant();
        IdleOperators.pushCatalog(
                folder,
                tenant.image("catalog"),
                app("1.0.0", "a: old, b: old").ships(ROLE.formatted("dropped")),
                app("2.0.0", "a: new, b: new").replaces("1.0.0"));
        Administrator.addCatalog("olm", "main", tenant.image("catalog"), 0);
        kubectl("create", "clusterrole", "users-own", "--verb=get", "--resource=pods")
                .successfulOutput();
        tenant.kubectl("create", "configmap", "catalog", "--from-literal=packages=[]");
        apply("""
                {apiVersion: operators.coreos.com/v1alpha1, kind: CatalogSource, metadata: {name: own, namespace: %s},
                 spec: {sourceType: configmap, configMap: catalog, priority: -1}}
                """, planned.namespace());
        for (Administrator admin : List.of(planned, planless)) {
            subscribe(admin, "1.0.0");
            admin.tenant()
                    .kubectl("patch", "configmap/settings", "--type=merge", "-p", "{\"data\": {\"a\": \"mine\"}}");
        }
        planless.tenant().kubectl("delete", "installplans", "--all");
        assertThat(tenant.kubectl("get", "configmap/catalog", "-o", "jsonpath={..ownerReferences}"))
                .isNotEmpty();
        Set<String> pods = Census.pods();

        Dist.run("deploy").successfulOutput();

        Records.awaitFor(Stream.of(planned, planless)
                .flatMap(admin -> admin.tenant().operators().stream())
                .toList());
        assertThat(Records.of(planned.namespace(), "app"))
                .containsEntry("ConfigMap settings", Ownership.CREATED)
                .containsEntry("ClusterRole dropped", Ownership.CREATED)
                .containsEntry("ClusterRole users-own", Ownership.FOUND);
        assertThat(Records.of(planless.namespace(), "app").keySet())
                .extracting(object -> object.replaceFirst("app\\.v1.*", "generated"))
                .containsExactlyInAnyOrderElementsOf(Records.of(planned.namespace(), "app").keySet().stream()
                        .map(object -> object.replaceFirst("app\\.v1.*", "generated"))
                        .toList());
        eventually(() -> assertThat(tenant.kubectl("get", "configmap/catalog", "-o", "jsonpath={..ownerReferences}"))
                .isEmpty());
        assertThat(Census.pods()).hasSize(2).isEqualTo(pods);

        for (Administrator admin : List.of(planless, planned)) {
            subscribe(admin, "2.0.0");
            assertThat(admin.tenant().kubectl("get", "configmap/settings", "-o", "jsonpath={.data.a} {.data.b}"))
                    .isEqualTo("mine new");
        }
        eventually(() -> assertThat(tenant.names("clusterroles")).doesNotContain("dropped"));
        for (Administrator admin : List.of(planless, planned)) {
            admin.tenant().kubectl("delete", "subscription/app", "--timeout=240s");
            assertThat(admin.tenant().names("configmaps")).contains("settings");
        }
        assertThat(tenant.names("clusterroles")).contains("users-own");
    }

    private static MadeUpBundle app(String version, String settings) {
        return release("app", version)
                .withItems("v1")
                .ships(SETTINGS.formatted(settings))
                .ships(ROLE.formatted("users-own"));
    }

    private static void subscribe(Administrator admin, String version) {
        admin.subscribe("olm/main", "app", "Automatic", "olm4j.io/uninstall: cascade, olm4j.io/version: <=" + version);
        admin.tenant().awaitSucceeded("app", version);
    }
}
