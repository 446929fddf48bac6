package io.olm4j.policy;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.installpolicy.InstallPolicySpec;
import io.olm4j.version.Version;
import io.olm4j.version.VersionRange;

/** An entry of a policy's {@code allow}. What is empty matches anything. */
public record Allowance(String catalog, String packageName, String versions) {
    static Allowance of(InstallPolicySpec.Allowed entry) {
        String versions = requireNonNullElse(entry.version(), "").strip();
        if (!versions.isEmpty()) {
            var _ = VersionRange.parse(versions);
        }
        return new Allowance(
                requireNonNullElse(entry.catalog(), ""), requireNonNullElse(entry.packageName(), ""), versions);
    }

    boolean matches(String fromCatalog, String ofPackage, String version) {
        return (catalog.isEmpty() || catalog.equals(fromCatalog))
                && (packageName.isEmpty() || packageName.equals(ofPackage))
                && (versions.isEmpty()
                        || Version.parseLenient(version)
                                .filter(VersionRange.parse(versions)::contains)
                                .isPresent());
    }
}
