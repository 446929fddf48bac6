package io.olm4j.catalogoperator.bundle;

import io.olm4j.api.Key;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.catalogoperator.cache.ObjectReferences;
import io.olm4j.image.CosignSignature;
import io.olm4j.image.Digests;
import io.olm4j.image.ImageReference;
import io.olm4j.policy.ImageRules;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.security.PublicKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;

/** Checks the signatures that InstallPolicies ask for. It remembers each verdict, and a refusal only briefly. */
@Singleton
public final class ImageVerifier {
    private static final Duration REFUSAL_STANDS = Duration.ofSeconds(15);
    private static final int MOST_VERDICTS = 2000;

    private final ImageRegistries registries;
    private final Clock clock;
    private final Map<Question, Verdict> verdicts = new ConcurrentHashMap<>();

    /** It names the catalog, since what one's credentials have shown must not serve another. */
    private record Question(Key catalog, ImageReference image, SortedMap<String, List<PublicKey>> keys) {}

    private record Verdict(Optional<String> refusal, Instant reached) {}

    ImageVerifier(ImageRegistries registries, Clock clock) {
        this.registries = registries;
        this.clock = clock;
    }

    /** The digest that an image of the catalog has now, once that has been found to be signed as the rules ask. */
    public String verifiedDigest(CatalogSource source, String image, ImageRules rules) throws IOException {
        ImageReference location = ImageReference.parse(rules.redirect(image));
        String digest = location.digest() != null ? location.digest() : registries.resolve(source, location);
        Optional<String> refusal = refusal(source, image, digest, rules);
        if (refusal.isPresent()) {
            throw new IOException(refusal.get());
        }
        return digest;
    }

    /** Why the rules do not take an image of the catalog at this digest, if they do not. */
    public Optional<String> refusal(CatalogSource source, String image, String digest, ImageRules rules) {
        SortedMap<String, List<PublicKey>> keys = rules.keysFor(image);
        if (keys.isEmpty()) {
            return Optional.empty();
        }
        if (!Digests.isValid(digest)) {
            return Optional.of(refused(keys.firstKey(), image, "its digest is not known"));
        }
        Question question = new Question(
                ObjectReferences.keyOf(source),
                ImageReference.parse(rules.redirect(image)).withDigest(digest),
                keys);
        Verdict known = verdicts.get(question);
        if (known != null
                && (known.refusal().isEmpty()
                        || clock.instant().isBefore(known.reached().plus(REFUSAL_STANDS)))) {
            return known.refusal();
        }
        if (verdicts.size() >= MOST_VERDICTS) {
            verdicts.clear();
        }
        Optional<String> refusal = judge(source, question);
        verdicts.put(question, new Verdict(refusal, clock.instant()));
        return refusal;
    }

    private Optional<String> judge(CatalogSource source, Question question) {
        ImageReference image = question.image();
        try {
            List<CosignSignature> signatures = registries.signatures(source, image);
            return question.keys().entrySet().stream()
                    .flatMap(policy -> fault(signatures, policy.getValue(), image.identifier())
                            .map(fault -> refused(policy.getKey(), image, fault))
                            .stream())
                    .findFirst();
        } catch (IOException e) {
            return Optional.of(
                    refused(question.keys().firstKey(), image, "its signatures cannot be read: " + e.getMessage()));
        }
    }

    private static Optional<String> fault(List<CosignSignature> signatures, List<PublicKey> keys, String digest) {
        List<CosignSignature> trusted = signatures.stream()
                .filter(signature -> keys.stream().anyMatch(signature::isBy))
                .toList();
        if (trusted.isEmpty()) {
            return Optional.of(signatures.isEmpty() ? "it is not signed" : "it is signed with another key");
        }
        return trusted.stream().anyMatch(signature -> signature.isOf(digest))
                ? Optional.empty()
                : Optional.of("its signature was made for another image");
    }

    private static String refused(String policy, Object image, String cause) {
        return "InstallPolicy " + policy + " refuses the image " + image + ": " + cause;
    }
}
