package io.olm4j.resolution;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a Subscription's own catalog offers it, before dependencies are considered.
 *
 * @param bundles best first; staying put is not among them
 */
record CatalogOffer(
        SubscriptionRequest request,
        List<Bundle.Offered> bundles,
        MoveDirection direction,
        @Nullable ResolutionFailure failure,
        @Nullable UpgradeHold hold) {
    CatalogOffer(
            SubscriptionRequest request,
            List<Bundle.Offered> bundles,
            @Nullable ResolutionFailure failure,
            @Nullable UpgradeHold hold) {
        this(request, bundles, MoveDirection.FORWARD, failure, hold);
    }

    static CatalogOffer failed(SubscriptionRequest request, ResolutionFailure failure) {
        return new CatalogOffer(request, List.of(), failure, null);
    }

    String subscription() {
        return request.subscription();
    }
}
