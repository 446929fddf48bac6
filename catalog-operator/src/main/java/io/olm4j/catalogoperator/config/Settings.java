package io.olm4j.catalogoperator.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * The flags' values.
 *
 * @param registryImage olm4j's registry image, from which catalog pods and unpacking pods take their program
 * @param architectures those that the registry image has; empty if any node will do
 * @param authorities a PEM file that registries' certificates may also be signed by
 * @param unpackTimeout zero means no limit
 */
public record Settings(
        String globalNamespace,
        Duration resync,
        String registryImage,
        Set<String> architectures,
        boolean setWorkloadUserId,
        BundlePull bundlePull,
        Set<String> directRegistries,
        Set<String> insecureRegistries,
        Optional<Path> authorities,
        Path bundleCache,
        Duration unpackTimeout,
        Duration planRetryTimeout) {

    /** Whether a plan or Subscription in {@code user} may use what lies in {@code owner}. */
    public boolean isVisible(String owner, String user) {
        return owner.equals(user) || owner.equals(globalNamespace);
    }
}
