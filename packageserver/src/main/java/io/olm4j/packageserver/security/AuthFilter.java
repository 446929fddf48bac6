package io.olm4j.packageserver.security;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Kind;
import io.olm4j.auth.AccessRequest;
import io.olm4j.auth.AccessVerdict;
import io.olm4j.auth.Reviews;
import io.olm4j.auth.User;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.json.JsonTrees;
import io.vertx.core.http.HttpServerRequest;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jboss.logging.Logger;

/** Says who made a request and whether they may, and follows the cluster's CAs as they change. */
public final class AuthFilter implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(AuthFilter.class);
    private static final String NAMESPACE = "kube-system";
    private static final String NAME = "extension-apiserver-authentication";
    private static final String SOURCE = "the ConfigMap " + NAMESPACE + "/" + NAME;

    private final Clock clock;
    private final Reviews tokens;
    private final Reviews permissions;
    private final ControllerRuntime cluster;
    private final Cache<Map<String, String>> source;
    private volatile AuthenticationTrust trust = AuthenticationTrust.nobody();

    public AuthFilter(KubernetesClient authentication, KubernetesClient authorization, Clock clock) {
        this.clock = clock;
        this.tokens = new Reviews(authentication, clock);
        this.permissions = new Reviews(authorization, clock);
        this.cluster = new ControllerRuntime(authentication, "packageserver");
        this.source = cluster.watch(Kind.CONFIG_MAP)
                .inNamespace(NAMESPACE)
                .named(NAME)
                .as(map -> JsonTrees.textMap(map.path("data")));
    }

    public void start() {
        source.onChange((_, _, data) -> trust = data == null ? AuthenticationTrust.nobody() : trustIn(data));
        var _ = cluster.follow();
    }

    /** What is missing before callers can be told apart. */
    public Optional<String> awaited() {
        return cluster.awaited().map(cause -> SOURCE + ", in " + cause);
    }

    /** Fails with {@link BadCredentials}, or with a {@link io.olm4j.auth.ReviewException}. */
    public CompletableFuture<User> identify(HttpServerRequest request) {
        return new Authenticator(trust, tokens, clock.instant()).identify(certificates(request), request.headers());
    }

    public CompletableFuture<AccessVerdict> authorize(User user, AccessRequest access) {
        return permissions.authorize(user, access);
    }

    @Override
    public void close() {
        cluster.close();
    }

    private static AuthenticationTrust trustIn(Map<String, String> data) {
        try {
            if (!data.containsKey("requestheader-client-ca-file")) {
                LOG.warnf(
                        "No front proxy is trusted, since %s names no CA for one. "
                                + "The API server needs its --requestheader-* and --proxy-client-* flags.",
                        SOURCE);
            }
            return AuthenticationTrust.parse(data);
        } catch (IllegalArgumentException e) {
            LOG.errorf("No certificate is trusted until %s is mended: %s", SOURCE, e.getMessage());
            return AuthenticationTrust.nobody();
        }
    }

    private static List<X509Certificate> certificates(HttpServerRequest request) {
        try {
            return Arrays.stream(request.sslSession().getPeerCertificates())
                    .map(X509Certificate.class::cast)
                    .toList();
        } catch (SSLPeerUnverifiedException _) {
            return List.of();
        }
    }
}
