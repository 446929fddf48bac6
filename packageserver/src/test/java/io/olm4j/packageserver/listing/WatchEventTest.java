package io.olm4j.packageserver.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.packageserver.manifest.CatalogOrigin;
import io.olm4j.packageserver.manifest.Channel;
import io.olm4j.packageserver.manifest.EncodedManifest;
import io.olm4j.packageserver.manifest.HeadCsv;
import io.olm4j.packageserver.manifest.PackageContent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WatchEventTest {

    @Property(tries = 500, seed = "1")
    void aCacheKeyedByNameEndsUpWithWhatAGetReturns(@ForAll long seed) {
        Random random = new Random(seed);
        NamespaceView before = randomView(random);
        NamespaceView after = randomView(random);

        Map<String, String> cache = winners(before);
        for (WatchEvent change : WatchEvent.between(before, after, _ -> true)) {
            cache.compute(
                    change.manifest().name(),
                    (_, _) -> change.type() == WatchEvent.Type.DELETED
                            ? null
                            : change.manifest().version());
        }

        assertThat(cache).isEqualTo(winners(after));
        assertThat(WatchEvent.between(after, after, _ -> true)).isEmpty();
    }

    private static Map<String, String> winners(NamespaceView view) {
        Map<String, String> winners = new HashMap<>();
        view.manifests().forEach(manifest -> winners.putIfAbsent(manifest.name(), manifest.version()));
        return winners;
    }

    private static NamespaceView randomView(Random random) {
        List<EncodedManifest> manifests = new ArrayList<>();
        for (String catalog : List.of("team/a", "team/b", "olm/a")) {
            CatalogOrigin origin = new CatalogOrigin(
                    catalog.split("/")[0], catalog.split("/")[1], "", "", random.nextInt(2), Instant.EPOCH, Map.of());
            for (String name : List.of("kettle", "toaster")) {
                if (random.nextInt(3) > 0) {
                    HeadCsv head = HeadCsv.parse(
                            ("{\"metadata\": {\"name\": \"v" + random.nextInt(2) + "\"}}").getBytes(UTF_8));
                    manifests.add(new EncodedManifest(
                            origin,
                            PackageContent.of(name, "c", null, List.of(new Channel("c", head, null, List.of())))));
                }
            }
        }
        return new ManifestSnapshot(manifests, "olm", Set.of()).view("team");
    }
}
