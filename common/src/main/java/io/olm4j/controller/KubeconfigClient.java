package io.olm4j.controller;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** Connects as kubectl does. */
public final class KubeconfigClient {
    private KubeconfigClient() {}

    /**
     * Left to itself, the client would quietly fall back to another context, or to a default address.
     *
     * @param context empty for the current one
     * @throws KubernetesClientException if no cluster is chosen
     */
    public static KubernetesClient connect(KubernetesSerialization serialization, String context) {
        ApiServerProxy.hideVariablesFromTheClient();
        Config config;
        try {
            config = Config.autoConfigure(context.isEmpty() ? null : context);
        } catch (RuntimeException e) {
            throw new KubernetesClientException("the kubeconfig cannot be used: " + e.getMessage(), e);
        }
        String chosen = config.getCurrentContext() == null
                ? ""
                : config.getCurrentContext().getName();
        if (!context.isEmpty() && !context.equals(chosen)) {
            throw new KubernetesClientException("--context: the kubeconfig has no context " + context);
        }
        if (chosen.isEmpty() && System.getenv("KUBERNETES_SERVICE_HOST") == null) {
            throw new KubernetesClientException("no cluster is chosen: give --kubeconfig or --context");
        }
        config.setRequestRetryBackoffLimit(2);
        new ApiServerProxy().customize(config);
        return new KubernetesClientBuilder()
                .withKubernetesSerialization(serialization)
                .withConfig(config)
                .build();
    }
}
