package io.olm4j.olmoperator.csv.certificates;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.certificate.CertificateIssuer;
import io.olm4j.certificate.Pem;
import io.olm4j.certificate.ServingCredential;
import io.olm4j.certificate.ServingCredential.Validity;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a certificate Secret. A rotation takes three steps, each of which is stored here before it is acted
 * on, so that it goes on after a restart: the next authority is trusted, then the pods switch to it, then the previous
 * one is dropped.
 *
 * @param validity of the current credential; null if that is unsound
 * @param previousCa still trusted, until the pods have rolled; otherwise empty
 * @param request the last value of {@link #ROTATE} that was acted on
 */
public record Keyring(
        ServingCredential current,
        @Nullable Validity validity,
        @Nullable ServingCredential next,
        String previousCa,
        String request,
        Instant changed) {
    /** On a ClusterServiceVersion: each new value asks for one rotation. */
    public static final String ROTATE = "olm4j.io/rotate-certificates";

    public static final String CA_HASH = "olmcahash";
    public static final Duration RENEW_BEFORE = Duration.ofDays(90);

    private static final String CHANGED = "olm4j.io/certificates-changed";
    private static final String NEXT = "next-";
    private static final String PREVIOUS_CA = "previous-olmCAKey";

    /** What is to be done next. */
    public enum Step {
        ISSUE("its certificate is expired, unreadable or for another name"),
        STAGE("rotating certificates, 1 of 3: trusting the next authority"),
        SWITCH("rotating certificates, 2 of 3: switching the pods to the next authority"),
        RETIRE("rotating certificates, 3 of 3: dropping the previous authority");

        private final String description;

        Step(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    public static Keyring of(JsonNode secret) {
        JsonNode data = secret.path("data");
        JsonNode annotations = secret.at("/metadata/annotations");
        ServingCredential current = credential(data, "");
        ServingCredential next = credential(data, NEXT);
        return new Keyring(
                current,
                current.verify().orElse(null),
                next.verify().isPresent() ? next : null,
                decode(data.path(PREVIOUS_CA)),
                annotations.path(ROTATE).asText(),
                JsonTrees.instant(annotations.path(CHANGED)));
    }

    /**
     * A new keyring, where there is no sound one to rotate from.
     *
     * @param trusted what callers trust now, which running pods may still rely on
     */
    public static Keyring issue(List<String> hosts, String trusted, String request, Instant now) {
        ServingCredential credential = CertificateIssuer.issue(hosts, now);
        String previous = Pem.certificates(trusted).isEmpty() ? "" : trusted.strip() + "\n";
        return new Keyring(credential, credential.verify().orElseThrow(), null, previous, request, now);
    }

    /** The step to take now. A rotation goes on only once its last step has {@code settled} everywhere. */
    public Optional<Step> due(List<String> hosts, String requested, boolean settled, Instant now) {
        if (validity == null || !validity.covers(hosts, now)) {
            return Optional.of(Step.ISSUE);
        }
        if (isRotating()) {
            return Optional.of(next != null ? Step.SWITCH : Step.RETIRE).filter(_ -> settled);
        }
        boolean asked = !requested.isEmpty() && !requested.equals(request);
        return Optional.of(Step.STAGE).filter(_ -> asked || !now.isBefore(rotateAt()));
    }

    public Keyring after(Step step, List<String> hosts, String requested, Instant now) {
        return switch (step) {
            case ISSUE -> issue(hosts, current.ca(), requested, now);
            case STAGE -> new Keyring(current, validity, CertificateIssuer.issue(hosts, now), "", requested, now);
            case SWITCH -> {
                ServingCredential promoted = Objects.requireNonNull(next);
                yield new Keyring(promoted, promoted.verify().orElse(null), null, current.ca(), request, now);
            }
            case RETIRE -> new Keyring(current, validity, null, "", request, now);
        };
    }

    public boolean isRotating() {
        return next != null || !previousCa.isEmpty();
    }

    public Instant rotateAt() {
        return validity == null ? Instant.EPOCH : validity.until().minus(RENEW_BEFORE);
    }

    /** The {@code caBundle} for callers, in base64. The switch leaves it as it is. */
    public String caBundle() {
        return encode(Stream.of(previousCa, current.ca(), next == null ? "" : next.ca())
                .filter(pem -> !pem.isEmpty())
                .map(pem -> pem.endsWith("\n") ? pem : pem + "\n")
                .collect(Collectors.joining()));
    }

    /** Changes with the certificate that the pods are to present, and so rolls them. */
    public String caHash() {
        return Hashes.sha256(current.ca().getBytes(StandardCharsets.UTF_8));
    }

    public Map<String, String> annotations() {
        return Map.of(CA_HASH, caHash(), ROTATE, request, CHANGED, changed.toString());
    }

    public ObjectNode data() {
        ObjectNode data = JsonTrees.object();
        put(data, "", current);
        if (next != null) {
            put(data, NEXT, next);
        }
        return previousCa.isEmpty() ? data : data.put(PREVIOUS_CA, encode(previousCa));
    }

    /** The text of a field of bytes, which the API server has made sure is base64. */
    public static String decode(JsonNode base64) {
        return new String(Base64.getDecoder().decode(base64.asText("")), StandardCharsets.UTF_8);
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    private static ServingCredential credential(JsonNode data, String prefix) {
        return new ServingCredential(
                decode(data.path(prefix + "olmCAKey")),
                decode(data.path(prefix + "tls.crt")),
                decode(data.path(prefix + "tls.key")));
    }

    private static void put(ObjectNode data, String prefix, ServingCredential credential) {
        data.put(prefix + "olmCAKey", encode(credential.ca()))
                .put(prefix + "tls.crt", encode(credential.certificate()))
                .put(prefix + "tls.key", encode(credential.key()));
    }
}
