package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.OlmOperatorPods.HOME;
import static io.olm4j.k8s.e2e.support.OlmOperatorPods.HTTPS_PORT;
import static io.olm4j.k8s.e2e.support.SmallOperator.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.olm4j.api.Kind;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.ManualInstall;
import io.olm4j.k8s.e2e.support.ManualInstall.Found;
import io.olm4j.k8s.e2e.support.OlmOperatorPods;
import io.olm4j.k8s.e2e.support.SmallOperator;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** olm-operator's own pods: stopped, doubled, and given flags. */
@Tag("long")
@Isolated
class OlmOperatorTest {
    private static final String METRICS = "olm-operator-metrics";

    @AutoClose
    private final OlmOperatorPods olm = new OlmOperatorPods();

    @BeforeAll
    static void needPods() {
        Cluster.assumeRealPods();
        ManualInstall.allowStandIns();
    }

    @Test
    void anOperatorThatIsDeletedDuringAnOutageLeavesNothingBehind() {
        SmallOperator operator = SmallOperator.create()
                .withAdmissionWebhook()
                .withConversionWebhook()
                .withApiService();
        try (ManualInstall install = operator.install()) {
            eventually(() -> assertThat(install.belongings(NAME))
                    .extracting(Found::toString)
                    .contains(
                            "ClusterServiceVersion default/app.v1",
                            "APIService v1.api." + operator.namespace() + ".example.test",
                            "ClusterRoleBinding " + operator.namespace() + "-app.v1-permissions-0")
                    .anyMatch(name -> name.startsWith("RoleBinding kube-system/app-service-auth-reader"))
                    .anyMatch(name -> name.startsWith("ValidatingWebhookConfiguration")));
            eventually(() -> assertThat(conversion(install)).containsExactly("Webhook"));

            olm.scale(0);
            install.uninstall(NAME);
            assertThat(install.state(NAME)).as("held by the finalizer").startsWith("Installing/");
            olm.scale(1);

            eventually(() -> assertThat(install.belongings(NAME)).isEmpty());
            assertThat(conversion(install)).containsExactly("None");
        }
    }

    @Test
    void onlyWatchedNamespacesGetOperatorsAndASlowOneFailsUntilItIsReady() {
        SmallOperator ignored = SmallOperator.create();
        SmallOperator slow = SmallOperator.create();
        olm.addFlags("--watchedNamespaces=olm," + slow.namespace(), "--install-timeout=3s");
        try (ManualInstall unwatched = ignored.install();
                ManualInstall watched = slow.prepare()) {
            slow.tenant().kubectl("label", "namespace", slow.namespace(), "stand-in-");
            watched.install(slow.csv());
            eventually(() -> assertThat(watched.state(NAME))
                    .startsWith("Failed/InstallCheckFailed")
                    .contains("deployment app", "container app cannot start", "/missing"));

            slow.tenant().kubectl("label", "namespace", slow.namespace(), "stand-in=true");
            slow.tenant().kubectl("delete", "pods", "--all");
            watched.awaitState(NAME, "Succeeded/");

            assertThat(ignored.tenant().kubectl("get", "csv,operatorgroups", "-o", "jsonpath={..status}{..finalizers}"))
                    .isEmpty();
            assertThat(unwatched.belongings(NAME))
                    .extracting(Found::kind)
                    .doesNotContain(Kind.DEPLOYMENT, Kind.OPERATOR_CONDITION);
        }
    }

    @Test
    void aStandbyIsReadyAndTheWorkGoesOnWhenTheLeaderEnds() {
        String leader = olm.pods().getFirst().getMetadata().getName();
        eventually(() -> assertThat(olm.leaseHolder()).startsWith(leader));
        olm.scale(2);
        try (ManualInstall before = SmallOperator.create().install()) {
            before.awaitState(NAME, "Succeeded/");
            assertThat(olm.leaseHolder()).startsWith(leader);

            HOME.kubectl("delete", "pod", leader);

            try (ManualInstall after = SmallOperator.create().install()) {
                after.awaitState(NAME, "Succeeded/");
            }
            assertThat(olm.leaseHolder()).isNotEmpty().doesNotStartWith(leader);
        }
    }

    @Test
    void withACertificateMetricsNeedATokenAndARenewalIsNoticed(@TempDir Path folder) {
        try (Tenant scraper = Tenant.restricted()) {
            String account = scraper.namespace() + ":scraper";
            scraper.kubectl("create", "serviceaccount", "scraper");
            scraper.kubectl("create", "serviceaccount", "stranger");
            scraper.kubectl(
                    "create",
                    "clusterrolebinding",
                    account,
                    "--clusterrole=system:monitoring",
                    "--serviceaccount=" + account);
            Path certificate = issue(folder);
            olm.serveHttps(METRICS);
            Pod pod = olm.pods().getFirst();

            assertThat(metrics(pod, certificate, "")).isEqualTo("401");
            assertThat(metrics(pod, certificate, scraper.kubectl("create", "token", "stranger")))
                    .isEqualTo("403");
            String token = scraper.kubectl("create", "token", "scraper");
            assertThat(metrics(pod, certificate, token))
                    .contains("\ncsv_count ", "\ncsv_upgrade_count ", "\ncsv_succeeded{name=\"packageserver\"")
                    .endsWith("200");

            Path renewed = issue(folder);
            // A change to the pod makes the kubelet refresh its volumes.
            HOME.kubectl("annotate", "pod", pod.getMetadata().getName(), "renewed=true");
            eventually(() -> assertThat(metrics(pod, renewed, token)).endsWith("200"));
            assertThat(olm.pods().getFirst().getStatus().getContainerStatuses())
                    .allMatch(container -> container.getRestartCount() == 0);
            scraper.kubectl("delete", "clusterrolebinding", account);
        }
    }

    private static List<String> conversion(ManualInstall install) {
        return install.surroundings().stream()
                .filter(found -> found.kind().equals(Kind.CRD))
                .map(crd -> crd.object().at("/spec/conversion/strategy").asText())
                .toList();
    }

    /** Puts a new self-signed certificate in the Secret, and returns its file. */
    private static Path issue(Path folder) {
        Command.run("bash", "-ceo", "pipefail", """
                cd "$0"
                openssl req -x509 -newkey rsa:2048 -nodes -subj "/CN=$1" -addext "subjectAltName=DNS:$1" -out crt -keyout key
                kubectl create secret tls "$1" --cert=crt --key=key --dry-run=client -o yaml | kubectl apply -n olm -f -
                """, folder, METRICS).successfulOutput();
        return folder.resolve("crt");
    }

    /** The body, followed by the HTTP status. */
    private static String metrics(Pod pod, Path trusted, String token) {
        String host = METRICS + ":" + HTTPS_PORT;
        return Command.run(
                        "curl",
                        "-sS",
                        "--noproxy",
                        "*",
                        "--resolve",
                        host + ":" + pod.getStatus().getPodIP(),
                        "--cacert",
                        trusted,
                        "-H",
                        "Authorization: " + (token.isEmpty() ? "" : "Bearer " + token),
                        "-w%{http_code}",
                        "https://" + host + "/metrics")
                .output();
    }
}
