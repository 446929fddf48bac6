package io.olm4j.resolution;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a Subscription's own catalog offers it, before dependencies are considered.
 *
 * @param bundles best first; staying put is not among them
 */
record Offer(
        Request request,
        List<Bundle.Offered> bundles,
        Direction direction,
        @Nullable Failure failure,
        @Nullable Hold hold) {
    Offer(Request request, List<Bundle.Offered> bundles, @Nullable Failure failure, @Nullable Hold hold) {
        this(request, bundles, Direction.FORWARD, failure, hold);
    }

    static Offer failed(Request request, Failure failure) {
        return new Offer(request, List.of(), failure, null);
    }

    String subscription() {
        return request.subscription();
    }
}
