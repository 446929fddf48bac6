package io.olm4j.auth;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.utils.URLUtils;
import io.olm4j.naming.Hashes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * TokenReview and SubjectAccessReview, without blocking, behind a short cache.
 *
 * <p>When the API server cannot be asked, a future fails with {@link ReviewException}. An expired answer is never used
 * in its place.
 */
public final class Reviews {
    private static final Duration CACHE_LIFETIME = Duration.ofSeconds(10);
    private static final int CACHE_CAPACITY = 2048;
    private static final int SECONDS_ALLOWED = 10;

    private record Question(User user, AccessRequest access) {}

    private final ObjectMapper json = new ObjectMapper();
    private final KubernetesClient client;
    private final ReviewCache<String, Optional<User>> users;
    private final ReviewCache<Question, AccessVerdict> verdicts;

    public Reviews(KubernetesClient client, Clock clock) {
        this.client = client;
        this.users = new ReviewCache<>(clock, CACHE_LIFETIME, CACHE_CAPACITY);
        this.verdicts = new ReviewCache<>(clock, CACHE_LIFETIME, CACHE_CAPACITY);
    }

    /** The owner of a bearer token, or nobody if the cluster does not accept it. */
    public CompletableFuture<Optional<User>> authenticate(String token) {
        return users.get(fingerprint(token), () -> {
            ObjectNode spec = json.createObjectNode().put("token", token);
            return review("authentication.k8s.io", "TokenReview", "tokenreviews", spec)
                    .thenApply(status -> status.path("authenticated").booleanValue()
                            ? Optional.of(user(status.path("user")))
                            : Optional.empty());
        });
    }

    /** Whether the user may do this. As in any API server, members of {@code system:masters} always may. */
    public CompletableFuture<AccessVerdict> authorize(User user, AccessRequest access) {
        if (user.groups().contains("system:masters")) {
            return CompletableFuture.completedFuture(new AccessVerdict(true, ""));
        }
        return verdicts.get(
                new Question(user, access),
                () -> review("authorization.k8s.io", "SubjectAccessReview", "subjectaccessreviews", spec(user, access))
                        .thenApply(status -> new AccessVerdict(
                                status.path("allowed").booleanValue(),
                                status.path("reason").asText())));
    }

    private ObjectNode spec(User user, AccessRequest access) {
        ObjectNode spec = json.createObjectNode().put("user", user.name()).put("uid", user.uid());
        user.groups().forEach(spec.putArray("groups")::add);
        ObjectNode extra = spec.putObject("extra");
        user.extra().forEach((key, values) -> {
            ArrayNode array = extra.putArray(key);
            values.forEach(array::add);
        });
        switch (access) {
            case AccessRequest.Path path ->
                spec.putObject("nonResourceAttributes").put("verb", path.verb()).put("path", path.path());
            case AccessRequest.Resource resource ->
                spec.putObject("resourceAttributes")
                        .put("verb", resource.verb())
                        .put("group", resource.group())
                        .put("version", resource.version())
                        .put("resource", resource.resource())
                        .put("subresource", resource.subresource())
                        .put("namespace", resource.namespace())
                        .put("name", resource.name());
        }
        return spec;
    }

    private CompletableFuture<JsonNode> review(String group, String kind, String resource, ObjectNode spec) {
        ObjectNode review =
                json.createObjectNode().put("apiVersion", group + "/v1").put("kind", kind);
        review.set("spec", spec);
        HttpClient http = client.getHttpClient();
        HttpRequest request = http.newHttpRequestBuilder()
                .uri(URLUtils.join(client.getMasterUrl().toString(), "apis", group, "v1", resource))
                .timeout(SECONDS_ALLOWED, TimeUnit.SECONDS)
                .post("application/json", review.toString())
                .build();
        return http.sendAsync(request, byte[].class)
                .orTimeout(SECONDS_ALLOWED, TimeUnit.SECONDS)
                .handle((response, failure) -> status(kind, response, failure));
    }

    private JsonNode status(String kind, @Nullable HttpResponse<byte[]> response, @Nullable Throwable failure) {
        if (response == null) {
            throw new ReviewException("the API server did not answer a " + kind + ": " + failure);
        }
        try {
            JsonNode body = json.readTree(response.body());
            if (!response.isSuccessful()) {
                throw new ReviewException("the API server refused a %s with status %d: %s"
                        .formatted(kind, response.code(), body.path("message").asText()));
            }
            return body.path("status");
        } catch (IOException _) {
            throw new ReviewException(
                    "the API server's answer to a %s, with status %d, is not JSON".formatted(kind, response.code()));
        }
    }

    private static User user(JsonNode info) {
        Map<String, List<String>> extra = new HashMap<>();
        info.path("extra").forEachEntry((key, values) -> extra.put(key, texts(values)));
        return new User(info.path("username").asText(), info.path("uid").asText(), texts(info.path("groups")), extra);
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** Tokens are secrets, and may be long, so the cache keeps only their hashes. */
    private static String fingerprint(String token) {
        return Hashes.sha256(token.getBytes(StandardCharsets.UTF_8));
    }
}
