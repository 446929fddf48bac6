package io.olm4j.packageserver.security;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.auth.Access;
import io.olm4j.auth.Reviews;
import io.olm4j.auth.User;
import io.olm4j.auth.Verdict;
import io.olm4j.packageserver.informer.RetryingInformer;
import io.vertx.core.http.HttpServerRequest;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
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
    private final RetryingInformer<ConfigMap> source;
    private volatile Trust trust = Trust.nobody();
    private volatile boolean heard;

    public AuthFilter(KubernetesClient authentication, KubernetesClient authorization, Clock clock) {
        this.clock = clock;
        this.tokens = new Reviews(authentication, clock);
        this.permissions = new Reviews(authorization, clock);
        this.source = new RetryingInformer<>(
                SOURCE, authentication.configMaps().inNamespace(NAMESPACE).withName(NAME));
    }

    public void start() {
        source.start(this::adopt, _ -> trust = Trust.nobody());
    }

    /** What is missing before callers can be told apart. */
    public Optional<String> awaited() {
        return source.awaited().or(() -> heard || source.objects().isEmpty() ? Optional.empty() : Optional.of(SOURCE));
    }

    /** Fails with {@link BadCredentials}, or with a {@link io.olm4j.auth.ReviewException}. */
    public CompletableFuture<User> identify(HttpServerRequest request) {
        return new Authenticator(trust, tokens, clock.instant()).identify(certificates(request), request.headers());
    }

    public CompletableFuture<Verdict> authorize(User user, Access access) {
        return permissions.authorize(user, access);
    }

    @Override
    public void close() {
        source.close();
    }

    private void adopt(ConfigMap map) {
        try {
            trust = Trust.parse(map.getData());
            if (!map.getData().containsKey("requestheader-client-ca-file")) {
                LOG.warnf(
                        "No front proxy is trusted, since %s names no CA for one. "
                                + "The API server needs its --requestheader-* and --proxy-client-* flags.",
                        SOURCE);
            }
        } catch (IllegalArgumentException e) {
            trust = Trust.nobody();
            LOG.errorf("No certificate is trusted until %s is mended: %s", SOURCE, e.getMessage());
        }
        heard = true;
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
