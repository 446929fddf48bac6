package io.olm4j.cli.mirror;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.image.ImageReference;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/** A registry, or a path in one, under which each source registry gets a folder. */
record MirrorLocation(String prefix) {
    static MirrorLocation parse(String text) {
        String prefix = text.replaceFirst("/+$", "");
        String sample = prefix + "/x/y";
        // The name of a compressed tar would pass for that of a host.
        if (prefix.matches(".*\\.(tgz|tar\\.\\w+|zip)")
                || !ImageReference.isValid(sample)
                || !ImageReference.parse(sample).toString().equals(sample)) {
            throw CommandException.failed("--to " + text
                    + " is neither a file that ends in .tar nor a registry such as registry.example.com/mirror");
        }
        return new MirrorLocation(prefix);
    }

    /** A repository's name can hold no port and no brackets. */
    ImageReference of(ImageReference source) {
        String folder = source.registry()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\[\\]:]+", "-")
                .replaceAll("^-|-$", "");
        ImageReference repository = ImageReference.parse(prefix + "/" + folder + "/" + source.repository());
        return new ImageReference(repository.registry(), repository.repository(), source.tag(), source.digest());
    }

    ImageReference catalog(String name) {
        return ImageReference.parse(prefix + "/catalogs/" + name);
    }

    /** One entry for each repository: one for a whole registry would also redirect operators that were not mirrored. */
    List<ObjectNode> manifests(Key catalogSource, ImageReference catalogImage, CopyPlan plan) {
        SortedMap<String, String> mirrors = new TreeMap<>();
        plan.manifests()
                .forEach(planned ->
                        mirrors.put(planned.name().name(), of(planned.name()).name()));
        ObjectNode policy = Kind.INSTALL_POLICY
                .blank(Key.clusterScoped(catalogSource.name()))
                .set(
                        "spec",
                        object(
                                "imageMirrors",
                                mirrors.entrySet().stream()
                                        .map(mirror -> object("source", mirror.getKey(), "mirror", mirror.getValue()))
                                        .toList()));
        ObjectNode source = Kind.CATALOG_SOURCE
                .blank(catalogSource)
                .set(
                        "spec",
                        object(
                                "sourceType",
                                "grpc",
                                "image",
                                catalogImage.toString(),
                                "grpcPodConfig",
                                object(
                                        "securityContextConfig",
                                        "restricted",
                                        "extractContent",
                                        object("catalogDir", CatalogImage.FOLDER))));
        return List.of(policy, source);
    }
}
