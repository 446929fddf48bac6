package io.olm4j.catalogoperator.catalogsource;

import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.catalogoperator.bundle.ImageVerifier;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.catalogoperator.catalogsource.pod.PodView;
import io.olm4j.controller.PolicyCache;
import io.olm4j.policy.ImageRules;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** Says which image a catalog's pod runs, under the InstallPolicies of its namespace. */
@Singleton
final class CatalogImages {
    private final PolicyCache policies;
    private final ImageVerifier verifier;

    /** @param pinned whether it has been verified, so that the pod must run exactly this digest */
    record Choice(String image, boolean pinned) {}

    CatalogImages(Caches caches, ImageVerifier verifier) {
        this.policies = caches.policies();
        this.verifier = verifier;
    }

    /** A tag stays at the digest that the newest pod has, until a poll is due. */
    Choice choose(CatalogSource source, List<PodView> pods, boolean pollIsDue) throws IOException {
        ImageRules rules = policies.of(source.getMetadata().getNamespace()).images();
        String named = CatalogSourceSpecs.image(source);
        String located = rules.redirect(named);
        if (!rules.verifies(named)) {
            return new Choice(located, false);
        }
        String tagged = located.replaceFirst("@.*", "");
        String digest = pods.stream()
                .filter(pod ->
                        pod.stage() != PodView.Stage.TERMINATING && pod.image().startsWith(tagged + "@"))
                .max(Comparator.comparing(PodView::created))
                .map(PodView::digest)
                .filter(known -> !pollIsDue
                        && tagged.equals(located)
                        && verifier.refusal(source, named, known, rules).isEmpty())
                .orElse(null);
        return new Choice(
                tagged + "@" + (digest == null ? verifier.verifiedDigest(source, named, rules) : digest), true);
    }
}
