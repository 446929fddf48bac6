package io.olm4j.packageserver.security;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.packageserver.manifest.JsonEncoder;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Map;

/**
 * Whom the cluster tells its aggregated APIs to believe.
 *
 * @param proxyNames the common names that a front proxy may have; any, if there are none
 */
record AuthenticationTrust(
        ClientAuthority clients, ClientAuthority proxies, List<String> proxyNames, IdentityHeaders headers) {

    static AuthenticationTrust nobody() {
        return parse(Map.of());
    }

    /**
     * Reads the data of the ConfigMap {@code extension-apiserver-authentication}.
     *
     * @throws IllegalArgumentException naming the key, if its value is malformed
     */
    static AuthenticationTrust parse(Map<String, String> data) {
        return new AuthenticationTrust(
                authority(data, "client-ca-file"),
                authority(data, "requestheader-client-ca-file"),
                list(data, "requestheader-allowed-names"),
                new IdentityHeaders(
                        list(data, "requestheader-username-headers"),
                        list(data, "requestheader-uid-headers"),
                        list(data, "requestheader-group-headers"),
                        list(data, "requestheader-extra-headers-prefix")));
    }

    boolean allowsProxy(String commonName) {
        return proxyNames.isEmpty() || proxyNames.contains(commonName);
    }

    private static ClientAuthority authority(Map<String, String> data, String key) {
        String pem = data.getOrDefault(key, "");
        try {
            return pem.isBlank() ? ClientAuthority.none() : ClientAuthority.parse(pem);
        } catch (CertificateException e) {
            throw new IllegalArgumentException(key + " is not a bundle of certificates", e);
        }
    }

    private static List<String> list(Map<String, String> data, String key) {
        try {
            JsonNode list = JsonEncoder.decode(data.getOrDefault(key, "").getBytes(StandardCharsets.UTF_8));
            if (list.isMissingNode()
                    || list.isNull()
                    || (list.isArray() && list.valueStream().allMatch(JsonNode::isTextual))) {
                return list.valueStream().map(JsonNode::asText).toList();
            }
        } catch (UncheckedIOException e) {
            throw new IllegalArgumentException(key + " is not JSON", e);
        }
        throw new IllegalArgumentException(key + " is not a list of strings");
    }
}
