package io.olm4j.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.image.Credentials.Login;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A registry's {@code WWW-Authenticate} demand, and how to meet it. */
record AuthChallenge(URI registry, boolean bearer, Map<String, String> parameters) {
    private static final Pattern PARAMETER = Pattern.compile("\\b(\\w++)\\s*+=\\s*+(?:\"([^\"]*+)\"|([^,\\s]*+))");
    private static final Pattern BEARER = Pattern.compile("(?i)(?:^|,)\\s*+Bearer\\s");
    private static final Pattern HEADER_TOKEN = Pattern.compile("\\p{Graph}+");

    static AuthChallenge of(RegistryReply refusal) {
        URI registry = refusal.uri();
        for (String header : refusal.headers().allValues("WWW-Authenticate")) {
            Matcher scheme = BEARER.matcher(header);
            if (scheme.find()) {
                Map<String, String> parameters = new HashMap<>();
                PARAMETER
                        .matcher(header.substring(scheme.end()))
                        .results()
                        .forEach(found -> parameters.putIfAbsent(
                                found.group(1).toLowerCase(Locale.ROOT),
                                found.group(2) != null ? found.group(2) : found.group(3)));
                return new AuthChallenge(registry, true, parameters);
            }
        }
        return new AuthChallenge(registry, false, Map.of());
    }

    /** The {@code Authorization} header for a login, or for an anonymous user; empty if that one is turned away. */
    Optional<String> answer(RegistryTransport transport, String scope, @Nullable Login login) throws IOException {
        if (!bearer) {
            return Optional.ofNullable(login).map(AuthChallenge::basic);
        }
        try (RegistryReply reply = transport.send(tokenRequest(realm(transport), scope, login))) {
            if (reply.status() == 400 || reply.status() == 401 || reply.status() == 403) {
                return Optional.empty();
            }
            JsonNode granted = JsonObjects.parse(reply.document(), "the token service's answer");
            String token = granted.path("token").asText("");
            token = token.isEmpty() ? granted.path("access_token").asText("") : token;
            if (!HEADER_TOKEN.matcher(token).matches()) {
                throw ImageException.invalid("the token service's answer holds no usable token");
            }
            return Optional.of("Bearer " + token);
        }
    }

    private URI realm(RegistryTransport transport) throws ImageException {
        try {
            URI realm = URI.create(parameters.getOrDefault("realm", ""));
            transport.checkReferral(registry, realm);
            return realm;
        } catch (IllegalArgumentException e) {
            throw ImageException.invalid(registry.getHost() + " names a malformed token service");
        }
    }

    private RegistryRequest tokenRequest(URI realm, String scope, @Nullable Login login) {
        String service = parameters.get("service");
        String query = "scope=" + encode(scope) + (service == null ? "" : "&service=" + encode(service));
        if (login != null && login.user().equals(Login.IDENTITY_TOKEN)) {
            String form = query + "&client_id=olm4j&grant_type=refresh_token&refresh_token=" + encode(login.secret());
            return RegistryRequest.get(realm)
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .post(form.getBytes(UTF_8));
        }
        RegistryRequest request =
                RegistryRequest.get(URI.create(realm + (realm.getRawQuery() == null ? "?" : "&") + query));
        return login == null ? request : request.header("Authorization", basic(login));
    }

    private static String basic(Login login) {
        return "Basic " + Base64.getEncoder().encodeToString((login.user() + ":" + login.secret()).getBytes(UTF_8));
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, UTF_8);
    }
}
