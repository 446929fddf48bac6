package io.olm4j.image;

import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An image name in Docker's grammar, with its short forms expanded: {@code busybox} is the repository
 * {@code library/busybox} of {@code docker.io}.
 *
 * @param registry a host, with its port if one was given
 */
public record ImageReference(
        String registry,
        String repository,
        @Nullable String tag,
        @Nullable String digest) {
    static final String DOCKER_HUB = "docker.io";

    private static final int MAX_TEXT_LENGTH = 1024;
    private static final int MAX_REPOSITORY_LENGTH = 255;
    private static final String LABEL = "[a-zA-Z0-9]++(?:-++[a-zA-Z0-9]++)*+";
    private static final Pattern REGISTRY =
            Pattern.compile("(?:" + LABEL + "(?:\\." + LABEL + ")*+|\\[[a-fA-F0-9:]++])(?::[0-9]++)?");
    private static final String COMPONENT = "[a-z0-9]++(?:(?:\\.|__?+|-++)[a-z0-9]++)*+";
    private static final Pattern REPOSITORY = Pattern.compile(COMPONENT + "(?:/" + COMPONENT + ")*+");
    private static final Pattern TAG = Pattern.compile("\\w[\\w.-]{0,127}");

    public ImageReference {
        require(REGISTRY.matcher(registry).matches(), "the registry is not a host with an optional port");
        require(repository.length() <= MAX_REPOSITORY_LENGTH, "the repository is longer than 255 characters");
        require(
                REPOSITORY.matcher(repository).matches(),
                "the repository must be lower-case letters and digits, joined by / . _ or -");
        require(tag == null || TAG.matcher(tag).matches(), "the tag must be 1 to 128 letters, digits, _ . or -");
        require(digest == null || Digests.isValid(digest), "the digest must be sha256: and 64 lower-case hex digits");
    }

    /**
     * Reads {@code [registry/]repository[:tag][@digest]}.
     *
     * @throws IllegalArgumentException with the part that is wrong
     */
    public static ImageReference parse(String text) {
        require(text.length() <= MAX_TEXT_LENGTH, "image reference is longer than " + MAX_TEXT_LENGTH + " characters");
        int at = text.indexOf('@');
        String tagged = at < 0 ? text : text.substring(0, at);
        int colon = tagged.lastIndexOf(':');
        boolean hasTag = colon > tagged.lastIndexOf('/');
        String name = hasTag ? tagged.substring(0, colon) : tagged;
        int slash = name.indexOf('/');
        boolean hasRegistry = slash >= 0 && looksLikeHost(name.substring(0, slash));
        String registry = hasRegistry ? canonicalRegistry(name.substring(0, slash)) : DOCKER_HUB;
        String repository = hasRegistry ? name.substring(slash + 1) : name;
        try {
            return new ImageReference(
                    registry,
                    registry.equals(DOCKER_HUB) && !repository.contains("/") ? "library/" + repository : repository,
                    hasTag ? tagged.substring(colon + 1) : null,
                    at < 0 ? null : text.substring(at + 1));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("invalid image reference \"" + text + "\": " + e.getMessage(), e);
        }
    }

    /** For an argument that may also be a path. Nearly any path names an image on Docker Hub, which should not hear of every typing error. */
    public static ImageReference parseInPlaceOfPath(String text) throws IOException {
        if (!text.matches("[\\w\\[][^:]*:.*|(localhost|[\\w-]+(\\.[\\w-]+)+)/.+")) {
            throw new IOException(text + ": no such file or directory (an image needs its registry or its tag)");
        }
        try {
            return parse(text);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    public static boolean isValid(String text) {
        try {
            parse(text);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** The same repository, pinned to a digest and without its tag. */
    public ImageReference withDigest(String pinned) {
        return new ImageReference(registry, repository, null, pinned);
    }

    /** The registry and the repository, without tag or digest. */
    public String name() {
        return registry + "/" + repository;
    }

    /** What to ask the registry for: the digest, else the tag, else {@code latest}. */
    public String identifier() {
        if (digest != null) {
            return digest;
        }
        return tag != null ? tag : "latest";
    }

    @Override
    public String toString() {
        return name() + (tag == null ? "" : ":" + tag) + (digest == null ? "" : "@" + digest);
    }

    static String canonicalRegistry(String host) {
        return host.equals("index.docker.io") || host.equals("registry-1.docker.io") ? DOCKER_HUB : host;
    }

    private static boolean looksLikeHost(String first) {
        return first.contains(".")
                || first.contains(":")
                || first.equals("localhost")
                || !first.equals(first.toLowerCase(Locale.ROOT));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
