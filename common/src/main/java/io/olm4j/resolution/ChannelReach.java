package io.olm4j.resolution;

import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells from which releases a Subscription gets to the head of a channel, by the resolver's own edges. */
public final class ChannelReach {
    private final List<Bundle.Offered> onTheWay = new ArrayList<>();
    private final Set<String> names = new HashSet<>();

    public ChannelReach(CatalogChannel channel) {
        CatalogKey anywhere = new CatalogKey("", "");
        for (Bundle.Offered bundle : Channel.of(
                        channel.name(),
                        channel.entries().stream()
                                .map(entry -> Bundle.Offered.recorded(anywhere, entry, ""))
                                .toList())
                .ordered()) {
            if (onTheWay.isEmpty() || leadsOn(bundle)) {
                onTheWay.add(bundle);
                names.add(bundle.name());
            }
        }
    }

    /** The release need not be in the channel. */
    public boolean reachesHead(CatalogEntry release) {
        return names.contains(release.name())
                || leadsOn(new Bundle.Installed("", release.name(), release.version(), List.of()));
    }

    private boolean leadsOn(Bundle from) {
        return onTheWay.reversed().stream().anyMatch(next -> InstalledMoves.hasEdge(from, next));
    }
}
