package io.olm4j.registry.render;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.version.Version;
import java.util.List;
import java.util.Optional;

/** A bundle's place among the others of its package. A release or build metadata decides between equal versions. */
public record BundleVersion(Version version, String release) implements Comparable<BundleVersion> {

    /** Reads an {@code olm.bundle} document; empty if it has no usable version. */
    public static Optional<BundleVersion> of(JsonNode bundle) {
        return DocumentFields.of(bundle).objects("properties").stream()
                .filter(property -> property.text("type").equals("olm.package"))
                .map(property -> property.get("value"))
                .findFirst()
                .flatMap(value -> Version.parseLenient(value.text("version"))
                        .map(version -> new BundleVersion(version, value.text("release"))));
    }

    public boolean isPatchOf(BundleVersion other) {
        return version.major() == other.version.major() && version.minor() == other.version.minor();
    }

    @Override
    public int compareTo(BundleVersion other) {
        int byVersion = version.compareTo(other.version);
        return byVersion != 0 ? byVersion : Version.compareIdentifiers(suffix(), other.suffix());
    }

    private List<String> suffix() {
        String suffix = release.isEmpty() ? version.build() : release;
        return suffix.isEmpty() ? List.of() : List.of(suffix.split("\\.", -1));
    }
}
