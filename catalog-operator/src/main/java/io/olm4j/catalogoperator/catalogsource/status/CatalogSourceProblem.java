package io.olm4j.catalogoperator.catalogsource.status;

/** Something that keeps a CatalogSource from being served as its spec asks. */
public record CatalogSourceProblem(String reason, String message) {
    public static CatalogSourceProblem invalidSpec(String message) {
        return new CatalogSourceProblem("SpecInvalidError", message);
    }

    public static CatalogSourceProblem configMap(String message) {
        return new CatalogSourceProblem("ConfigMapError", message);
    }

    public static CatalogSourceProblem server(String message) {
        return new CatalogSourceProblem("RegistryServerError", message);
    }
}
