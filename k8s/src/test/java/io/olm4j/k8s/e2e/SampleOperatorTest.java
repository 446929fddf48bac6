package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.Cluster.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.k8s.e2e.support.Caller;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Tenant;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The life of one operator, from a catalog image that is only data. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SampleOperatorTest {

    private static Tenant tenant;

    @BeforeAll
    static void install() {
        tenant = Tenant.restricted();
        script(Map.of(), "push-sample", tenant.image("catalog"), "1.0.0");
        tenant.addExtractedCatalog(tenant.image("catalog"));
        tenant.addGroupForAllNamespaces();
        tenant.subscribe("greeter");
        tenant.awaitSucceeded("greeter", "1.0.0");
    }

    @AfterAll
    static void uninstall() {
        kubectl("delete", "greetings", "--all", "--all-namespaces");
        tenant.close();
    }

    @Test
    @Order(1)
    void theOperatorItsWebhooksAndItsApiAnswer() {
        // The API server's discovery lists a new API some seconds after it answers.
        eventually(() -> assertAnswersAs("1.0.0"));
    }

    @Test
    @Order(2)
    void itsPackageIsListedOnlyForThoseWhoMayViewTheNamespace() {
        tenant.kubectl("create", "rolebinding", "viewer", "--clusterrole=view", "--user=viewer");

        eventually(() -> assertThat(tenant.kubectl("get", "packagemanifests", "--as=viewer"))
                .containsPattern("greeter +Test Catalog"));
        assertThat(kubectl("get", "packagemanifests", "-n", "olm", "--as=viewer")
                        .output())
                .contains("Forbidden");
    }

    @Test
    @Order(3)
    void anUnknownPackageShowsOnItsOwnSubscriptionAlone() {
        tenant.subscribe("greter");

        eventually(() -> assertThat(tenant.subscription("greter").conditions())
                .filteredOn(condition -> condition.type().equals("ResolutionFailed"))
                .singleElement()
                .extracting(SubscriptionCondition::message)
                .asString()
                .contains("no operators found in package greter"));
        assertThat(tenant.subscription("greeter").conditions())
                .extracting(SubscriptionCondition::type)
                .doesNotContain("ResolutionFailed");
    }

    @Test
    @Order(4)
    void aNewerBundleInTheCatalogUpgradesIt() {
        assertKeepsAnswering(() -> {
            script(Map.of(), "push-sample", tenant.image("catalog"), "1.0.0", "1.1.0");
            tenant.awaitSucceeded("greeter", "1.1.0");
            eventually(() -> assertThat(tenant.names("clusterserviceversions"))
                    .contains("greeter.v1.1.0")
                    .doesNotContain("greeter.v1.0.0"));
            // Until it has ended, the older pod also answers Greetings.
            eventually(() -> assertThat(tenant.names("pods"))
                    .filteredOn(name -> name.startsWith("greeter-"))
                    .hasSize(1));
        });

        eventually(() -> assertAnswersAs("1.1.0"));
        eventually(() -> assertThat(tenant.kubectl(
                        "get", "packagemanifest", "greeter", "-o", "jsonpath={.status.channels[0].currentCSV}"))
                .isEqualTo("greeter.v1.1.0"));
    }

    @Test
    @Order(5)
    void itKeepsAnsweringThroughARotationOfItsCertificates() {
        String authority = certificates().get("olmCAKey");

        assertKeepsAnswering(() -> {
            tenant.kubectl("annotate", "csv", "greeter.v1.1.0", "olm4j.io/rotate-certificates=now");
            eventually(() -> assertThat(certificates()).hasSize(3).doesNotContainValue(authority));
        });

        eventually(() -> assertAnswersAs("1.1.0"));
    }

    private static Map<String, String> certificates() {
        return Cluster.existing(Secret.class, tenant.namespace(), "greeter-service-cert")
                .getData();
    }

    /** A simulated workload is one process, which stops before its successor starts. */
    private static void assertKeepsAnswering(Runnable disturbance) {
        Caller.Tally tally = Caller.during(disturbance, client -> callWebhooksAndApi(client, tenant.namespace()));
        if (!Cluster.SIMULATED) {
            assertThat(tally.failures()).isEmpty();
        }
        assertThat(tally.answered()).isPositive();
    }

    /** An object of the older version must be converted before it is validated. */
    static void callWebhooksAndApi(KubernetesClient client, String namespace) {
        client.raw("/apis/sample.olm4j.io/v1alpha1/namespaces/" + namespace + "/greetings?dryRun=All", "POST", """
                {"apiVersion": "sample.olm4j.io/v1alpha1", "kind": "Greeting", "metadata": {"name": "call"}, "spec": {"who": "you"}}
                """);
        client.raw("/apis/info.sample.olm4j.io/v1/greeters", "GET", null);
    }

    private static void assertAnswersAs(String version) {
        assertThat(tenant.names("greeters")).containsExactly("v" + version);
        assertThatThrownBy(() -> greet("")).hasMessageContaining("needs somebody to greet");
        greet("reader of " + version);
        assertThat(tenant.kubectl("get", "greetings.v1alpha1.sample.olm4j.io", "hello", "-o", "jsonpath={.spec.who}"))
                .isEqualTo("reader of " + version);
        assertThat(tenant.kubectl("get", "greeting", "hello")).contains("from greeter " + version);
    }

    private static void greet(String name) {
        apply("""
                apiVersion: sample.olm4j.io/v1
                kind: Greeting
                metadata: {name: hello, namespace: %s}
                spec: {name: "%s"}
                """, tenant.namespace(), name);
    }
}
