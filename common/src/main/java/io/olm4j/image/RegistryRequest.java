package io.olm4j.image;

import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.jspecify.annotations.Nullable;

/**
 * A request that can be sent again.
 *
 * @param timeout the longest wait for the answer to begin, if the body needs more than the usual time
 */
public record RegistryRequest(
        String method,
        URI uri,
        Map<String, String> headers,
        @Nullable HttpEntity body,
        @Nullable Duration timeout) {
    static RegistryRequest get(URI uri) {
        return new RegistryRequest("GET", uri, Map.of(), null, null);
    }

    public RegistryRequest head() {
        return new RegistryRequest("HEAD", uri, headers, null, timeout);
    }

    public RegistryRequest post(byte[] content) {
        return new RegistryRequest("POST", uri, headers, new ByteArrayEntity(content, null), timeout);
    }

    public RegistryRequest put(byte[] content) {
        return new RegistryRequest("PUT", uri, headers, new ByteArrayEntity(content, null), timeout);
    }

    RegistryRequest put(long length, BlobContent content, Duration allowed) {
        return new RegistryRequest(
                "PUT", uri, headers, new EntityTemplate(length, null, null, content::writeTo), allowed);
    }

    public RegistryRequest header(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new RegistryRequest(method, uri, more, body, timeout);
    }

    /** The same request to another address. Its credentials go along only to the same server. */
    RegistryRequest redirectedTo(URI next) {
        Map<String, String> kept = new HashMap<>(headers);
        if (!RegistryTransport.sameServer(uri, next)) {
            kept.remove("Authorization");
        }
        return new RegistryRequest(method, next, kept, body, timeout);
    }
}
