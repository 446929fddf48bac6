package io.olm4j.image;

import io.olm4j.image.ImageException.Kind;
import io.olm4j.proxy.EnvironmentProxy;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;

/** The one place that contacts the network: it asks the guard, follows redirects and retries. */
public final class RegistryTransport implements AutoCloseable {
    /** Something that can be done again from its start. */
    @FunctionalInterface
    public interface Attempt<T> {
        T run() throws IOException;
    }

    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MAX_REDIRECTS = 10;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);

    /** A registry that asks for more is not waited for. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final RegistryAccess access;
    private final RegistryConnections connections;
    private final RetryAfter pauses = new RetryAfter();
    private final Map<String, Boolean> withoutTls = new ConcurrentHashMap<>();

    public RegistryTransport(RegistryAccess access) throws ImageException {
        this(access, EnvironmentProxy.ofThisProcess(), SystemDefaultDnsResolver.INSTANCE);
    }

    RegistryTransport(RegistryAccess access, EnvironmentProxy proxies, DnsResolver names) throws ImageException {
        this.access = access;
        this.connections = new RegistryConnections(access, proxies, names);
    }

    /** Runs the attempt until it ends in anything but an unreachable registry, pausing longer each time, or as long as asked. */
    <T> T retrying(URI repository, Attempt<T> attempt) throws IOException {
        for (int made = 1; ; made++) {
            Duration asked = pauses.remaining(repository);
            if (asked.isPositive() && (access.attempts() == 1 || asked.compareTo(LONGEST_PAUSE) > 0)) {
                throw ImageException.busy(repository.getHost() + " is busy", asked);
            }
            pause(Collections.max(List.of(asked, FIRST_PAUSE.multipliedBy((made - 1L) * (made - 1L)))));
            try {
                return attempt.run();
            } catch (ImageException e) {
                pauses.note(repository, e.retryAfter());
                if (e.kind() != Kind.UNREACHABLE
                        || made >= access.attempts()
                        || e.retryAfter().compareTo(LONGEST_PAUSE) > 0) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void close() {
        connections.close();
    }

    /** Whoever trusts any certificate has no use for TLS where a registry has none, so that is asked once. */
    boolean speaksPlainHttp(String registry) {
        return access.plainHttp().test(registry)
                || (access.skipTlsVerify() && withoutTls.computeIfAbsent(registry, this::lacksTls));
    }

    private boolean lacksTls(String registry) {
        return !registry.equals(ImageReference.DOCKER_HUB)
                && !answers("https://" + registry)
                && answers("http://" + registry);
    }

    private boolean answers(String origin) {
        try (RegistryReply _ = exchange(RegistryRequest.get(URI.create(origin + "/v2/")))) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    /** Sends the request. Only reads follow redirects, and their credentials stay with the first server. */
    RegistryReply send(RegistryRequest first) throws IOException {
        RegistryRequest request = first;
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            RegistryReply reply = exchange(request);
            if (!REDIRECTS.contains(reply.status()) || !Set.of("GET", "HEAD").contains(first.method())) {
                return reply;
            }
            reply.close();
            URI next = reply.location().orElseThrow(() -> ImageException.invalid("a redirect names no Location"));
            checkReferral(request.uri(), next);
            request = first.redirectedTo(next);
        }
        throw ImageException.invalid("more than " + MAX_REDIRECTS + " redirects");
    }

    /** Checks an address that a server named: it must be HTTP or HTTPS, and must not give up TLS unasked. */
    void checkReferral(URI from, URI to) throws ImageException {
        boolean plain = "http".equalsIgnoreCase(to.getScheme());
        if (to.getHost() == null || !(plain || isTls(to))) {
            throw ImageException.invalid(from.getHost() + " refers to an address that is not an HTTP URL");
        }
        if (plain && isTls(from) && !access.plainHttp().test(to.getAuthority())) {
            throw new ImageException(Kind.REFUSED, from.getHost() + " refers to " + origin(to) + ", which has no TLS");
        }
    }

    /** Whether credentials meant for one address may go to the other: the same origin, or its move to HTTPS. */
    static boolean sameServer(URI from, URI to) {
        boolean sameOrigin = isTls(from) == isTls(to) && port(from) == port(to);
        boolean upgraded = !isTls(from) && port(from) == 80 && isTls(to) && port(to) == 443;
        return from.getHost().equalsIgnoreCase(to.getHost()) && (sameOrigin || upgraded);
    }

    private RegistryReply exchange(RegistryRequest request) throws IOException {
        URI uri = request.uri();
        Optional<String> objection = access.guard().objection(uri);
        if (objection.isPresent()) {
            throw new ImageException(Kind.REFUSED, "refusing to contact " + origin(uri) + ": " + objection.get());
        }
        try {
            return connections.exchange(request);
        } catch (IllegalArgumentException e) {
            throw new ImageException(Kind.INVALID, "cannot use " + origin(uri) + ": " + e.getMessage(), e);
        } catch (ImageException e) {
            throw e; // The body came from another registry, which has failed.
        } catch (IOException e) {
            throw explain(uri, e);
        }
    }

    private static ImageException explain(URI uri, IOException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String detail = Objects.requireNonNullElse(root.getMessage(), root.toString());
        // A handshake also fails when the connection merely drops, which may pass.
        boolean dropped = root instanceof SocketException
                || root instanceof EOFException
                || root instanceof SocketTimeoutException;
        if (failure instanceof SSLException && !dropped) {
            return new ImageException(
                    Kind.UNTRUSTED, "no trusted TLS connection to " + origin(uri) + ": " + detail, failure);
        }
        if (failure instanceof UnknownHostException) {
            detail = "no such host";
        } else if (root instanceof SocketTimeoutException) {
            detail = "timed out";
        } else if (detail.contains("Connection refused")) {
            detail = "connection refused";
        }
        return new ImageException(Kind.UNREACHABLE, "cannot reach " + origin(uri) + ": " + detail, failure);
    }

    private static void pause(Duration length) throws InterruptedIOException {
        try {
            Thread.sleep(length);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted while waiting for a registry");
    }

    /** Leaves out the path and the query, in which a storage service carries its signature. */
    private static String origin(URI uri) {
        return uri.getScheme() + "://" + uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
    }

    private static boolean isTls(URI uri) {
        return "https".equalsIgnoreCase(uri.getScheme());
    }

    private static int port(URI uri) {
        if (uri.getPort() >= 0) {
            return uri.getPort();
        }
        return isTls(uri) ? 443 : 80;
    }
}
