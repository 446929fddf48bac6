package io.olm4j.packageserver.security;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.olm4j.auth.Reviews;
import io.olm4j.auth.User;
import io.olm4j.document.Printable;
import io.vertx.core.MultiMap;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Tries a front proxy's headers, then a client certificate, then a bearer token, as an API server does. */
record Authenticator(AuthenticationTrust trust, Reviews reviews, Instant now) {
    private static final String AUTHENTICATED = "system:authenticated";
    private static final String BEARER = "Bearer ";

    /** Fails with {@link BadCredentials} if something was shown and nothing held. */
    CompletableFuture<User> identify(List<X509Certificate> chain, MultiMap headers) {
        Optional<User> certified =
                chain.isEmpty() ? Optional.empty() : behindProxy(chain, headers).or(() -> holder(chain));
        if (certified.isPresent()) {
            return completedFuture(authenticated(certified.get()));
        }
        Optional<String> token = bearerToken(headers);
        if (token.isPresent()) {
            return reviews.authenticate(token.get())
                    .thenApply(owner -> authenticated(
                            owner.orElseThrow(() -> new BadCredentials("the cluster does not accept its token"))));
        }
        return chain.isEmpty() ? completedFuture(User.ANONYMOUS) : failedFuture(new BadCredentials(fault(chain)));
    }

    private Optional<User> behindProxy(List<X509Certificate> chain, MultiMap headers) {
        return trust.headers()
                .read(headers)
                .filter(_ -> trust.proxies().vouchesFor(chain, now)
                        && trust.allowsProxy(
                                CertificateSubject.of(chain.getFirst()).commonName()));
    }

    private Optional<User> holder(List<X509Certificate> chain) {
        CertificateSubject subject = CertificateSubject.of(chain.getFirst());
        return !subject.commonName().isEmpty() && trust.clients().vouchesFor(chain, now)
                ? Optional.of(new User(subject.commonName(), "", subject.organizations(), Map.of()))
                : Optional.empty();
    }

    private String fault(List<X509Certificate> chain) {
        String name = CertificateSubject.of(chain.getFirst()).commonName();
        String certificate = "its certificate, for " + Printable.quote(name);
        if (!trust.proxies().vouchesFor(chain, now)) {
            return certificate + ", is not valid under requestheader-client-ca-file or client-ca-file";
        }
        return trust.allowsProxy(name)
                ? certificate + ", is a front proxy's, but none of requestheader-username-headers names a user"
                : certificate + ", is a front proxy's, but that name is not in requestheader-allowed-names";
    }

    private static Optional<String> bearerToken(MultiMap headers) {
        return Optional.ofNullable(headers.get("Authorization"))
                .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(value -> value.substring(BEARER.length()).strip())
                .filter(token -> !token.isEmpty());
    }

    private static User authenticated(User user) {
        if (user.name().equals(User.ANONYMOUS.name())
                || user.groups().contains(AUTHENTICATED)
                || user.groups().containsAll(User.ANONYMOUS.groups())) {
            return user;
        }
        List<String> groups =
                Stream.concat(user.groups().stream(), Stream.of(AUTHENTICATED)).toList();
        return new User(user.name(), user.uid(), groups, user.extra());
    }
}
