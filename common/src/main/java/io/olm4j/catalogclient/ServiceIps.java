package io.olm4j.catalogclient;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.olm4j.json.JsonTrees;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a Service's DNS name into its cluster IP, for a process that runs where cluster DNS does not exist. */
final class ServiceIps implements UnaryOperator<String> {
    private static final Pattern SERVICE_NAME =
            Pattern.compile("([a-z0-9-]+)\\.([a-z0-9-]+)\\.svc(?:\\.cluster\\.local)?\\.?");

    private final KubernetesClient client;

    ServiceIps(KubernetesClient client) {
        this.client = client;
    }

    @Override
    public String apply(String host) {
        Matcher match = SERVICE_NAME.matcher(host);
        if (!match.matches()) {
            return host;
        }
        String subject = "the Service " + match.group(2) + "/" + match.group(1);
        String service;
        try {
            service = client.raw("/api/v1/namespaces/" + match.group(2) + "/services/" + match.group(1));
        } catch (KubernetesClientException e) {
            throw new CatalogException(subject + " cannot be read: " + e.getMessage());
        }
        if (service == null) {
            throw new CatalogException(subject + " does not exist");
        }
        String ip = JsonTrees.text(JsonTrees.parse(service), "/spec/clusterIP");
        if (ip.isEmpty() || ip.equals("None")) {
            throw new CatalogException(subject + " has no cluster IP");
        }
        return ip;
    }
}
