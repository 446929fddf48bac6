package io.olm4j.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.image.ImageReference;
import io.olm4j.naming.Hashes;
import java.security.PublicKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where the images of one namespace come from, and who must have signed them.
 *
 * @param keys by the name of their policy
 * @param mirrors the first that covers an image counts
 */
public record ImageRules(SortedMap<String, List<SigningKey>> keys, List<ImageMirror> mirrors) {
    public static final ImageRules NONE = of(List.of());

    /** The longest source wins, and among equals the first policy. */
    static ImageRules of(List<Policy> policies) {
        SortedMap<String, List<SigningKey>> keys = new TreeMap<>();
        policies.stream()
                .filter(policy -> !policy.keys().isEmpty())
                .forEach(policy -> keys.put(policy.name(), policy.keys()));
        return new ImageRules(
                Collections.unmodifiableSortedMap(keys),
                policies.stream()
                        .flatMap(policy -> policy.mirrors().stream())
                        .sorted(Comparator.comparingInt(
                                mirror -> -mirror.source().length()))
                        .toList());
    }

    /** The name under which the image is pulled. Text that names no image stays as it is. */
    public String redirect(String image) {
        if (mirrors.isEmpty() || !ImageReference.isValid(image)) {
            return image;
        }
        ImageReference named = ImageReference.parse(image);
        return mirrors.stream()
                .filter(mirror -> mirror.covers(named))
                .findFirst()
                .map(mirror -> isMirrored(named, mirror)
                        ? image
                        : mirror.mirror()
                                + named.toString().substring(mirror.source().length()))
                .orElse(image);
    }

    /** Redirects the images of a pod's containers, and those that its operator is told to start. */
    public void redirectAll(JsonNode podSpec) {
        Stream.of("initContainers", "containers")
                .flatMap(list -> podSpec.path(list).valueStream())
                .forEach(container -> {
                    redirectField(container, "image");
                    container
                            .path("env")
                            .valueStream()
                            .filter(variable -> variable.path("name").asText().startsWith("RELATED_IMAGE_"))
                            .forEach(variable -> redirectField(variable, "value"));
                });
    }

    /** For each policy that asks for a signature, under the image's own name or its mirror's, the keys that it accepts. */
    public SortedMap<String, List<PublicKey>> keysFor(String image) {
        List<ImageReference> names = Stream.of(image, redirect(image))
                .filter(ImageReference::isValid)
                .map(ImageReference::parse)
                .toList();
        SortedMap<String, List<PublicKey>> found = new TreeMap<>();
        keys.forEach((policy, all) -> found.put(
                policy,
                all.stream()
                        .filter(key -> names.stream().anyMatch(key::covers))
                        .map(SigningKey::key)
                        .toList()));
        found.values().removeIf(List::isEmpty);
        return found;
    }

    public boolean verifies(String image) {
        return !keys.isEmpty() && !keysFor(image).isEmpty();
    }

    /** The same text for rules that ask for the same signatures of these images; empty if they ask for none. */
    public String fingerprint(Stream<String> images) {
        String accepted = images.flatMap(image -> keysFor(image).values().stream())
                .map(choice -> choice.stream()
                        .map(key -> Hashes.sha256(key.getEncoded()))
                        .toList()
                        .toString())
                .distinct()
                .sorted()
                .collect(Collectors.joining());
        return accepted.isEmpty() ? "" : Hashes.base62(accepted);
    }

    /** A mirror may lie within its own source, as quay.io/ours does in quay.io. */
    private static boolean isMirrored(ImageReference image, ImageMirror mirror) {
        return mirror.mirror().startsWith(mirror.source()) && (image.name() + "/").startsWith(mirror.mirror() + "/");
    }

    private void redirectField(JsonNode holder, String field) {
        if (holder instanceof ObjectNode object && object.path(field).isTextual()) {
            object.put(field, redirect(object.path(field).asText()));
        }
    }
}
