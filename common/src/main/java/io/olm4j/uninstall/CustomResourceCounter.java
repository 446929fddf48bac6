package io.olm4j.uninstall;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.release.InstalledCsv;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Counts one operator's custom resources. They are not watched, so this asks the API server. */
public final class CustomResourceCounter {

    private static final int MOST_EXAMPLES = 5;

    private final List<String> examples = new ArrayList<>();
    private int count;
    private int finalizing;

    private CustomResourceCounter() {}

    public static Operands of(ResourceClient api, String namespace, InstalledCsv csv) {
        CustomResourceCounter census = new CustomResourceCounter();
        for (String crd : csv.ownedCrds()) {
            api.get(Kind.CRD, Key.clusterScoped(crd))
                    .flatMap(CustomResourceCounter::kindOf)
                    .ifPresent(kind -> api.forEach(kind, "", "", resource -> {
                        String home = Key.of(resource).namespace();
                        if (home.isEmpty() || home.equals(namespace) || csv.serves(home)) {
                            census.add(resource);
                        }
                    }));
        }
        return new Operands(census.count, census.finalizing, List.copyOf(census.examples));
    }

    private void add(JsonNode resource) {
        count++;
        if (!resource.at("/metadata/finalizers").isEmpty() && ++finalizing <= MOST_EXAMPLES) {
            examples.add(JsonTrees.kind(resource) + " " + Key.of(resource));
        }
    }

    /** In the stored version if that is served, since any other may need the webhook of a broken operator. */
    public static Optional<Kind> kindOf(JsonNode crd) {
        return crd.at("/spec/versions")
                .valueStream()
                .filter(version -> version.path("served").asBoolean() && JsonTrees.holds(crd, "Established"))
                .max(Comparator.comparing(version -> version.path("storage").asBoolean()))
                .map(version -> new Kind(
                        JsonTrees.text(crd, "/spec/group") + "/" + JsonTrees.text(version, "/name"),
                        JsonTrees.text(crd, "/spec/names/kind"),
                        JsonTrees.text(crd, "/spec/names/plural")));
    }
}
