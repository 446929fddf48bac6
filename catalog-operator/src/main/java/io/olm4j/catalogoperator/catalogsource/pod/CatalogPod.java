package io.olm4j.catalogoperator.catalogsource.pod;

import static io.olm4j.json.JsonTrees.object;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Quantity;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.catalogsource.GrpcPodConfig;
import io.olm4j.api.catalogsource.GrpcPodConfig.ExtractContent;
import io.olm4j.api.catalogsource.GrpcPodConfig.SecurityMode;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Hashes;
import java.util.List;
import java.util.Optional;

/**
 * The pod that serves a catalog.
 *
 * @param image the catalog's image as the pod names it
 * @param namespaceIsRestricted whether the namespace enforces the restricted Pod Security level
 * @param configMapVersion the resource version of the catalog's ConfigMap, or empty
 */
public record CatalogPod(
        CatalogSource source, String image, Settings settings, boolean namespaceIsRestricted, String configMapVersion) {
    /** Names the catalog on a pod that its Service sends clients to, and is empty on a candidate. */
    public static final String SERVING_LABEL = "olm.catalogSource";

    /** Names the catalog on a pod that may take over from the serving one. */
    public static final String CANDIDATE_LABEL = "catalogsource.operators.coreos.com/update";

    public static final String HASH_LABEL = "olm.pod-spec-hash";
    public static final String CONFIG_MAP_LABEL = "olm.configMapResourceVersion";

    /** Tells olm4j's hashes from those of the original OLM. */
    public static final String HASH_PREFIX = "olm4j-";

    public static final int PORT = 50051;

    static final String SERVER = "registry-server";
    static final String CONFIG_MAP_SERVER = "configmap-registry-server";

    /** A server is not killed while it loads, however little CPU it has. */
    private static final int SECONDS_TO_LOAD = 3600;

    /** The pod, labelled as the serving one and without pull secrets, which its account supplies. */
    public ObjectNode toTree() {
        String name = source.getMetadata().getName();
        ObjectNode spec = PodParts.scheduled(source).put("serviceAccountName", CatalogObjects.accountName(source));
        ObjectNode server = CatalogSourceSpecs.isConfigMap(source) ? configMapServer(spec) : imageServer(spec);
        spec.putArray("containers").add(server);
        server.setAll(object(
                "ports", List.of(object("name", "grpc", "containerPort", PORT)),
                "startupProbe", probe(1, SECONDS_TO_LOAD),
                "readinessProbe", probe(5, 6),
                "livenessProbe", probe(10, 12)));
        config().map(GrpcPodConfig::memoryTarget).ifPresent(target -> aimAt(server, target));
        SecurityMode unset = namespaceIsRestricted ? SecurityMode.RESTRICTED : SecurityMode.LEGACY;
        if (config().map(GrpcPodConfig::securityContextConfig).orElse(unset) == SecurityMode.RESTRICTED) {
            PodParts.restrict(spec, settings);
        }

        ObjectNode pod = PodParts.pod(source, name + "-", spec, settings);
        source.getMetadata().getAnnotations().forEach(JsonTrees.annotations(pod)::put);
        JsonTrees.annotations(pod)
                .put("cluster-autoscaler.kubernetes.io/safe-to-evict", "true")
                .remove("kubectl.kubernetes.io/last-applied-configuration");
        String hash = Hashes.base62(
                object("spec", spec, "secrets", CatalogSourceSpecs.secrets(source), "configMap", configMapVersion)
                        .toString());
        JsonTrees.labels(pod)
                .put(SERVING_LABEL, CatalogSourceSpecs.label(source))
                .put(HASH_LABEL, HASH_PREFIX + hash);
        if (!configMapVersion.isEmpty()) {
            JsonTrees.labels(pod).put(CONFIG_MAP_LABEL, configMapVersion);
        }
        return pod;
    }

    private Optional<GrpcPodConfig> config() {
        return Optional.ofNullable(source.spec().grpcPodConfig());
    }

    private ObjectNode configMapServer(ObjectNode spec) {
        ObjectNode server = PodParts.ownContainer(
                CONFIG_MAP_SERVER, settings, List.of("/bin/registry", "serve", "--config-map", "/catalog"));
        PodParts.mount(
                spec,
                server,
                "catalog",
                "/catalog",
                object("configMap", object("name", CatalogSourceSpecs.configMap(source))));
        PodParts.readOnlyButTmp(spec, server);
        spec.put("automountServiceAccountToken", false);
        return server;
    }

    private ObjectNode imageServer(ObjectNode spec) {
        ObjectNode server = PodParts.container(SERVER, image);
        ExtractContent content = config().map(GrpcPodConfig::extractContent).orElse(null);
        // An image's own server expects to write where it was built to, and an emptyDir would hide what lies there.
        JsonTrees.child(server, "securityContext").put("readOnlyRootFilesystem", false);
        if (content != null) {
            String cache = requireNonNullElse(content.cacheDir(), "");
            String index = cache.isEmpty() || isTemporary(cache) ? PodParts.TOOLS + "/index" : cache;
            ArrayNode installers = spec.putArray("initContainers");
            PodParts.runRegistry(
                    spec, server, List.of("serve", "--cache-dir=" + index, absolute(content.catalogDir())));
            installers.add(PodParts.installerFor(server, settings));
            if (!isTemporary(content.catalogDir())) {
                PodParts.readOnlyButTmp(spec, server);
            }
            spec.put("automountServiceAccountToken", false);
        }
        return server;
    }

    private static String absolute(String folder) {
        return folder.startsWith("/") ? folder : "/" + folder;
    }

    private static boolean isTemporary(String folder) {
        return (absolute(folder) + "/").startsWith("/tmp/");
    }

    private static void aimAt(ObjectNode server, Quantity target) {
        JsonTrees.child(JsonTrees.child(server, "resources"), "requests").put("memory", target.toString());
        String limit = target.toString().matches("\\d+[KMGT]i")
                ? target + "B"
                : target.getNumericalAmount().toBigInteger() + "B";
        JsonTrees.array(server, "env").add(object("name", "GOMEMLIMIT", "value", limit));
    }

    private static ObjectNode probe(int periodSeconds, int failureThreshold) {
        return object("grpc", object("port", PORT))
                .put("timeoutSeconds", 5)
                .put("periodSeconds", periodSeconds)
                .put("failureThreshold", failureThreshold);
    }
}
