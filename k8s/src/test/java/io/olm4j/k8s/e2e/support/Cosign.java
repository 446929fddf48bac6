package io.olm4j.k8s.e2e.support;

import com.fasterxml.jackson.databind.node.TextNode;
import io.olm4j.image.ImageReference;
import io.olm4j.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A key pair of the real cosign, which signs without a transparency log or any other server than the registry. */
public record Cosign(Path folder) {
    /** Where cosign stores a signature. */
    public enum Format {
        SIG_TAG(".sig"),
        SIGSTORE_BUNDLE("");

        private final String tagSuffix;

        Format(String tagSuffix) {
            this.tagSuffix = tagSuffix;
        }
    }

    private static final String ACCEPT =
            "Accept: application/vnd.oci.image.manifest.v1+json, application/vnd.oci.image.index.v1+json";

    public static Cosign withNewKey(Path scratch) throws IOException {
        Cosign cosign = new Cosign(Files.createTempDirectory(scratch, "cosign"));
        Files.writeString(
                cosign.folder.resolve("root.json"),
                "{\"mediaType\": \"application/vnd.dev.sigstore.trustedroot+json;version=0.1\"}");
        cosign.run("generate-key-pair", "--output-key-prefix=" + cosign.folder.resolve("cosign"));
        return cosign;
    }

    /** As a quoted text, for a manifest. */
    public String publicKey() throws IOException {
        return TextNode.valueOf(Files.readString(folder.resolve("cosign.pub"))).toString();
    }

    public void sign(String image, Format format) {
        run(
                "sign",
                "--yes",
                "--key=" + folder.resolve("cosign.key"),
                "--trusted-root=" + folder.resolve("root.json"),
                "--allow-http-registry",
                "--tlog-upload=false",
                "--use-signing-config=false",
                "--new-bundle-format=" + (format == Format.SIGSTORE_BUNDLE),
                pinned(image));
    }

    /** Stores one image's signatures as those of another in the same repository. */
    public void moveSignatures(String from, String to, Format format) {
        Path copy = folder.resolve("moved.json");
        String type = curl("-H", ACCEPT, "-o", copy, "-w%{content_type}", signaturesOf(from, format));
        curl("-X", "PUT", "-H", "Content-Type: " + type, "--data-binary", "@" + copy, signaturesOf(to, format));
    }

    public static String digestOf(String image) {
        return curl(
                "-I",
                "-H",
                ACCEPT,
                "-o",
                "/dev/null",
                "-w%header{docker-content-digest}",
                manifest(image, ImageReference.parse(image).identifier()));
    }

    public static String pinned(String image) {
        return ImageReference.parse(image).withDigest(digestOf(image)).toString();
    }

    private static String signaturesOf(String image, Format format) {
        return manifest(image, digestOf(image).replace(':', '-') + format.tagSuffix);
    }

    private static String manifest(String image, String identifier) {
        ImageReference reference = ImageReference.parse(image);
        return "http://" + reference.registry() + "/v2/" + reference.repository() + "/manifests/" + identifier;
    }

    private static String curl(Object... arguments) {
        return Command.run(Stream.concat(Stream.of("curl", "-sSf", "--noproxy", "*"), Stream.of(arguments))
                        .toArray())
                .successfulOutput();
    }

    private void run(String... arguments) {
        Command.run(
                        Map.of("COSIGN_PASSWORD", "", "NO_PROXY", "*"),
                        Stream.concat(Stream.of("cosign"), Stream.of(arguments)).toArray())
                .successfulOutput();
    }
}
