package io.olm4j.k8s.simulator;

import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Pins a catalog pod to the digest that its tag had at the pod's start, as a kubelet does. Polling relies on that. */
final class CatalogImagePins {

    private static final Pattern LOCAL_TAG = Pattern.compile("(127\\.0\\.0\\.1:\\d+)/([^:@]+):([^:@]+)");

    private final HttpClient http = HttpClient.newHttpClient();
    private final Map<String, String> byPodUid = new HashMap<>();

    String idOf(Pod pod) throws IOException, InterruptedException {
        String image = pod.getSpec().getContainers().getFirst().getImage();
        Matcher parts = LOCAL_TAG.matcher(image);
        if (!pod.getMetadata().getLabels().containsKey(PodPrograms.CATALOG_LABEL) || !parts.matches()) {
            return image;
        }
        String id = byPodUid.get(pod.getMetadata().getUid());
        if (id == null) {
            id = parts.replaceFirst("$1/$2@") + digest(URI.create(parts.replaceFirst("http://$1/v2/$2/manifests/$3")));
            byPodUid.put(pod.getMetadata().getUid(), id);
        }
        return id;
    }

    private String digest(URI manifest) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(manifest)
                .HEAD()
                .header("Accept", "application/vnd.oci.image.manifest.v1+json")
                .build();
        return http.send(request, BodyHandlers.discarding())
                .headers()
                .firstValue("Docker-Content-Digest")
                .orElseThrow(() -> new IOException("there is no image at " + manifest));
    }
}
