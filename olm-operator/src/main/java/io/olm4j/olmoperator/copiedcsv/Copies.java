package io.olm4j.olmoperator.copiedcsv;

import io.olm4j.api.olmconfig.OlmConfig;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Labels;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.copiedcsv.model.Copy;
import io.olm4j.olmoperator.copiedcsv.model.CopyPolicy;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The copies that exist, as metadata only, and the settings that govern them. */
@Singleton
public final class Copies {
    static final Key CONFIG = Key.clusterScoped(OlmConfig.NAME);

    private final Cache<Copy> labelled;
    private final Cache<Copy> unlabelled;
    private final Cache<Copy>.Index<Key> byOriginal;
    private final Cache<OlmConfig> configs;
    private final List<String> protectedNamespaces;

    Copies(ControllerRuntime cluster, Settings settings) {
        labelled = cluster.watch(Kind.CSV)
                .withLabel(Labels.COPIED_FROM)
                .metadataOnly()
                .as(Copy::of);
        unlabelled = cluster.watch(Kind.CSV)
                .withoutLabel(Labels.COPIED_FROM)
                .as(csv -> Csv.isCopy(csv) ? Copy.of(csv) : null);
        byOriginal = labelled.index(copy -> List.of(copy.original()));
        configs = cluster.watch(Kind.OLM_CONFIG).as(OlmConfig.class);
        protectedNamespaces = settings.protectedCopiedCsvNamespaces().orElse(List.of());
    }

    public Cache<Copy> labelled() {
        return labelled;
    }

    public Optional<Copy> get(Key key) {
        return labelled.get(key).or(() -> unlabelled.get(key));
    }

    /** Copies that have lost their label, or never had one. */
    Cache<Copy> unlabelled() {
        return unlabelled;
    }

    List<Copy> in(String namespace) {
        return Stream.concat(labelled.keysIn(namespace).stream(), unlabelled.keysIn(namespace).stream())
                .distinct()
                .flatMap(key -> get(key).stream())
                .toList();
    }

    List<Key> of(Key original) {
        return byOriginal.keys(original);
    }

    Cache<OlmConfig> configs() {
        return configs;
    }

    CopyPolicy policy() {
        return CopyPolicy.of(configs.get(CONFIG), protectedNamespaces);
    }
}
