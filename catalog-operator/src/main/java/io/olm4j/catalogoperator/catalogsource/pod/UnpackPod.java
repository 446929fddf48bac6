package io.olm4j.catalogoperator.catalogsource.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import java.util.List;

/** The pod through which a kubelet pulls a bundle. It writes the bundle to its log, sealed, so it needs no permissions. */
public final class UnpackPod {
    public static final String LABEL = "operatorframework.io/bundle-unpack-ref";
    public static final String CONTAINER = "unpack";

    private static final int MAX_LABEL_LENGTH = 63;

    private UnpackPod() {}

    public static ObjectNode of(CatalogSource source, String image, String recipient, Settings settings) {
        ObjectNode spec = PodParts.scheduled(source)
                .put("restartPolicy", "Never")
                .put("automountServiceAccountToken", false)
                .put("terminationGracePeriodSeconds", 1);
        spec.putArray("imagePullSecrets").addAll(CatalogSourceSpecs.references(CatalogSourceSpecs.secrets(source)));
        ObjectNode container = PodParts.container(CONTAINER, image);
        PodParts.runRegistry(spec, container, List.of("unpack", "--recipient=" + recipient, "/"));
        spec.putArray("containers").add(installer(container, settings)).add(container);
        PodParts.readOnlyButTmp(spec, container);
        PodParts.restrict(spec, settings);

        ObjectNode pod = PodParts.pod(source, "unpack-", spec, settings);
        JsonTrees.labels(pod).put(LABEL, Hashes.sha256(image.getBytes(UTF_8)).substring(0, MAX_LABEL_LENGTH));
        return pod;
    }

    /**
     * A kubelet starts containers in order, each after the hook of the one before. It would notice the end of an init
     * container only in its next round, a second later.
     */
    private static ObjectNode installer(ObjectNode user, Settings settings) {
        ObjectNode installer = PodParts.installerFor(user, settings);
        installer.withObject("/lifecycle/postStart/exec").set("command", installer.path("command"));
        return installer.set("command", JsonTrees.array(List.of("/bin/sleep", "60")));
    }
}
