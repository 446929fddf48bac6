package io.olm4j.bundle;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One version of an operator.
 *
 * @param annotations those of {@code metadata/annotations.yaml}
 * @param manifests every document of every file, in the order of the files' names; exactly one is a CSV
 */
public record Bundle(
        Map<String, String> annotations,
        List<Manifest> manifests,
        List<BundleDeclaration> dependencies,
        List<BundleDeclaration> properties) {

    public static final String ANNOTATION_PREFIX = "operators.operatorframework.io.bundle.";
    public static final String PACKAGE = ANNOTATION_PREFIX + "package.v1";
    public static final String CHANNELS = ANNOTATION_PREFIX + "channels.v1";
    public static final String DEFAULT_CHANNEL = ANNOTATION_PREFIX + "channel.default.v1";
    public static final String MANIFESTS_FOLDER = ANNOTATION_PREFIX + "manifests.v1";
    public static final String MEDIA_TYPE = ANNOTATION_PREFIX + "mediatype.v1";

    public Bundle {
        annotations = Map.copyOf(annotations);
        manifests = List.copyOf(manifests);
        dependencies = List.copyOf(dependencies);
        properties = List.copyOf(properties);
    }

    /** Reads a bundle in order to install it, and so fails rather than leave out a manifest that it cannot read. */
    public static Bundle read(BundleFiles files) throws BundleException {
        return new BundleReader(files).requireFreeOf(BundleFinding.Effect.NOT_INSTALLABLE);
    }

    public Manifest csv() {
        return manifests.stream()
                .filter(manifest -> manifest.kind().equals(BundleKinds.CSV))
                .findFirst()
                .orElseThrow();
    }

    public String packageName() {
        return annotations.getOrDefault(PACKAGE, "");
    }

    public List<String> channels() {
        return Stream.of(annotations.getOrDefault(CHANNELS, "").split(",", -1))
                .map(String::strip)
                .filter(channel -> !channel.isEmpty())
                .distinct()
                .toList();
    }

    /** Empty if the bundle names none. */
    public String defaultChannel() {
        return annotations.getOrDefault(DEFAULT_CHANNEL, "").strip();
    }
}
