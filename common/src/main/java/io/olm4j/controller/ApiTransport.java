package io.olm4j.controller;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** JSON over the fabric8 client's connection, which brings the address, TLS and credentials. */
final class ApiTransport {
    /** Keys that collide in the parser's table are no reason to stop reading, either. */
    static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(ObjectLimits.OF_THE_API_SERVER)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build());

    /** Just above the API server's own limit, so that its explanation arrives first. */
    static final Duration TIMEOUT = Duration.ofSeconds(65);

    private final KubernetesClient client;
    private final HttpClient withoutRetries;
    private final String server;

    ApiTransport(KubernetesClient client) {
        this.client = client;
        this.withoutRetries = client.getHttpClient()
                .newBuilder()
                .tag(new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                        .withRequestRetryBackoffLimit(0)
                        .build())
                .build();
        this.server = client.getMasterUrl().toString().replaceFirst("/+$", "");
    }

    HttpRequest.Builder request(String path) {
        return client.getHttpClient()
                .newHttpRequestBuilder()
                .uri(URI.create(server + path).toString());
    }

    /** Only reads are repeated after a failure: a repeated write could arrive when another replica leads. */
    HttpResponse<byte[]> send(HttpRequest request) {
        return successful(
                request.method().equals("GET")
                        ? read(request)
                        : await(withoutRetries.sendAsync(request, byte[].class), TIMEOUT));
    }

    /** The client itself repeats only after an IOException, which an answer that is cut off does not raise. */
    private HttpResponse<byte[]> read(HttpRequest request) {
        CompletableFuture<HttpResponse<byte[]>> answer = client.getHttpClient().sendAsync(request, byte[].class);
        try {
            return await(answer, TIMEOUT);
        } catch (ApiException e) {
            if (answer.state() != Future.State.FAILED || answer.exceptionNow() instanceof IOException) {
                throw e;
            }
            return await(client.getHttpClient().sendAsync(request, byte[].class), TIMEOUT);
        }
    }

    /** The request carries the time limit too, so that a dead connection is closed and not used again. */
    HttpResponse<byte[]> sendOnce(HttpRequest.Builder request, Duration limit) {
        HttpRequest limited =
                request.timeout(limit.toMillis(), TimeUnit.MILLISECONDS).build();
        return successful(await(withoutRetries.sendAsync(limited, byte[].class), limit.plusSeconds(1)));
    }

    private static HttpResponse<byte[]> successful(HttpResponse<byte[]> response) {
        if (!response.isSuccessful()) {
            throw refusal(response.code(), response.body());
        }
        return response;
    }

    /**
     * The stream keeps its connection out of the pool. Closing a stream closes its connection even after the answer has
     * ended, by when a pooled one may carry another request. It is not retried here, since its reader must learn of an outage.
     */
    InputStream stream(HttpRequest.Builder builder, Duration toBegin) throws IOException {
        HttpRequest request = builder.header("Connection", "close").build();
        HttpResponse<InputStream> response = await(withoutRetries.sendAsync(request, InputStream.class), toBegin);
        if (!response.isSuccessful()) {
            try (InputStream body = response.body()) {
                throw refusal(response.code(), body.readAllBytes());
            }
        }
        return response.body();
    }

    static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException e) {
            throw new ApiException(0, "", "the API server's answer is not JSON: " + e.getMessage());
        }
    }

    private <T> T await(CompletableFuture<T> answer, Duration limit) {
        try {
            return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new ApiException(0, "", "cannot reach the API server at " + server + ": " + e.getCause());
        } catch (TimeoutException e) {
            answer.cancel(true);
            throw new ApiException(0, "", "the API server at " + server + " did not answer in time");
        } catch (InterruptedException e) {
            answer.cancel(true);
            Thread.currentThread().interrupt();
            throw new ApiException(0, "", "interrupted while waiting for the API server");
        }
    }

    private static ApiException refusal(int code, byte[] body) {
        String text = "HTTP " + code + " " + new String(body, StandardCharsets.UTF_8).strip();
        try {
            JsonNode status = JSON.readTree(body);
            return new ApiException(
                    code, status.path("reason").asText(), status.path("message").asText(text));
        } catch (IOException notJson) {
            return new ApiException(code, "", text);
        }
    }
}
