package io.olm4j.catalogoperator.catalogsource.pod;

import static io.olm4j.json.JsonTrees.object;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Names;
import java.util.List;
import java.util.Optional;

/** Reads a CatalogSource's spec, in which absent and empty mean the same. */
public final class CatalogSourceSpecs {
    public static final String KIND = "CatalogSource";

    private CatalogSourceSpecs() {}

    /** Its name, as the labels of its pods have it. */
    public static String label(CatalogSource source) {
        return Names.asLabel(source.getMetadata().getName());
    }

    public static String image(CatalogSource source) {
        return isConfigMap(source) ? "" : requireNonNullElse(source.spec().image(), "");
    }

    public static String address(CatalogSource source) {
        return isConfigMap(source) ? "" : requireNonNullElse(source.spec().address(), "");
    }

    public static String configMap(CatalogSource source) {
        return isConfigMap(source) ? requireNonNullElse(source.spec().configMap(), "") : "";
    }

    public static boolean isConfigMap(CatalogSource source) {
        return "configmap".equals(source.spec().sourceType())
                || "internal".equals(source.spec().sourceType());
    }

    public static boolean needsPod(CatalogSource source) {
        return isConfigMap(source) || !image(source).isEmpty();
    }

    public static List<String> secrets(CatalogSource source) {
        return requireNonNullElse(source.spec().secrets(), List.<String>of()).stream()
                .filter(name -> name != null && !name.isEmpty())
                .distinct()
                .toList();
    }

    /** What is wrong with the spec, if anything. */
    public static Optional<String> fault(CatalogSource source) {
        String type = source.spec().sourceType();
        if (isConfigMap(source)) {
            return configMap(source).isEmpty()
                    ? Optional.of("spec.configMap must be set for sourceType " + type)
                    : Optional.empty();
        }
        if (!"grpc".equals(type)) {
            return Optional.of("unknown sourceType \"" + type + "\": spec.sourceType must be grpc or configmap");
        }
        return image(source).isEmpty() && address(source).isEmpty()
                ? Optional.of("spec.image or spec.address must be set for sourceType grpc")
                : Optional.empty();
    }

    public static ObjectNode ownerReference(CatalogSource source, boolean controller) {
        return JsonTrees.owner(
                KIND, source.getMetadata().getName(), source.getMetadata().getUid(), controller);
    }

    public static List<ObjectNode> references(List<String> names) {
        return names.stream().map(name -> object("name", name)).toList();
    }
}
