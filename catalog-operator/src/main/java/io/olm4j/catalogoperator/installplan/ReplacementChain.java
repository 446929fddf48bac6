package io.olm4j.catalogoperator.installplan;

import static io.olm4j.json.JsonTrees.object;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ResourceClient;
import io.olm4j.release.InstalledCsv;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Edits the chain that {@code spec.replaces} makes of a namespace's ClusterServiceVersions, so that it can lead back. */
record ReplacementChain(ResourceClient api, Cache<InstalledCsv> csvs, String namespace) {

    /** A version still names the one that it replaced. Were that installed over it again, each would replace the other. */
    void makeRoomFor(String csv, String replaces) {
        Set<String> visited = new HashSet<>();
        boolean exists =
                csvs.get(namespace, csv).filter(found -> !found.terminating()).isPresent();
        InstalledCsv link = exists ? null : csvs.get(namespace, replaces).orElse(null);
        while (link != null && visited.add(link.name())) {
            if (link.replaces().equals(csv)) {
                api.patch(Kind.CSV, new Key(namespace, link.name()), object("spec", object().putNull("replaces")));
            }
            link = csvs.get(namespace, link.replaces()).orElse(null);
        }
    }

    /** Gives up the upgrades from a version that is still there, newest first, whereupon it takes over again. */
    void dropSuccessorsOf(String csv) {
        List<String> chain = new ArrayList<>(List.of(csv));
        for (int i = 0; i < chain.size(); i++) {
            String older = chain.get(i);
            csvs.inNamespace(namespace).stream()
                    .filter(next -> next.replaces().equals(older) && !chain.contains(next.name()))
                    .map(InstalledCsv::name)
                    .toList()
                    .forEach(chain::add);
        }
        chain.subList(1, chain.size()).reversed().forEach(name -> api.delete(Kind.CSV, new Key(namespace, name)));
    }
}
