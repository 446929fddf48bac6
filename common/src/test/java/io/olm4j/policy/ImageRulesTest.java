package io.olm4j.policy;

import static io.olm4j.policy.PoliciesTest.policy;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageRulesTest {
    private static final ImageRules MIRRORS = ImageRules.of(
            List.of(
                    policy(
                            "a",
                            "imageMirrors: [{source: quay.io, mirror: example.com/quay/}, {source: docker.io, mirror: 'hub.example.com:5000'}]"),
                    policy(
                            "b",
                            "imageMirrors: [{source: quay.io/team, mirror: example.com/team}, {source: ghcr.io, mirror: ghcr.io/ours}]")));

    @ParameterizedTest
    @CsvSource({
        "quay.io/x/app:1, example.com/quay/x/app:1",
        "QUAY.io/x/app:1, example.com/quay/x/app:1",
        "quay.io/team/app, example.com/team/app",
        "quay.io/teams/app, example.com/quay/teams/app",
        "quay.io.example.org/app, quay.io.example.org/app",
        "quay.io:8443/app, quay.io:8443/app",
        "busybox:1, hub.example.com:5000/library/busybox:1",
        "ghcr.io/x/app, ghcr.io/ours/x/app",
        "ghcr.io/ours/app, ghcr.io/ours/app",
        "$(IMAGE), $(IMAGE)"
    })
    void theLongestSourceThatEndsAtASlashWins(String image, String pulled) {
        assertThat(MIRRORS.redirect(image)).isEqualTo(pulled);
    }

    @ParameterizedTest
    @CsvSource({
        "example.com/*, example.com/a/b:1, true",
        "example.com, example.com/a/b:1, true",
        "example.com/*, EXAMPLE.com/a, true",
        "example.com/a, example.com/ab, false",
        "example.com, example.com.example.org/a, false",
        "example.com/*, exampleXcom.org/a, false",
        "example.com/*, quay.io/mirrored, true",
        "quay.io/*, quay.io/mirrored, true",
        "team/*, docker.io/team/app, true",
        "*, other.org/app, true",
        "*, '', false"
    })
    void aPatternCoversRepositoriesUnderEitherName(String pattern, String image, boolean covered)
            throws GeneralSecurityException {
        String key = Base64.getEncoder()
                .encodeToString(KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPublic()
                        .getEncoded());
        Policy keys = policy(
                "k",
                "verify: [{images: '%s', publicKey: \"-----BEGIN PUBLIC KEY-----\\r\\n%s\\r\\n-----END PUBLIC KEY-----\"}]"
                        .formatted(pattern, key));

        assertThat(keys.faults()).isEmpty();
        assertThat(new ImageRules(ImageRules.of(List.of(keys)).keys(), MIRRORS.mirrors()).verifies(image))
                .isEqualTo(covered);
    }
}
