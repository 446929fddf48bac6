package io.olm4j.cli.catalog;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.installpolicy.InstallPolicy;
import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.catalog.Property;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.controller.ApiException;
import io.olm4j.image.ImagePuller;
import io.olm4j.image.ImageReference;
import io.olm4j.policy.ImageRules;
import io.olm4j.policy.Policies;
import io.olm4j.policy.Policy;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a release from its image, with the user's own logins, or else from what its catalog holds. */
public final class BundleLoader implements AutoCloseable {
    /** A workstation often cannot reach a cluster's registries, and should not wait long to find that out. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final ClusterAccess cluster;
    private final RegistryOptions registries;
    private final ImagePuller puller;
    private final Map<String, ImageRules> mirrors = new HashMap<>();

    public BundleLoader(ClusterAccess cluster, RegistryOptions registries) throws IOException {
        this.cluster = cluster;
        this.registries = registries;
        this.puller = new ImagePuller(registries.access().withPatience(PATIENCE, 1));
    }

    /** Only what the catalog holds, which needs no registry. */
    public static BundleContent inCatalog(PackagesInView packages, OfferedPackage offer, OfferedPackage.Entry entry) {
        try {
            return packages.bundle(offer, entry)
                    .map(BundleLoader::read)
                    .orElseGet(() -> missing("packageserver does not have " + entry.name()));
        } catch (ApiException | CommandException e) {
            return missing(String.valueOf(e.getMessage()));
        }
    }

    public BundleContent load(String namespace, OfferedPackage offer, OfferedPackage.Entry entry) {
        BundleContent held = inCatalog(new PackagesInView(cluster, namespace), offer, entry);
        BundleContent pulled = held.image().isEmpty() ? held : pull(namespace, held.image());
        if (pulled.gap().isEmpty()) {
            return new BundleContent(held.image(), held.properties(), pulled.manifests(), Optional.empty());
        }
        return new BundleContent(
                held.image(), held.properties(), held.manifests(), held.gap().flatMap(_ -> pulled.gap()));
    }

    /** A release that a plan or a record names. Its image may be empty, and its catalog may have dropped it. */
    public BundleContent load(String namespace, Key catalog, String packageName, String csv, String image) {
        BundleContent pulled =
                image.isEmpty() ? missing("the catalog " + catalog + " no longer has " + csv) : pull(namespace, image);
        if (pulled.gap().isEmpty()) {
            return pulled;
        }
        PackagesInView packages = new PackagesInView(cluster, namespace);
        try {
            return packages.find(packageName, catalog)
                    .flatMap(offer -> offer.find(csv).map(entry -> inCatalog(packages, offer, entry)))
                    .filter(held -> held.gap().isEmpty())
                    .orElse(pulled);
        } catch (ApiException | CommandException e) {
            return image.isEmpty() ? missing(String.valueOf(e.getMessage())) : pulled;
        }
    }

    @Override
    public void close() {
        puller.close();
    }

    private BundleContent pull(String namespace, String image) {
        try {
            ImageReference reference = ImageReference.parse(
                    mirrors.computeIfAbsent(namespace, this::rulesOf).redirect(image));
            Bundle bundle = Bundle.read(BundleFiles.ofImage(puller.open(reference, registries.credentials())));
            return new BundleContent(
                    image,
                    List.of(),
                    bundle.manifests().stream()
                            .map(manifest -> BundleKinds.withoutSecretValues(manifest.object()))
                            .toList(),
                    Optional.empty());
        } catch (IOException | IllegalArgumentException e) {
            return missing(String.valueOf(e.getMessage()));
        }
    }

    private ImageRules rulesOf(String namespace) {
        return new Policies(NamespacePolicies.of(cluster, namespace).stream()
                        .map(policy -> Policy.of(cluster.runtime().read(policy, InstallPolicy.class)))
                        .toList())
                .images();
    }

    private static BundleContent read(JsonNode answer) {
        List<ObjectNode> manifests = answer.path("manifests")
                .valueStream()
                .map(ObjectNode.class::cast)
                .toList();
        String image = text(answer, "/image");
        // The ClusterServiceVersion that a catalog makes up for display has no Deployments.
        boolean whole = image.isEmpty()
                || manifests.stream()
                        .anyMatch(manifest ->
                                !manifest.at("/spec/install/spec/deployments").isEmpty());
        return new BundleContent(
                image,
                answer.path("properties")
                        .valueStream()
                        .map(property -> new Property(text(property, "/type"), text(property, "/value")))
                        .toList(),
                manifests,
                whole ? Optional.empty() : Optional.of("the catalog holds only a description"));
    }

    private static BundleContent missing(String cause) {
        return new BundleContent("", List.of(), List.of(), Optional.of(cause));
    }
}
