package io.olm4j.k8s.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.olm4j.testing.Command;
import io.olm4j.testing.Corpus;
import io.olm4j.testing.Project;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** The embedded cluster, with olm4j deployed in it. */
public final class Cluster {

    public static final KubernetesClient CLIENT = new KubernetesClientBuilder().build();
    public static final String REGISTRY = System.getenv("REGISTRY");
    public static final boolean SIMULATED = Boolean.parseBoolean(System.getenv("OLM4J_SIMULATED"));

    private Cluster() {}

    /** Skips a test where workloads are only simulated. */
    public static void assumeRealPods() {
        assumeFalse(SIMULATED, "this test needs real pods");
    }

    /** Skips a test that needs one of the embedded cluster's policies, on a Kubernetes that cannot have them. */
    public static void assumeMutatingPolicies() {
        boolean served = Integer.parseInt(CLIENT.getKubernetesVersion().getMinor()) >= 34;
        if (!served) {
            System.err.println("Skipped: this test needs the MutatingAdmissionPolicies of Kubernetes 1.34");
        }
        assumeTrue(served);
    }

    public static Command kubectl(Object... arguments) {
        return Command.run(
                Stream.concat(Stream.of("kubectl"), Arrays.stream(arguments)).toArray());
    }

    /** Runs one of {@code k8s/scripts}. */
    public static void script(Map<String, String> environment, String name, Object... arguments) {
        Object script = Project.root().resolve("k8s/scripts").resolve(name);
        Command.run(
                        environment,
                        Stream.concat(Stream.of(script), Arrays.stream(arguments))
                                .toArray())
                .successfulOutput();
    }

    /** Pushes a bundle of the corpus as it is, and returns its image. */
    public static String pushPublished(String packageName, String version) {
        String image = REGISTRY + "/published/" + packageName + ":" + version;
        script(Map.of(), "push-folder", Corpus.bundles().resolve("registry-v1", packageName, version), image);
        return image;
    }

    public static void apply(String yaml, Object... values) {
        // The marker keeps a document in braces from being taken for JSON.
        CLIENT.resourceList("---\n" + yaml.formatted(values)).serverSideApply();
    }

    /** One of the embedded cluster's admission policies, which holds in namespaces that have its label. */
    public static void applyPolicy(String name) {
        assumeMutatingPolicies();
        kubectl("apply", "-f", Project.testcluster().resolveSibling("policies/" + name + ".yaml"))
                .successfulOutput();
    }

    public static <T extends HasMetadata> T existing(Class<T> kind, String namespace, String name) {
        T object = CLIENT.resources(kind).inNamespace(namespace).withName(name).get();
        assertThat(object)
                .as("%s %s/%s", HasMetadata.getKind(kind), namespace, name)
                .isNotNull();
        return object;
    }

    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(4))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptionsInstanceOf(KubernetesClientException.class)
                .untilAsserted(assertion);
    }
}
