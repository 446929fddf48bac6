package io.olm4j.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;

/** Reads an image's signatures in both of cosign's formats: under a {@code .sig} tag, and as Sigstore bundles. */
final class CosignStore {
    private static final String SIMPLE_SIGNING = "application/vnd.dev.cosign.simplesigning.v1+json";
    private static final String SIGSTORE_BUNDLE = "application/vnd.dev.sigstore.bundle";
    private static final String IN_TOTO = "application/vnd.in-toto+json";
    private static final String SIGN_PREDICATE = "https://sigstore.dev/cosign/sign/v1";
    private static final int MOST_ENTRIES = 100;

    private final Repository repository;
    private final List<CosignSignature> found = new ArrayList<>();

    private CosignStore(Repository repository) {
        this.repository = repository;
    }

    static List<CosignSignature> signaturesOf(Repository repository, String digest) throws IOException {
        CosignStore store = new CosignStore(repository);
        String tag = "manifests/" + digest.replace(':', '-');
        store.readLayers(store.document(tag + ".sig"));
        JsonNode referrers = store.document("referrers/" + digest);
        // A registry without the referrers API has the same list under a tag, which also outlasts its upgrade.
        for (JsonNode referrer :
                first((referrers.path("manifests").isEmpty() ? store.document(tag) : referrers).path("manifests"))) {
            store.readLayers(
                    store.document("manifests/" + Descriptor.of(referrer).digest()));
        }
        return store.found;
    }

    private void readLayers(JsonNode manifest) throws IOException {
        for (JsonNode layer : first(manifest.path("layers"))) {
            String type = layer.path("mediaType").asText();
            try {
                if (found.size() < MOST_ENTRIES && type.equals(SIMPLE_SIGNING)) {
                    readSimple(layer, blob(layer));
                } else if (found.size() < MOST_ENTRIES && type.startsWith(SIGSTORE_BUNDLE)) {
                    readEnvelope(JsonObjects.parse(blob(layer), "a signature").path("dsseEnvelope"));
                }
            } catch (IllegalArgumentException _) {
                // What is not base64 is no signature, and says nothing against the others.
            }
        }
    }

    private void readSimple(JsonNode layer, byte[] payload) throws ImageException {
        JsonNode claim = JsonObjects.parse(payload, "a signature").path("critical");
        if (claim.path("type").asText().equals("cosign container image signature")) {
            byte[] value = decoded(layer.path("annotations").path("dev.cosignproject.cosign/signature"));
            found.add(new CosignSignature(
                    payload,
                    value,
                    List.of(claim.at("/image/docker-manifest-digest").asText())));
        }
    }

    /** An attestation by the same key, such as a scan's report, is no signature. */
    private void readEnvelope(JsonNode envelope) throws ImageException {
        if (!envelope.path("payloadType").asText().equals(IN_TOTO)) {
            return;
        }
        byte[] payload = decoded(envelope.path("payload"));
        JsonNode statement = JsonObjects.parse(payload, "a signature");
        if (statement.path("predicateType").asText().equals(SIGN_PREDICATE)) {
            byte[] header = "DSSEv1 %d %s %d "
                    .formatted(IN_TOTO.length(), IN_TOTO, payload.length)
                    .getBytes(UTF_8);
            byte[] message = ByteBuffer.allocate(header.length + payload.length)
                    .put(header)
                    .put(payload)
                    .array();
            List<String> subjects = statement
                    .path("subject")
                    .valueStream()
                    .map(subject -> "sha256:" + subject.at("/digest/sha256").asText())
                    .toList();
            first(envelope.path("signatures"))
                    .forEach(entry -> found.add(new CosignSignature(message, decoded(entry.path("sig")), subjects)));
        }
    }

    /** Registries that lack a tag or the referrers API say so with one of several codes. */
    private JsonNode document(String path) throws IOException {
        try (RegistryReply reply =
                repository.send(repository.request(path).header("Accept", ImagePuller.MANIFEST_TYPES))) {
            return Set.of(400, 404, 405, 406).contains(reply.status())
                    ? MissingNode.getInstance()
                    : JsonObjects.parse(reply.document(), path);
        }
    }

    private byte[] blob(JsonNode layer) throws IOException {
        try (RegistryReply reply = repository.send(
                repository.request("blobs/" + Descriptor.of(layer).digest()))) {
            return reply.document();
        }
    }

    private static List<JsonNode> first(JsonNode entries) {
        return entries.valueStream().limit(MOST_ENTRIES).toList();
    }

    private static byte[] decoded(JsonNode base64) {
        return Base64.getDecoder().decode(base64.asText());
    }
}
