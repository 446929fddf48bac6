package io.olm4j.catalogoperator.bundle.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Labels;
import java.util.Optional;

/** A bundle in a Secret of its operator's namespace, from which it is put back without catalog or registry. */
public final class KeptBundle {
    private static final String KEY = "manifests.json.gz";
    private static final int DIGITS_IN_NAME = 16;

    private KeptBundle() {}

    public static Key keyOf(String namespace, String digest) {
        return new Key(namespace, "olm4j-bundle-" + digest.substring(0, Math.min(digest.length(), DIGITS_IN_NAME)));
    }

    /** {@code json} is the text of which {@code digest} is the hash. */
    public static ObjectNode secret(String namespace, String digest, String json) {
        ObjectNode secret = Kind.SECRET.blank(keyOf(namespace, digest)).put("type", "olm4j.io/bundle");
        JsonTrees.labels(secret).put(Labels.MANAGED, "true");
        return secret.set("data", GzipData.of(KEY, json));
    }

    /** Tenants can write the Secret, so it counts only if it holds exactly what the origin pins. */
    public static Optional<UnpackedBundle> read(JsonNode secret, BundleOrigin origin) {
        return GzipData.read(secret, KEY)
                .filter(json -> Hashes.sha256(json.getBytes(UTF_8)).equals(origin.digest()))
                .map(json -> UnpackedBundle.parse(origin, json));
    }
}
