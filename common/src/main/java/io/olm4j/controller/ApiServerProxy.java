package io.olm4j.controller;

import io.fabric8.kubernetes.client.Config;
import io.olm4j.proxy.EnvironmentProxy;
import io.olm4j.proxy.ProxyAddress;
import io.quarkus.kubernetes.client.KubernetesConfigCustomizer;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;

/**
 * Chooses the proxy for the API server as client-go does. The Kubernetes client's own reading of the variables refuses
 * to start on much that is usual in them, such as a wildcard.
 */
@Singleton
public final class ApiServerProxy implements KubernetesConfigCustomizer {
    /** Never dialled, since every client that is used passes through {@link #customize}. */
    private static final String PLACEHOLDER = "http://127.0.0.1:1";

    /** The operator SDK builds a client that it throws away, and that would fail on the variables. Properties outrank them. */
    public static void hideVariablesFromTheClient() {
        System.setProperty(Config.KUBERNETES_HTTP_PROXY, PLACEHOLDER);
        System.setProperty(Config.KUBERNETES_HTTPS_PROXY, PLACEHOLDER);
        System.setProperty(Config.KUBERNETES_NO_PROXY, "localhost");
    }

    @Override
    public void customize(Config config) {
        choose(config, EnvironmentProxy.ofThisProcess());
    }

    static void choose(Config config, EnvironmentProxy proxies) {
        URI server = URI.create(config.getMasterUrl());
        String found = "http".equals(server.getScheme()) ? config.getHttpProxy() : config.getHttpsProxy();
        config.setNoProxy(new String[0]);
        // The client has already filled the field from the environment, unless the kubeconfig has a proxy-url, which
        // wins.
        boolean fromKubeconfig = found != null
                && !found.isEmpty()
                && !found.equals(PLACEHOLDER)
                && proxies.environment().entrySet().stream()
                        .noneMatch(variable ->
                                variable.getKey().toUpperCase(Locale.ROOT).endsWith("_PROXY")
                                        && variable.getValue().equals(found));
        if (fromKubeconfig) {
            return;
        }
        Optional<ProxyAddress> proxy = proxies.forUrl(server);
        String url = proxy.map(ProxyAddress::toString).orElse(null);
        config.setHttpProxy(url);
        config.setHttpsProxy(url);
        proxy.filter(address -> address.user() != null).ifPresent(address -> {
            config.setProxyUsername(address.user());
            config.setProxyPassword(address.password());
        });
    }
}
