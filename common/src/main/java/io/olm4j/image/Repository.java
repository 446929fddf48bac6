package io.olm4j.image;

import io.olm4j.image.Credentials.Login;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One user's conversation with one repository. It logs in when challenged, and keeps the token to itself, so that no
 * other caller gains from it. Threads may share it.
 */
public final class Repository {
    /** How some registries answer a stranger, in place of a challenge. */
    private static final Set<Integer> HIDING = Set.of(403, 404);

    /** No caller may take these for a miss, and ask again at once. */
    private static final Set<Integer> BUSY = Set.of(429, 503);

    private final RegistryTransport transport;
    private final ImageReference image;
    private final Credentials credentials;
    private final String scope;
    private final URI base;
    private volatile @Nullable String authorization;
    private volatile boolean loginsOffered;

    /**
     * Contacts nobody yet.
     *
     * @param actions {@code pull} or {@code pull,push}
     */
    public Repository(RegistryTransport transport, ImageReference image, Credentials credentials, String actions)
            throws ImageException {
        this.transport = transport;
        this.image = image;
        this.credentials = credentials;
        this.scope = "repository:" + image.repository() + ":" + actions;

        String host = image.registry().equals(ImageReference.DOCKER_HUB) ? "registry-1.docker.io" : image.registry();
        try {
            this.base = URI.create((transport.speaksPlainHttp(image.registry()) ? "http://" : "https://") + host
                    + "/v2/" + image.repository() + "/");
            transport.checkReferral(base, base);
        } catch (IllegalArgumentException | ImageException e) {
            throw ImageException.invalid(host + " is not a usable address");
        }
    }

    /** A GET of a path such as {@code manifests/latest}. */
    public RegistryRequest request(String path) {
        return RegistryRequest.get(URI.create(base + path));
    }

    /** A GET of an address that the registry named. */
    public RegistryRequest request(URI named) throws ImageException {
        transport.checkReferral(base, named);
        return RegistryRequest.get(named);
    }

    /** Sends the request, and if it is turned away, again with each login and last with none. */
    public RegistryReply send(RegistryRequest request) throws IOException {
        RegistryReply reply = sendLoggedIn(request);
        if (BUSY.contains(reply.status())) {
            try (reply) {
                reply.requireSuccess();
            }
        }
        return reply;
    }

    private RegistryReply sendLoggedIn(RegistryRequest request) throws IOException {
        String used = authorization;
        RegistryReply reply = sendAuthorized(request, used);
        // A server that we were redirected to must not get to say where the credentials go.
        if (!RegistryTransport.sameServer(base, reply.uri())) {
            return reply;
        }
        if (reply.status() == 401) {
            return answer(reply, request);
        }
        if (HIDING.contains(reply.status()) && used == null && !loginsOffered) {
            RegistryReply second = offerLogins(reply, request);
            loginsOffered = true;
            return second;
        }

        return reply;
    }

    /** Repeats the attempt while the registry cannot be reached. */
    public <T> T retrying(RegistryTransport.Attempt<T> attempt) throws IOException {
        return transport.retrying(base, attempt);
    }

    private RegistryReply answer(RegistryReply refusal, RegistryRequest request) throws IOException {
        refusal.close();
        List<@Nullable Login> logins = new ArrayList<>(credentials.loginsFor(image));
        String tried = logins.isEmpty() ? "there are no credentials for it" : "it accepts none of the credentials";
        logins.add(null);
        return sendWithEach(logins, AuthChallenge.of(refusal), request)
                .orElseThrow(() -> new ImageException(
                        ImageException.Kind.DENIED, image.registry() + " denies access, and " + tried));
    }

    /** The root of the API says how to log in. If it does not either, that is with Basic. */
    private RegistryReply offerLogins(RegistryReply refusal, RegistryRequest request) throws IOException {
        List<@Nullable Login> logins = new ArrayList<>(credentials.loginsFor(image));
        if (logins.isEmpty()) {
            return refusal;
        }
        refusal.close();
        RegistryReply root = transport.send(RegistryRequest.get(base.resolve("/v2/")));
        root.close();
        AuthChallenge challenge = AuthChallenge.of(RegistryTransport.sameServer(base, root.uri()) ? root : refusal);
        Optional<RegistryReply> accepted = sendWithEach(logins, challenge, request);
        return accepted.isPresent() ? accepted.get() : transport.send(request);
    }

    private Optional<RegistryReply> sendWithEach(
            List<@Nullable Login> logins, AuthChallenge challenge, RegistryRequest request) throws IOException {
        for (Login login : logins) {
            String answer = challenge.answer(transport, scope, login).orElse(null);
            if (answer != null) {
                RegistryReply reply = sendAuthorized(request, answer);
                if (reply.status() != 401 && reply.status() != 403) {
                    authorization = answer;
                    return Optional.of(reply);
                }
                reply.close();
            }
        }
        authorization = null;
        return Optional.empty();
    }

    private RegistryReply sendAuthorized(RegistryRequest request, @Nullable String answer) throws IOException {
        return transport.send(
                answer == null || !RegistryTransport.sameServer(base, request.uri())
                        ? request
                        : request.header("Authorization", answer));
    }
}
