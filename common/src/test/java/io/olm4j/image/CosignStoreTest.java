package io.olm4j.image;

import static io.olm4j.json.JsonTrees.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.testing.TestImage;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real cosign is in the end-to-end tests, whose registry lacks the referrers API. */
class CosignStoreTest {
    private static final String DIGEST = Digests.sha256(new byte[0]);

    @ParameterizedTest
    @CsvSource({"https://sigstore.dev/cosign/sign/v1, true", "https://cosign.sigstore.dev/attestation/vuln/v1, false"})
    void aReferrerCountsOnlyIfItIsASignature(String predicate, boolean counts)
            throws IOException, GeneralSecurityException {
        KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        try (ScriptedRegistry registry = new ScriptedRegistry();
                ImagePuller puller = new ImagePuller(RegistryAccess.secure().withPlainHttp(_ -> true))) {
            ObjectNode layer =
                    store(registry, "application/vnd.dev.sigstore.bundle.v0.3+json", bundle(predicate, keys));
            ObjectNode referrer = store(registry, TestImage.MANIFEST_TYPE, object("layers", List.of(layer)));
            byte[] index = object("manifests", List.of(referrer)).toString().getBytes(UTF_8);
            registry.script = exchange -> exchange.getRequestURI().getPath().equals("/v2/app/referrers/" + DIGEST)
                    && ScriptedRegistry.answer(exchange, 200, index);

            List<CosignSignature> found =
                    puller.signatures(ImageReference.parse(registry.host() + "/app@" + DIGEST), Credentials.none());

            assertThat(found)
                    .hasSize(counts ? 1 : 0)
                    .allMatch(signature -> signature.isOf(DIGEST) && signature.isBy(keys.getPublic()));
        }
    }

    private static ObjectNode bundle(String predicate, KeyPair keys) throws GeneralSecurityException {
        ObjectNode subject = object("digest", object("sha256", DIGEST.substring("sha256:".length())));
        String statement =
                object("predicateType", predicate, "subject", List.of(subject)).toString();
        Signature signer = Signature.getInstance("SHA256withRSA");
        signer.initSign(keys.getPrivate());
        signer.update(
                ("DSSEv1 28 application/vnd.in-toto+json " + statement.length() + " " + statement).getBytes(UTF_8));
        return object(
                "dsseEnvelope",
                object(
                        "payloadType", "application/vnd.in-toto+json",
                        "payload", Base64.getEncoder().encodeToString(statement.getBytes(UTF_8)),
                        "signatures", List.of(object("sig", Base64.getEncoder().encodeToString(signer.sign())))));
    }

    private static ObjectNode store(ScriptedRegistry registry, String mediaType, ObjectNode document) {
        byte[] bytes = document.toString().getBytes(UTF_8);
        registry.content.put(Digests.sha256(bytes), bytes);
        return object("mediaType", mediaType, "digest", Digests.sha256(bytes), "size", bytes.length);
    }
}
