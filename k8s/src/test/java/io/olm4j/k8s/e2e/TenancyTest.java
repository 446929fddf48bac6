package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.SmallOperator.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.ManualInstall;
import io.olm4j.k8s.e2e.support.ManualInstall.Found;
import io.olm4j.k8s.e2e.support.SmallOperator;
import io.olm4j.k8s.e2e.support.Tenant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a ClusterServiceVersion cannot do: exceed its group's account, touch another namespace, or stop the rest. */
@Isolated // its operators put copies into every namespace
class TenancyTest {
    private static final String FORBIDDEN = "Failed/InstallComponentFailedNoRetry";
    private static final String DEPLOYMENT = "/spec/install/spec/deployments/0";

    @BeforeAll
    static void needPods() {
        Cluster.assumeRealPods();
        ManualInstall.allowStandIns();
    }

    @Test
    void anOperatorRunsAndGetsItsRolesOnlyWhereTheAccountMayGrantThem() {
        SmallOperator operator = SmallOperator.create();
        Tenant tenant = operator.tenant();
        try (Tenant target = Tenant.restricted();
                ManualInstall install = operator.prepare()) {
            limit(tenant, ", \"targetNamespaces\": [\"%s\", \"%s\"]".formatted(tenant.namespace(), target.namespace()));
            install.install(operator.csv());
            install.awaitState(NAME, FORBIDDEN, "Deployment app", "installer");

            makeAdmin(tenant, tenant);
            install.awaitState(NAME, "Succeeded/");
            eventually(() -> assertThat(tenant.kubectl("get", "events")).contains("TargetPermissionsRefused"));
            assertThat(readsPods(tenant, target)).isFalse();

            makeAdmin(tenant, target);
            eventually(() -> assertThat(readsPods(tenant, target)).isTrue());
        }
    }

    @Test
    void anAdministratorOfOneNamespaceGetsNoClusterWideBinding() {
        SmallOperator operator = SmallOperator.create().withAdmissionWebhook();
        try (ManualInstall install = operator.prepare()) {
            limit(operator.tenant(), "");
            makeAdmin(operator.tenant(), operator.tenant());
            install.install(operator.csv());

            install.awaitState(NAME, FORBIDDEN, "ClusterRoleBinding", "installer");
            assertThat(install.belongings(NAME))
                    .extracting(Found::toString)
                    .noneMatch(name -> name.matches(".*(auth-delegator|auth-reader|WebhookConfiguration).*"));
        }
    }

    static Stream<Arguments> extensions() {
        return Stream.of(
                Arguments.of(
                        "validatingwebhookconfigurations",
                        SmallOperator.create().withAdmissionWebhook()),
                Arguments.of("customresourcedefinitions", SmallOperator.create().withConversionWebhook()),
                Arguments.of("apiservices", SmallOperator.create().withApiService()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("extensions")
    void anAccountThatMayBindRolesStillCannotExtendTheApiServer(String resource, SmallOperator operator) {
        Tenant tenant = operator.tenant();
        try (ManualInstall install = operator.prepare()) {
            limit(tenant, "");
            install.grantEverywhere(
                    "installer",
                    "[{apiGroups: ['', apps, rbac.authorization.k8s.io], resources: ['*'], verbs: ['*']}]");
            install.install(operator.csv());

            install.awaitState(NAME, FORBIDDEN, resource, "installer");
        }
    }

    @Test
    void ownerMarksThatNameAnotherNamespaceChangeNothingThere() {
        SmallOperator owner = SmallOperator.create().withAdmissionWebhook();
        SmallOperator other = SmallOperator.create()
                .withAdmissionWebhook()
                .with(DEPLOYMENT + "/label", """
                        {olm.owner: app.v1, olm.owner.kind: ClusterServiceVersion, olm.owner.namespace: %s}
                        """.formatted(owner.namespace()))
                .with("/metadata/annotations", "olm.targetNamespaces: " + owner.namespace());
        try (ManualInstall first = owner.install()) {
            first.awaitState(NAME, "Succeeded/");
            List<String> before = generations(first);

            try (ManualInstall second = other.install()) {
                second.awaitState(NAME, "Succeeded/");
                second.uninstall(NAME);
                eventually(() -> assertThat(second.belongings(NAME)).isEmpty());
            }

            assertThat(generations(first)).containsAll(before);
        }
    }

    @Test
    void aMalformedOperatorFailsAloneAndSaysWhy() {
        try (ManualInstall misshapen = SmallOperator.create()
                        .with(DEPLOYMENT + "/spec/template/spec", "containers: none")
                        .install();
                ManualInstall rejected = SmallOperator.create()
                        .with(DEPLOYMENT + "/spec", "replicas: -1")
                        .install();
                ManualInstall unreadable = SmallOperator.create()
                        .withAdmissionWebhook()
                        .with("/spec/webhookdefinitions/0", "timeoutSeconds: 1000000000000")
                        .install();
                ManualInstall sound = SmallOperator.create().install()) {
            misshapen.awaitState(NAME, "Failed/InvalidInstallStrategy", "containers");
            rejected.awaitState(NAME, "Failed/InstallComponentFailed", "spec.replicas");
            unreadable.awaitState(NAME, "Failed/InvalidInstallStrategy", "timeoutSeconds");
            sound.awaitState(NAME, "Succeeded/");
        }
    }

    private static void limit(Tenant tenant, String moreFields) {
        tenant.kubectl("create", "serviceaccount", "installer");
        String patch = "{\"spec\": {\"serviceAccountName\": \"installer\"" + moreFields + "}}";
        tenant.kubectl("patch", "operatorgroup", "group", "--type=merge", "-p", patch);
        tenant.kubectl("wait", "operatorgroup/group", "--for=jsonpath={.status.serviceAccountRef}", "--timeout=240s");
    }

    private static void makeAdmin(Tenant home, Tenant place) {
        place.kubectl(
                "create",
                "rolebinding",
                "installer",
                "--clusterrole=admin",
                "--serviceaccount=" + home.namespace() + ":installer");
    }

    private static boolean readsPods(Tenant home, Tenant place) {
        String account = "system:serviceaccount:" + home.namespace() + ":app";
        return kubectl("auth", "can-i", "get", "pods", "-n", place.namespace(), "--as", account)
                .output()
                .equals("yes");
    }

    private static List<String> generations(ManualInstall install) {
        return install.belongings(NAME).stream()
                .map(found -> found + " " + found.object().at("/metadata/uid") + " "
                        + found.object().at("/metadata/generation"))
                .toList();
    }
}
