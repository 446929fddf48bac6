package io.olm4j.olmoperator.config;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the flags have set. */
@ConfigMapping(prefix = "olm4j")
public interface Settings {
    /** Quarkus supplies the client and nothing else, so a command can run in the container of a working controller. */
    Map<String, String> CLIENT_ONLY = Map.of(
            "olm4j.reconcile", "false",
            "quarkus.http.host-enabled", "false",
            "quarkus.log.level", "ERROR",
            "quarkus.log.console.stderr", "true");

    @WithDefault("olm")
    String namespace();

    /** False for a command that needs only the client. */
    @WithDefault("true")
    boolean reconcile();

    @WithDefault("true")
    boolean leaderElect();

    @WithDefault("PT5M")
    Duration interval();

    @WithDefault("PT5M")
    Duration installTimeout();

    /** How long every API server is given to learn of one step in a rotation of certificates. */
    @WithDefault("PT10S")
    Duration certificateOverlap();

    /** The pause between trials of packageserver's APIService, once it has been withdrawn. */
    @WithDefault("PT45S")
    Duration withdrawalPeriod();

    Optional<Set<String>> watchedNamespaces();

    Optional<List<String>> protectedCopiedCsvNamespaces();

    default boolean watches(String namespace) {
        return watchedNamespaces().map(names -> names.contains(namespace)).orElse(true);
    }
}
