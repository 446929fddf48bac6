package io.olm4j.image;

import io.olm4j.proxy.NoProxy;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}, in either case. Loopback is always direct. */
final class EnvironmentProxy extends ProxySelector {
    private static final Pattern ADDRESS =
            Pattern.compile("(?i)(?:http://)?([\\w.-]+|\\[[0-9a-f:]+])(?::(\\d{1,5}))?/?");

    private final Map<String, String> environment;
    private final NoProxy exemptions;

    EnvironmentProxy(Map<String, String> environment) {
        this.environment = environment;
        exemptions = new NoProxy(variable("NO_PROXY"));
    }

    @Override
    public List<Proxy> select(URI uri) {
        boolean tls = "https".equalsIgnoreCase(uri.getScheme());
        if (exemptions.covers(uri.getHost(), uri.getPort() >= 0 ? uri.getPort() : tls ? 443 : 80)) {
            return List.of(Proxy.NO_PROXY);
        }
        return List.of(proxy(tls ? "HTTPS_PROXY" : "HTTP_PROXY"));
    }

    @Override
    public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {}

    /** An unusable value fails only the requests that need it. */
    private Proxy proxy(String name) {
        String value = variable(name);
        if (value.isEmpty()) {
            return Proxy.NO_PROXY;
        }
        Matcher address = ADDRESS.matcher(value);
        if (!address.matches()) {
            throw new IllegalArgumentException(name + " must have the form http://host:port, without a login");
        }
        int port = address.group(2) == null ? 80 : Integer.parseInt(address.group(2));
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(address.group(1), port));
    }

    private String variable(String name) {
        String value = environment.getOrDefault(name, "");
        return (value.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : value).strip();
    }
}
