package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Tenant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Published bundles, pushed as they are, from a catalog image that runs its own server. */
class PublishedOperatorsTest {

    private record Release(String packageName, String version) {
        String push() {
            return Cluster.pushPublished(packageName, version);
        }
    }

    private static final Release OLDER = new Release("limitador-operator", "0.10.0");
    private static final Release NEWER = new Release("limitador-operator", "0.11.0");
    private static final List<Release> OTHERS = List.of(
            new Release("cockroachdb", "6.0.0"),
            new Release("dns-operator", "0.6.0"),
            new Release("grafana-operator", "5.24.0"),
            new Release("infinispan", "2.5.14"),
            new Release("skupper-operator", "1.9.6"));

    @Test
    void areInstalledListedAndUpgraded() {
        List<Release> releases = new ArrayList<>(OTHERS);
        releases.add(OLDER);
        List<String> images =
                new ArrayList<>(releases.stream().map(Release::push).toList());
        try (Tenant tenant = Tenant.withStandIns()) {
            pushCatalog(tenant, images);
            tenant.addCatalog(tenant.image("catalog"), "{securityContextConfig: restricted}");
            tenant.addGroupForAllNamespaces();

            releases.forEach(release -> tenant.subscribe(release.packageName()));

            releases.forEach(release -> tenant.awaitSucceeded(release.packageName(), release.version()));
            eventually(() -> assertThat(tenant.names("packagemanifests"))
                    .containsExactlyInAnyOrderElementsOf(
                            releases.stream().map(Release::packageName).toList()));

            images.add(NEWER.push());
            pushCatalog(tenant, images);

            tenant.awaitSucceeded(NEWER.packageName(), NEWER.version());
        }
    }

    private static void pushCatalog(Tenant tenant, List<String> bundleImages) {
        List<String> arguments = new ArrayList<>(bundleImages);
        arguments.addFirst(tenant.image("catalog"));
        Cluster.script(Map.of("WITH_SERVER", "1"), "push-catalog", arguments.toArray());
    }
}
