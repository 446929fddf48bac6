package io.olm4j.olmoperator.copiedcsv;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.olmconfig.OlmConfig;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.CopyMarks;
import io.olm4j.naming.Labels;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.copiedcsv.model.CopiedCsv;
import io.olm4j.olmoperator.copiedcsv.model.CopyPolicy;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The copies that exist, as metadata only, and the settings that govern them. */
@Singleton
public final class CopiedCsvs {
    static final Key CONFIG = Key.clusterScoped(OlmConfig.NAME);

    private final Cache<CopiedCsv> labelled;
    private final Cache<CopiedCsv> unlabelled;
    private final Cache<CopiedCsv>.Index<Key> byOriginal;
    private final Cache<OlmConfig> configs;
    private final List<String> protectedNamespaces;

    CopiedCsvs(ControllerRuntime cluster, Settings settings) {
        labelled = cluster.watch(Kind.CSV)
                .withLabel(Labels.COPIED_FROM)
                .metadataOnly()
                .as(CopiedCsv::of);
        unlabelled = cluster.watch(Kind.CSV)
                .withoutLabel(Labels.COPIED_FROM)
                .as(csv -> CopyMarks.isCopy(csv) ? CopiedCsv.of(csv) : null);
        byOriginal = labelled.index(copy -> List.of(copy.original()));
        configs = cluster.watch(Kind.OLM_CONFIG).as(OlmConfig.class);
        protectedNamespaces = settings.protectedCopiedCsvNamespaces().orElse(List.of());
    }

    public Cache<CopiedCsv> labelled() {
        return labelled;
    }

    public Optional<CopiedCsv> get(Key key) {
        return labelled.get(key).or(() -> unlabelled.get(key));
    }

    /** Copies that have lost their label, or never had one. */
    Cache<CopiedCsv> unlabelled() {
        return unlabelled;
    }

    List<CopiedCsv> in(String namespace) {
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
