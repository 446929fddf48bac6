package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.olm4j.bundle.BundleException;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Cosign;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.Site;
import io.olm4j.testing.Command;
import io.olm4j.testing.MadeUpBundle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What needs no policy: a left-out package holds its name, and bundles are pulled the safe way. */
@Execution(ExecutionMode.CONCURRENT)
class SafeDefaultsTest {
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
    void aTypoInTheBestCatalogDoesNotBringInAStrangersPackage() throws IOException {
        site.publish(release("house", "1.0.0").needs("door"));
        Administrator.addCatalog(site.namespace(), "stranger", site.push(release("door", "9.0.0")), -100);
        Administrator.addCatalog(
                site.namespace(),
                "best",
                site.push(release("door", "1.0.0").in("stabel"), release("window", "1.0.0")),
                100);
        site.tenant().kubectl("wait", "--for=condition=Ready", "catalogsources", "--all", "--timeout=240s");
        site.subscribe("house", "");

        site.awaitText(
                "catalogsource/best",
                "{.status.conditions[?(@.type=='PackagesLeftOut')].message}",
                "door: ",
                "catalog.json",
                "stable");
        site.admin()
                .awaitCondition(
                        "house", "ResolutionFailed", "ErrorPreventedResolution", "best", "leaves out package door");
        assertThat(site.tenant().operators()).isEmpty();

        Administrator.addCatalog(site.namespace(), "best", site.push(release("door", "1.0.0")), 100);
        site.tenant().awaitOnly("house", "1.0.0");
        site.awaitText("csv", "{.items[*].metadata.name}", "door.v1.0.0");
        assertThat(site.tenant().get("catalogsource/best", "{.status.conditions}"))
                .doesNotContain("PackagesLeftOut");
    }

    @Test
    void onlyATagGoesThroughANodeWhoseLogShowsNothingOfTheBundle() throws IOException {
        MadeUpBundle tagged = release("tagged", "1.0.0")
                .ships("{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: swordfish}}");
        MadeUpBundle pinned = release("bydigest", "1.0.0");
        String tag = IdleOperators.pushBundle(tagged, site.scratch());
        site.publish(
                tagged.pulledFrom(tag),
                pinned.pulledFrom(Cosign.pinned(IdleOperators.pushBundle(pinned, site.scratch()))));

        List<Pod> pods = unpackingPodsOf("tagged", "bydigest");

        assertThat(pods)
                .extracting(pod -> pod.getSpec().getContainers().getLast().getImage())
                .containsExactly(tag);
        // The controller's own pod is gone at once, so its like is run again.
        CLIENT.pods()
                .inNamespace(site.namespace())
                .resource(new PodBuilder()
                        .withNewMetadata()
                        .withName("again")
                        .endMetadata()
                        .withSpec(pods.getFirst().getSpec())
                        .build())
                .create();
        site.awaitText("pod/again", "{.status.containerStatuses[?(@.name=='unpack')].state}", "Completed");
        String log = site.tenant().kubectl("logs", "again", "--all-containers");
        assertThat(log).matches("olm4j-bundle 1/1 \\S+");
        assertThatThrownBy(() -> BundleFiles.ofArchive(
                        new ByteArrayInputStream(Base64.getDecoder().decode(log.split(" ")[2])), "the log"))
                .isInstanceOf(BundleException.class);
    }

    @Test
    void anImageAboveTheDirectLimitsGoesThroughANode() throws IOException {
        MadeUpBundle bundle = release("bulky", "1.0.0");
        String image = IdleOperators.pushBundle(bundle, site.scratch());
        Path folder = site.scratch().resolve("bulky-1.0.0");
        Command.run("truncate", "--size=520M", folder.resolve("zeros")).successfulOutput();
        Cluster.script(Map.of(), "push-folder", folder, image);
        site.publish(bundle.pulledFrom(Cosign.pinned(image)));

        assertThat(unpackingPodsOf("bulky")).hasSize(1);
    }

    private List<Pod> unpackingPodsOf(String... packages) {
        Map<String, Pod> seen = new ConcurrentHashMap<>();
        try (var informer = CLIENT.pods()
                .inNamespace(site.namespace())
                .withLabel("olm4j.io/unpacker")
                .inform()) {
            Stream.of(packages).forEach(name -> site.subscribe(name, ""));
            Awaitility.await()
                    .atMost(Duration.ofMinutes(4))
                    .pollInterval(Duration.ofMillis(50))
                    .until(() -> {
                        informer.getStore()
                                .list()
                                .forEach(pod -> seen.put(pod.getMetadata().getName(), pod));
                        return site.tenant().operators().size() == packages.length;
                    });
        }
        Stream.of(packages).forEach(name -> site.tenant().awaitOnly(name, "1.0.0"));
        return List.copyOf(seen.values());
    }
}
