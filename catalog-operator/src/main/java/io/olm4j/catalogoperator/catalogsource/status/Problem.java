package io.olm4j.catalogoperator.catalogsource.status;

/** Something that keeps a CatalogSource from being served as its spec asks. */
public record Problem(String reason, String message) {
    public static Problem invalidSpec(String message) {
        return new Problem("SpecInvalidError", message);
    }

    public static Problem configMap(String message) {
        return new Problem("ConfigMapError", message);
    }

    public static Problem server(String message) {
        return new Problem("RegistryServerError", message);
    }
}
