package io.olm4j.catalogoperator.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.catalogoperator.config.BundlePull;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.image.ImageReference;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The policy is only asked about literal addresses; nothing is contacted. */
class PullPolicyTest {
    static Settings settings(BundlePull way, String listed, Path cache) {
        Duration minute = Duration.ofMinutes(1);
        return new Settings(
                "olm",
                minute,
                "registry.test/registry:1",
                Set.of(),
                true,
                way,
                Set.of(listed),
                Set.of(listed, "plain.test"),
                Optional.empty(),
                cache,
                minute,
                minute);
    }

    @ParameterizedTest
    @CsvSource({
        "AUTO, olm, other.test/app@DIGEST, true",
        "AUTO, olm, other.test/app:1, false",
        "AUTO, tenant, other.test/app@DIGEST, false",
        "AUTO, tenant, plain.test/app@DIGEST, true",
        "AUTO, tenant, plain.test/app, false",
        "AUTO, tenant, listed.test/app, true",
        "DIRECT, tenant, other.test/app, true",
        "NODE, olm, listed.test/app, false"
    })
    void tagsAndTenantsCatalogsArePulledDirectlyOnlyFromListedRegistries(
            BundlePull way, String namespace, String image, boolean direct) {
        PullPolicy policy = new PullPolicy(settings(way, "listed.test", Path.of("unused")));
        assertThat(policy.allowsDirect(
                        namespace, ImageReference.parse(image.replace("DIGEST", "sha256:" + "0".repeat(64)))))
                .isEqualTo(direct);
    }

    @ParameterizedTest
    @CsvSource({
        "http://127.0.0.1:5000/v2, false",
        "http://127.0.0.1:5001/v2, true",
        "http://[::1]:5000/v2, true",
        "http://0.0.0.0:5000/v2, true",
        "http://169.254.7.7/v2, true",
        "http://[fe80::7]/v2, true",
        "https://192.0.2.1/v2, false"
    })
    void localAddressesAreRefusedUnlessListed(URI uri, boolean refused) {
        PullPolicy policy = new PullPolicy(settings(BundlePull.AUTO, "127.0.0.1:5000", Path.of("unused")));
        assertThat(policy.objection(uri).isPresent()).isEqualTo(refused);
    }
}
