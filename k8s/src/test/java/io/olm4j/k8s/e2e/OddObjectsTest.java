package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;

import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Whatever the API server stores fails alone, and is named. The objects are there while all three services restart, too. */
@Isolated
class OddObjectsTest {
    private static final String LONG_KEY = "{\"" + "k".repeat(50_001) + "\": \"v\"}";
    private static final String DEEP = "{\"a\": ".repeat(1001) + "1" + "}".repeat(1001);
    private static final String OLM = "operators.coreos.com/v1alpha1";
    private static final String SUBSCRIPTION =
            "{\"name\": \"odd\", \"source\": \"main\", \"sourceNamespace\": \"\", \"config\": %s}";

    private Site site;

    @BeforeEach
    void open(@TempDir Path folder) {
        Cluster.assumeRealPods();
        site = new Site(folder);
    }

    @AfterEach
    void close() {
        Optional.ofNullable(site).ifPresent(Site::close);
    }

    @Test
    void eachFailsAloneAndIsNamed() throws IOException {
        try (Site odd = new Site(site.scratch())) {
            createOddities(odd);
            odd.admin().awaitEvent("Unreadable", "Subscription " + odd.namespace() + "/long");
            odd.awaitText(
                    "subscription/long",
                    "{.status.conditions}",
                    "ResolutionFailed",
                    "spec.config.nodeSelector has a key of more than 4096");
            odd.awaitText(
                    "subscription/deep",
                    "{.status.conditions}",
                    "ResolutionFailed",
                    "spec.config.affinity",
                    "200 levels");
            odd.awaitText("csv/deep", "{.status.message}", "200 levels");
            odd.awaitText("installpolicy/" + odd.namespace(), "{.status.conditions}", "Malformed");
            create(
                    odd,
                    "operators.coreos.com/v1",
                    "OperatorGroup",
                    "long",
                    "{\"selector\": {\"matchLabels\": " + LONG_KEY + "}}");
            Stream.of("CatalogSource", "ClusterServiceVersion", "Release", "OperatorGroup")
                    .forEach(kind -> odd.admin().awaitEvent("Unreadable", kind));

            kubectl("delete", "pods", "-n", "olm", "--selector=app in (olm-operator, catalog-operator, packageserver)")
                    .successfulOutput();
            site.publish(release("sound", "1.0.0"));
            site.subscribe("sound", "");

            site.tenant().awaitOnly("sound", "1.0.0");
            site.awaitText("packagemanifests", "{.items[*].metadata.name}", "sound");
            odd.tenant()
                    .kubectl(
                            "delete",
                            "subscriptions,catalogsources,csv,releases.olm4j.io,operatorgroups",
                            "--all",
                            "--timeout=120s");
        } finally {
            kubectl("delete", "crd", "deeps.odd.e2e.olm4j.io", "--ignore-not-found")
                    .successfulOutput();
        }
    }

    private static void createOddities(Site odd) throws IOException {
        create(odd, OLM, "Subscription", "long", SUBSCRIPTION.formatted("{\"nodeSelector\": " + LONG_KEY + "}"));
        create(odd, OLM, "Subscription", "deep", SUBSCRIPTION.formatted("{\"affinity\": " + DEEP + "}"));
        create(
                odd,
                OLM,
                "CatalogSource",
                "long",
                "{\"sourceType\": \"grpc\", \"address\": \"127.0.0.1:1\", \"grpcPodConfig\": {\"nodeSelector\": "
                        + LONG_KEY + ", \"affinity\": " + DEEP + "}}");
        create(
                odd,
                OLM,
                "ClusterServiceVersion",
                "deep",
                "{\"displayName\": \"\", \"install\": {\"strategy\": \"deployment\", \"spec\": {\"deployments\": [{\"name\": \"deep\", \"spec\": "
                        + DEEP + "}]}}}");
        create(odd, "olm4j.io/v1alpha1", "Release", "deep", "{\"packageName\": \"deep\", \"config\": " + DEEP + "}");
        create(
                odd,
                "olm4j.io/v1alpha1",
                "InstallPolicy",
                odd.namespace(),
                "{\"namespaceSelector\": {\"matchLabels\": " + LONG_KEY
                        + ", \"matchExpressions\": [{\"key\": \"nowhere\", \"operator\": \"Exists\"}]}}");
        create(odd, "apiextensions.k8s.io/v1", "CustomResourceDefinition", "deeps.odd.e2e.olm4j.io", """
                    {"group": "odd.e2e.olm4j.io", "scope": "Namespaced", "names": {"kind": "Deep", "plural": "deeps"}, "versions": [
                      {"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "example": %s}}}]}
                    """.formatted(
                        DEEP));
    }

    /** With kubectl, since the tests' own client has the limits too. */
    private static void create(Site odd, String apiVersion, String kind, String name, String spec) throws IOException {
        Path file = Files.writeString(
                odd.scratch().resolve("odd.json"), """
                {"apiVersion": "%s", "kind": "%s", "metadata": {"name": "%s", "labels": {"site": "%s"}}, "spec": %s}
                """.formatted(apiVersion, kind, name, odd.namespace(), spec));
        odd.tenant().kubectl("create", "--validate=false", "-f", file);
    }
}
