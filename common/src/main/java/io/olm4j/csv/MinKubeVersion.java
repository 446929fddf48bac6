package io.olm4j.csv;

import io.olm4j.version.Version;
import java.util.Optional;

/** Holds a ClusterServiceVersion's {@code minKubeVersion} against the cluster's. */
public final class MinKubeVersion {
    private MinKubeVersion() {}

    /** {@code server} is such as {@code v1.33.1+k3s1}. What a distribution appends makes no version older. */
    public static Optional<String> misfit(String minimum, String server) {
        Optional<Version> needed = Version.parseLenient(minimum.replaceFirst("^v", ""));
        Optional<Version> running =
                Version.parseLenient(server.replaceFirst("^v", "").replaceFirst("[-+].*", ""));
        if (needed.isEmpty() || running.isEmpty()) {
            return Optional.of("minKubeVersion \"" + minimum + "\" cannot be compared with " + server);
        }
        return Optional.of("minKubeVersion (" + minimum + ") > server version (" + server + ")")
                .filter(_ -> needed.get().compareTo(running.get()) > 0);
    }
}
