package io.olm4j.k8s.e2e.support;

import io.fabric8.kubernetes.api.model.Pod;
import io.olm4j.testing.Command;

/** Asks a pod directly, as Prometheus does. */
public final class Scrape {
    private Scrape() {}

    /** The body, followed by the HTTP status. The token may be empty. */
    public static String of(Pod pod, String portName, String scheme, String path, String token) {
        int port = pod.getSpec().getContainers().stream()
                .flatMap(container -> container.getPorts().stream())
                .filter(candidate -> candidate.getName().equals(portName))
                .findFirst()
                .orElseThrow()
                .getContainerPort();
        String url = scheme + "://" + pod.getStatus().getPodIP() + ":" + port + path;
        String authorization = "Authorization: " + (token.isEmpty() ? "" : "Bearer " + token);
        return Command.run("curl", "-sSk", "--path-as-is", "--noproxy", "*", "-H", authorization, "-w%{http_code}", url)
                .output();
    }
}
