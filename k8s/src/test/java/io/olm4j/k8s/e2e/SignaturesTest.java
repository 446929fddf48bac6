package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.IdleOperators.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.k8s.e2e.support.Administrator;
import io.olm4j.k8s.e2e.support.Cluster;
import io.olm4j.k8s.e2e.support.Cosign;
import io.olm4j.k8s.e2e.support.IdleOperators;
import io.olm4j.k8s.e2e.support.MadeUpCatalog;
import io.olm4j.k8s.e2e.support.Site;
import io.olm4j.testing.MadeUpBundle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A policy's {@code verify}, against what the real cosign stores. */
@Execution(ExecutionMode.CONCURRENT)
class SignaturesTest {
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

    @ParameterizedTest
    @EnumSource
    void onlyABundleWithItsOwnSignatureByTheKeyIsInstalled(Cosign.Format format) throws IOException {
        String name = "signed" + format.ordinal();
        Cosign ours = Cosign.withNewKey(site.scratch());
        List<MadeUpBundle> bundles = new ArrayList<>();
        List<String> images = new ArrayList<>();
        for (String version : List.of("1.0.0", "2.0.0", "3.0.0", "4.0.0")) {
            MadeUpBundle bundle = release(name, version);
            images.add(IdleOperators.pushBundle(bundle, site.scratch()));
            bundles.add(bundle.pulledFrom(images.getLast()).replaces(bundles.size() + ".0.0"));
        }
        Cosign.withNewKey(site.scratch()).sign(images.get(1), format);
        ours.sign(images.get(3), format);
        ours.moveSignatures(images.get(3), images.get(2), format);
        site.publish(bundles.toArray(MadeUpBundle[]::new));
        String policy = site.policy(
                "keys", "verify: [{images: '%s/releases/*', publicKey: %s}]", Cluster.REGISTRY, ours.publicKey());

        Map.of("1.0.0", "it is not signed", "2.0.0", "another key", "3.0.0", "made for another image")
                .forEach((version, cause) -> {
                    site.subscribe(name, "olm4j.io/version: " + version);
                    site.admin().awaitCondition(name, "BundleUnpackFailed", "BundleUnpackFailed", policy, cause);
                });
        assertThat(site.tenant().names("installplans")).isEmpty();

        site.subscribe(name, "olm4j.io/version: 4.0.0");
        site.tenant().awaitOnly(name, "4.0.0");
        assertThat(site.tenant().get("releases.olm4j.io/" + name, "{.spec.revisions[0].image}"))
                .isEqualTo(Cosign.pinned(images.get(3)));
    }

    @ParameterizedTest
    @EnumSource
    void aCatalogRunsAtTheDigestThatWasVerifiedAlsoWhenItsTagMoves(Cosign.Format format) throws IOException {
        Cosign ours = Cosign.withNewKey(site.scratch());
        site.policy(
                "keys",
                "verify: [{images: '%s/%s', publicKey: %s}]",
                Cluster.REGISTRY,
                site.namespace(),
                ours.publicKey());
        String image = site.push(release("first", "1.0.0"));
        site.tenant().addExtractedCatalog(image);
        site.awaitText("catalogsource/catalog", "{.status.message}", "it is not signed");
        assertThat(site.tenant().names("pods")).isEmpty();

        ours.sign(image, format);
        String signed = image + "@" + Cosign.digestOf(image);
        site.awaitText("catalogsource/catalog", "{.status.conditions}", "packages in the catalog: 1");
        IdleOperators.pushCatalog(site.scratch(), image, release("first", "1.0.0"), release("second", "1.0.0"));
        site.awaitText("catalogsource/catalog", "{.status.message}", "it is not signed");
        assertThat(site.tenant().get("pods", "{.items[*].spec.containers[0].image}"))
                .isEqualTo(signed);

        ours.sign(image, format);
        site.awaitText("catalogsource/catalog", "{.status.conditions}", "packages in the catalog: 2");
    }

    @Test
    void anUnsignedGlobalCatalogIsKeptOnlyFromTheNamespacesThatAskForASignature() throws IOException {
        Cosign ours = Cosign.withNewKey(site.scratch());
        site.policy(
                "keys",
                "verify: [{images: '%s/%s', publicKey: %s}]",
                Cluster.REGISTRY,
                site.namespace(),
                ours.publicKey());
        String image = site.push(release("global", "1.0.0"));
        try (MadeUpCatalog catalog = new MadeUpCatalog(site.namespace());
                Site neighbour = new Site(site.scratch())) {
            Administrator.addCatalog("olm", catalog.name(), image, -1);
            catalog.install(neighbour.admin(), "global", "1.0.0");
            catalog.subscribe(site.admin(), "global", "");
            site.admin().awaitCondition("global", "ResolutionFailed", "ErrorPreventedResolution", "it is not signed");

            ours.sign(image, Cosign.Format.SIGSTORE_BUNDLE);
            site.tenant().awaitOnly("global", "1.0.0");
        }
    }

    @Test
    void aPlanFromBeforeThePolicyIsWithdrawnAndWhatRunsUnsignedIsListed() throws IOException {
        MadeUpBundle first = release("early", "1.0.0");
        MadeUpBundle second = release("early", "1.1.0").replaces("1.0.0");
        site.publish(
                first.pulledFrom(IdleOperators.pushBundle(first, site.scratch())),
                second.pulledFrom(IdleOperators.pushBundle(second, site.scratch())));
        site.subscribe("early", "olm4j.io/version: 1.0.0");
        site.tenant().awaitOnly("early", "1.0.0");
        site.admin().subscribe(site.catalog(), "early", "Manual", "");
        String plan =
                site.admin().awaitWaitingPlan("early.v1.1.0").getMetadata().getName();

        String policy = site.policy(
                "keys",
                "verify: [{images: '*/releases/early', publicKey: %s}]",
                Cosign.withNewKey(site.scratch()).publicKey());

        eventually(() -> assertThat(site.tenant().names("installplans")).doesNotContain(plan));
        site.awaitText("installpolicy/" + policy, "{.status.violations}", "early.v1.0.0", "it is not signed");
        site.tenant().awaitOnly("early", "1.0.0");
    }
}
