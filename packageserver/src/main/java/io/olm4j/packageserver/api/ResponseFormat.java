package io.olm4j.packageserver.api;

import java.util.Optional;
import java.util.Set;

/**
 * The form in which a client wants PackageManifests.
 *
 * @param metaVersion the version of {@code meta.k8s.io}, for a table or partial metadata
 */
record ResponseFormat(Detail detail, boolean table, String metaVersion, boolean yaml) {

    /** How much of each object is sent. Only a table can do without. */
    enum Detail {
        NONE,
        METADATA,
        OBJECT
    }

    /** The client's first choice that fits the verb. */
    static ResponseFormat negotiate(ApiRequest call, String verb) {
        return MediaRange.accepted(call.request()).stream()
                .filter(range -> !(range.isYaml() && verb.equals("watch")))
                .flatMap(range -> of(range, call, verb).stream())
                .findFirst()
                .orElseThrow(() -> RequestRefusedException.notAcceptable(
                        verb.equals("watch") ? MediaRange.JSON : MediaRange.JSON + ", " + MediaRange.YAML));
    }

    String mediaType() {
        return yaml ? MediaRange.YAML : MediaRange.JSON;
    }

    /** Weak, since the same content may travel compressed or not. */
    String entityTag(String version) {
        return "W/\"" + version + "-" + detail + metaVersion + (yaml ? "y" : "j") + "\"";
    }

    private static Optional<ResponseFormat> of(MediaRange range, ApiRequest call, String verb) {
        String as = range.parameter("as");
        if (as.isEmpty()) {
            return Optional.of(new ResponseFormat(Detail.OBJECT, false, "", range.isYaml()));
        }
        String version = range.parameter("v");
        if (!range.parameter("g").equals("meta.k8s.io")
                || !Set.of("v1", "v1beta1").contains(version)) {
            return Optional.empty();
        }
        if (as.equals("Table")) {
            return Optional.of(new ResponseFormat(rowDetail(call), true, version, range.isYaml()));
        }
        return as.equals(verb.equals("list") ? "PartialObjectMetadataList" : "PartialObjectMetadata")
                ? Optional.of(new ResponseFormat(Detail.METADATA, false, version, range.isYaml()))
                : Optional.empty();
    }

    private static Detail rowDetail(ApiRequest call) {
        return switch (call.text("includeObject")) {
            case "", "Metadata" -> Detail.METADATA;
            case "Object" -> Detail.OBJECT;
            case "None" -> Detail.NONE;
            default -> throw RequestRefusedException.badRequest("includeObject must be Object, Metadata or None");
        };
    }
}
