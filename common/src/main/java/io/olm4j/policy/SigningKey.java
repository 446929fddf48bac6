package io.olm4j.policy;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.installpolicy.InstallPolicySpec;
import io.olm4j.certificate.Pem;
import io.olm4j.image.ImageReference;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An entry of a policy's {@code verify}. */
public record SigningKey(String images, PublicKey key) {
    static SigningKey of(InstallPolicySpec.Verify entry) {
        String images = requireNonNullElse(entry.images(), "*").strip();
        // A pattern that can match nothing would verify nothing, without a word.
        String sample = images.replaceAll(":\\*(?=/)", ":1").replace("*", "x");
        if (!ImageReference.isValid(sample) || sample.matches(".*(@.*|/[^/]*:[^/]*)")) {
            throw new IllegalArgumentException(
                    "images must name repositories, as registry.example.com/* does, without a scheme, a tag or a digest");
        }
        List<byte[]> blocks = Pem.blocks("PUBLIC KEY", entry.publicKey());
        for (String algorithm : blocks.size() == 1 ? List.of("EC", "RSA") : List.<String>of()) {
            try {
                return new SigningKey(
                        images,
                        KeyFactory.getInstance(algorithm).generatePublic(new X509EncodedKeySpec(blocks.getFirst())));
            } catch (GeneralSecurityException _) {
                // The encoding names its algorithm, but only a factory of that algorithm reads it.
            }
        }
        throw new IllegalArgumentException("publicKey must be one ECDSA or RSA public key in PEM");
    }

    /** A pattern covers what it matches and all below that, so a registry's name alone will do. */
    boolean covers(ImageReference image) {
        String expression =
                Stream.of(images.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        return Pattern.compile("(docker\\.io/(library/)?)?" + expression + "(/.*)?", Pattern.CASE_INSENSITIVE)
                .matcher(image.name())
                .matches();
    }
}
