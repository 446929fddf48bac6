package io.olm4j.release;

import io.olm4j.api.release.Release;
import io.olm4j.version.Version;

/** One version of a package in one namespace. What is not known is empty. */
public record InstalledOperator(String namespace, String csv, String packageName, String version) {
    public boolean isNewerThan(InstalledOperator other) {
        return parsedVersion().compareTo(other.parsedVersion()) > 0;
    }

    public boolean isOfSamePackage(InstalledOperator other) {
        return packageName.equals(other.packageName);
    }

    public boolean belongsTo(Release release) {
        return namespace.equals(release.getMetadata().getNamespace())
                && (packageName.equals(release.spec().packageName())
                        || release.spec().csvNames().contains(csv));
    }

    private Version parsedVersion() {
        return Version.parseLenient(version).orElse(Version.of(0, 0, 0));
    }

    @Override
    public String toString() {
        return csv + " in namespace " + namespace;
    }
}
