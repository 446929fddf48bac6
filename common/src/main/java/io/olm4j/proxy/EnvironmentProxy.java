package io.olm4j.proxy;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Chooses a proxy as Go programs do, by {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} in either case. */
public record EnvironmentProxy(Map<String, String> environment) {
    public static EnvironmentProxy ofThisProcess() {
        return new EnvironmentProxy(System.getenv());
    }

    /** Throws an {@link IllegalArgumentException} if the variable that this target needs is unusable. */
    public Optional<ProxyAddress> forUrl(URI target) {
        boolean tls = "https".equalsIgnoreCase(target.getScheme());
        int usualPort = tls ? 443 : 80;
        return named(
                tls ? "HTTPS_PROXY" : "HTTP_PROXY",
                requireNonNullElse(target.getHost(), ""),
                target.getPort() < 0 ? usualPort : target.getPort());
    }

    /** The proxy that a variable names, unless the target is exempt. */
    public Optional<ProxyAddress> named(String variable, String host, int port) {
        String value = valueOf(variable);
        return value.isEmpty() || new NoProxy(valueOf("NO_PROXY")).covers(host, port)
                ? Optional.empty()
                : Optional.of(ProxyAddress.parse(variable, value));
    }

    private String valueOf(String variable) {
        String value = environment.getOrDefault(variable, "");
        return (value.isEmpty() ? environment.getOrDefault(variable.toLowerCase(Locale.ROOT), "") : value).strip();
    }
}
