package io.olm4j.k8s.e2e;

import static io.olm4j.json.JsonTrees.text;
import static io.olm4j.k8s.e2e.support.Cluster.REGISTRY;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Documents;
import io.olm4j.json.JsonTrees;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Dist;
import io.olm4j.k8s.e2e.support.MadeUpCatalog;
import io.olm4j.k8s.e2e.support.Tenant;
import io.olm4j.testing.Command;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The shipped alerts and the dashboard's queries, in a real Prometheus that scrapes both controllers. */
@Isolated
class MonitoringTest {
    private static final String ADDRESS = "127.0.0.1:19090";

    @TempDir
    Path folder;

    @Test
    void everyPanelHasDataAndUpgradesThatCannotProceedRaiseAlerts() throws IOException {
        Cluster.assumeRealPods();
        Process prometheus = startPrometheus();
        try (Administrator admin = new Administrator().addGroup("group");
                MadeUpCatalog catalog = new MadeUpCatalog(admin.namespace())) {
            catalog.publish(
                    folder,
                    release("unusable", "1.0.0"),
                    release("unusable", "1.1.0").replaces("1.0.0").pulledFrom(REGISTRY + "/absent/bundle:1"),
                    release("crashing", "1.0.0"),
                    release("crashing", "1.1.0").replaces("1.0.0").withMissingImage(),
                    release("frozen", "1.0.0"),
                    release("frozen", "1.1.0").replaces("1.0.0"),
                    release("stillborn", "1.0.0").withMissingImage());
            catalog.subscribe(admin, "stillborn", "");
            Stream.of("unusable", "crashing", "frozen")
                    .forEach(name -> catalog.install(admin, name, "1.0.0", "olm4j.io/on-failure: rollback"));
            Stream.of("unusable", "crashing").forEach(name -> admin.annotate(name, "olm4j.io/version-"));

            String here = "namespace='" + admin.namespace() + "'";
            eventually(() -> assertThat(query("ALERTS{" + here + ", alertname!='OlmOperatorNotRunning'}"))
                    .extracting(series -> text(series, "/metric/alertname") + " " + text(series, "/metric/name"))
                    .containsExactlyInAnyOrder(
                            "OlmUpgradeBlocked unusable",
                            "OlmUpgradeRolledBack crashing",
                            "OlmSubscriptionNotReady stillborn"));
            assertThat(query("subscription_upgrade_held{" + here + "}").findValuesAsText("reason"))
                    .containsExactlyInAnyOrder("BundleUnpackFailed", "RolledBack", "VersionPinned");
            assertThat(query("subscription_upgrade_available{" + here + "} == 1"))
                    .hasSize(3);
            assertThat(ask("rules").findValuesAsText("health")).isNotEmpty().containsOnly("ok");
            for (String expression : JsonTrees.parse(Files.readString(Dist.CHART.resolve("dashboards/olm4j.json")))
                    .findValuesAsText("expr")) {
                eventually(() -> assertThat(query(expression.replace("$namespace", ".*")))
                        .as(expression)
                        .isNotEmpty());
            }
            assertThat(query("count by (__name__) ({__name__=~'controller_reconcile_.*'})"))
                    .hasSize(5);

            admin.tenant().kubectl("delete", "subscription", "frozen");
            eventually(() -> assertThat(query("{__name__=~'subscription_.*|.*adoption_subscription', name='frozen'}"))
                    .isEmpty());
        } finally {
            prometheus.destroy();
            kubectl("delete", "clusterrolebinding/monitoring-test");
        }
    }

    private Process startPrometheus() throws IOException {
        kubectl(
                        "create",
                        "clusterrolebinding",
                        "monitoring-test",
                        "--clusterrole=olm4j-metrics-reader",
                        "--serviceaccount=default:default")
                .successfulOutput();
        String pods = new Tenant("olm")
                .kubectl(
                        "get",
                        "pods",
                        "-l",
                        "app in (olm-operator,catalog-operator)",
                        "-o",
                        "jsonpath={range .items[*]}'{.status.podIP}:8443',{end}");
        Files.writeString(
                folder.resolve("rules.json"),
                Documents.read(Dist.FOLDER.resolve("kustomize/components/prometheus/alerts.yaml"))
                        .getFirst()
                        .content()
                        .path("spec")
                        .toString());
        Path config = Files.writeString(folder.resolve("prometheus.yaml"), """
            global: {scrape_interval: 2s, evaluation_interval: 2s}
            rule_files: [rules.json]
            scrape_configs:
              - job_name: olm4j
                scheme: https
                honor_labels: true
                tls_config: {insecure_skip_verify: true}
                authorization: {credentials: "%s"}
                static_configs: [{targets: [%s]}]
            """.formatted(
                        kubectl("create", "token", "default", "-n", "default").successfulOutput(), pods));
        return new ProcessBuilder(
                        "prometheus",
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + ADDRESS)
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target/prometheus.log").toFile())
                .start();
    }

    private static JsonNode query(String expression) {
        return ask("query?query=" + URLEncoder.encode(expression, UTF_8)).path("result");
    }

    private static JsonNode ask(String path) {
        return JsonTrees.parse(Command.run("curl", "-sSf", "--noproxy", "*", "http://" + ADDRESS + "/api/v1/" + path)
                        .successfulOutput())
                .path("data");
    }
}
