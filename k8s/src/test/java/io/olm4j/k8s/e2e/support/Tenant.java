package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.existing;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.csv.ClusterServiceVersionStatus;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.testing.TestApiServer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A namespace of one test, and what an administrator does in it. */
public record Tenant(String namespace) implements AutoCloseable {

    /** A namespace that admits only {@code restricted} pods. */
    public static Tenant restricted() {
        return new Tenant(TestApiServer.newNamespace(CLIENT)).labelled("pod-security.kubernetes.io/enforce=restricted");
    }

    /** A namespace in which an idle container runs in place of each operator, whose image is not at hand. */
    public static Tenant withStandIns() {
        return new Tenant(TestApiServer.newNamespace(CLIENT)).subjectTo("stand-in");
    }

    /** Adds a policy that changes every pod, and waits until the API server has loaded it. */
    public Tenant withPolicy(String name) {
        eventually(this::trialPod); // It is refused until the namespace has its ServiceAccount.
        String before = trialPod();
        subjectTo(name);
        eventually(() -> assertThat(trialPod()).isNotEqualTo(before));
        return this;
    }

    /** The user and the containers that a pod would get here. */
    private String trialPod() {
        String restricted = """
                {"spec": {"securityContext": {"runAsNonRoot": true, "seccompProfile": {"type": "RuntimeDefault"}},
                  "containers": [{"name": "trial", "image": "none",
                    "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}}}]}}
                """;
        return kubectl(
                "run",
                "trial",
                "--image=none",
                "--dry-run=server",
                "--overrides=" + restricted,
                "--output=jsonpath={.spec.securityContext.runAsUser} {.spec.containers[*].name}");
    }

    /** Its ClusterServiceVersions, without the copies. */
    public List<ClusterServiceVersion> operators() {
        return CLIENT.resources(ClusterServiceVersion.class)
                .inNamespace(namespace)
                .withoutLabel("olm.copiedFrom")
                .list()
                .getItems();
    }

    private Tenant subjectTo(String name) {
        Cluster.applyPolicy(name);
        return labelled(name + "=true");
    }

    private Tenant labelled(String label) {
        Cluster.kubectl("label", "namespace", namespace, label).successfulOutput();
        return this;
    }

    /** The name of an image that only this test pushes. */
    public String image(String name) {
        return Cluster.REGISTRY + "/" + namespace + "/" + name + ":latest";
    }

    public void addGroupForAllNamespaces() {
        apply("""
                apiVersion: operators.coreos.com/v1
                kind: OperatorGroup
                metadata: {name: group, namespace: %s}
                """, namespace);
    }

    /** Adds a catalog whose image is only data. */
    public void addExtractedCatalog(String image) {
        addCatalog(image, "{extractContent: {catalogDir: /configs}}");
    }

    public void addCatalog(String image, String podConfig) {
        apply("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: CatalogSource
                metadata: {name: catalog, namespace: %s}
                spec:
                  sourceType: grpc
                  image: %s
                  displayName: Test Catalog
                  grpcPodConfig: %s
                  updateStrategy: {registryPoll: {interval: 5s}}
                """, namespace, image, podConfig);
    }

    public void subscribe(String packageName) {
        subscribe(packageName, "Automatic");
    }

    public void subscribe(String packageName, String approval) {
        apply("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: Subscription
                metadata: {name: %2$s, namespace: %1$s}
                spec: {name: %2$s, source: catalog, sourceNamespace: %1$s, installPlanApproval: %3$s}
                """, namespace, packageName, approval);
    }

    public SubscriptionStatus subscription(String packageName) {
        return existing(Subscription.class, namespace, packageName).status();
    }

    /** Waits until the Subscription has installed this version, and it runs. */
    public void awaitSucceeded(String packageName, String version) {
        eventually(() -> {
            SubscriptionStatus subscription = subscription(packageName);
            assertThat(subscription.installedCSV())
                    .as("%s", subscription.conditions())
                    .isNotNull();
            ClusterServiceVersion csv = existing(ClusterServiceVersion.class, namespace, subscription.installedCSV());
            ClusterServiceVersionStatus status = csv.status();
            assertThat(status.phase())
                    .as("%s: %s", csv.getMetadata().getName(), status.message())
                    .isEqualTo(CsvPhase.SUCCEEDED);
            assertThat(csv.spec().version()).as("%s", subscription.conditions()).isEqualTo(version);
        });
    }

    /** The same, and until every other version of it has gone. */
    public void awaitOnly(String packageName, String version) {
        eventually(() -> assertThat(operators())
                .as("%s", subscription(packageName).conditions())
                .filteredOn(csv -> csv.getMetadata().getName().startsWith(packageName + ".v"))
                .extracting(csv -> csv.spec().version() + " " + csv.status().phase())
                .containsExactly(version + " Succeeded"));
        awaitSucceeded(packageName, version);
    }

    public String get(String object, String jsonPath) {
        return kubectl("get", object, "-o", "jsonpath=" + jsonPath);
    }

    /** Applies a merge patch, in which single quotes stand for double ones. */
    public void patch(String object, String json) {
        kubectl("patch", object, "--type=merge", "-p", json.replace('\'', '"'));
    }

    /** The uids of the pods that match and run, with spaces between. */
    public String runningPods(String selector) {
        return kubectl(
                "get", "pods", "-l", selector, "-o", "jsonpath={.items[?(@.status.phase=='Running')].metadata.uid}");
    }

    /** The names that {@code kubectl get} lists here. */
    public List<String> names(String kind) {
        return kubectl("get", kind, "-o", "jsonpath={range .items[*]}{.metadata.name}{'\\n'}{end}")
                .lines()
                .toList();
    }

    public String kubectl(Object... arguments) {
        return Cluster.kubectl(Stream.concat(Stream.of("-n", namespace), Arrays.stream(arguments))
                        .toArray())
                .successfulOutput();
    }

    /** Operators go first and are waited for, so that the next test may install the same APIs. */
    @Override
    public void close() {
        kubectl("delete", "subscriptions,installplans,catalogsources", "--all");
        kubectl("delete", "clusterserviceversions", "--selector=!olm.copiedFrom", "--timeout=240s");
        kubectl("delete", "operatorgroups", "--all");
        kubectl("delete", "namespace", namespace, "--wait=false");
    }
}
