package io.olm4j.catalogoperator.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.catalogoperator.config.BundlePull;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.image.CosignSignature;
import io.olm4j.image.Credentials;
import io.olm4j.image.DockerConfig;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImagePuller;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RegistryAccess;
import io.olm4j.image.RemoteImage;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Talks to image registries with a catalog's pull secrets, as far as the {@link PullPolicy} allows. */
@Singleton
public final class ImageRegistries {
    private static final Logger LOG = Logger.getLogger(ImageRegistries.class);

    /** Short where a node can be asked instead. */
    private static final Duration WITH_FALLBACK = Duration.ofSeconds(5);

    private final ResourceClient api;
    private final PullPolicy policy;
    private final ImagePuller puller;

    ImageRegistries(ControllerRuntime cluster, Settings settings) throws ImageException {
        api = cluster.api();
        policy = new PullPolicy(settings);
        RegistryAccess access = RegistryAccess.secure()
                .withPlainHttp(policy::isPlainHttp)
                .withGuard(policy)
                .withAuthorities(settings.authorities().orElse(null));
        puller = new ImagePuller(
                settings.bundlePull() == BundlePull.DIRECT ? access : access.withPatience(WITH_FALLBACK, 1));
    }

    /** The digest that a catalog's image has now; empty if the registry may not or cannot be asked. */
    public Optional<String> latestDigest(CatalogSource source, String name) {
        try {
            ImageReference image = ImageReference.parse(name);
            return policy.allowsAsking(source.getMetadata().getNamespace(), image)
                    ? Optional.of(resolve(source, image))
                    : Optional.empty();
        } catch (IOException | IllegalArgumentException e) {
            LOG.debugf("Polling through a pod, as the registry cannot be asked: %s", e.getMessage());
            return Optional.empty();
        }
    }

    boolean allowsDirect(CatalogSource source, ImageReference image) {
        return policy.allowsDirect(source.getMetadata().getNamespace(), image);
    }

    String resolve(CatalogSource source, ImageReference image) throws IOException {
        return puller.resolve(image, credentials(source));
    }

    List<CosignSignature> signatures(CatalogSource source, ImageReference image) throws IOException {
        return puller.signatures(image, credentials(source));
    }

    RemoteImage open(CatalogSource source, ImageReference image) throws IOException {
        return puller.open(image, credentials(source));
    }

    /** Read for each pull, so that a rotated secret counts at once. As for the kubelet, a missing one is no error. */
    private Credentials credentials(CatalogSource source) throws ImageException {
        Credentials all = Credentials.none();
        for (String name : CatalogSourceSpecs.secrets(source)) {
            Key key = new Key(source.getMetadata().getNamespace(), name);
            JsonNode data =
                    api.get(Kind.SECRET, key).map(secret -> secret.path("data")).orElse(MissingNode.getInstance());
            for (String file : List.of(".dockerconfigjson", ".dockercfg")) {
                if (data.has(file)) {
                    all = all.or(DockerConfig.parse(
                            Base64.getDecoder().decode(data.path(file).asText()), "Secret " + key));
                }
            }
        }
        return all;
    }

    @PreDestroy
    void close() {
        puller.close();
    }
}
