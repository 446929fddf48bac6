package io.olm4j.catalogoperator.resolution;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.catalogoperator.catalog.model.CatalogEntry;
import io.olm4j.catalogoperator.catalog.model.CatalogKey;
import io.olm4j.catalogoperator.catalog.model.Property;
import io.olm4j.version.Version;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Something the resolver can select. Bundles are compared by identity: each is one variable of the search. */
public abstract sealed class Bundle {

    private final List<Property> properties;
    private final List<Api> apis;

    private Bundle(List<Property> properties, Function<String, Api> apiReader) {
        this.properties = properties;
        this.apis = values(BundleProperties.GVK).map(apiReader).distinct().toList();
    }

    /** The name of its ClusterServiceVersion. */
    public abstract String name();

    /** Empty if unknown. */
    public abstract String packageName();

    public abstract Optional<Version> version();

    /** How conflict messages name it. */
    abstract String id();

    public List<Property> properties() {
        return properties;
    }

    List<Api> apis() {
        return apis;
    }

    /** The JSON values of its properties of one type. */
    final Stream<String> values(String type) {
        return properties.stream()
                .filter(property -> property.type().equals(type))
                .map(Property::value);
    }

    @Override
    public String toString() {
        return id();
    }

    static Api readApi(String json) {
        return BundleProperties.api(BundleProperties.parse(json));
    }

    /** An entry of a catalog's channel. */
    public static final class Offered extends Bundle {

        private final CatalogKey catalog;
        private final CatalogEntry entry;

        Offered(CatalogKey catalog, CatalogEntry entry, Function<String, Api> apiReader) {
            super(entry.properties(), apiReader);
            this.catalog = catalog;
            this.entry = entry;
        }

        public CatalogKey catalog() {
            return catalog;
        }

        public CatalogEntry entry() {
            return entry;
        }

        @Override
        public String name() {
            return entry.name();
        }

        @Override
        public String packageName() {
            return entry.packageName();
        }

        @Override
        public Optional<Version> version() {
            return Version.parseLenient(entry.version());
        }

        @Override
        String id() {
            return catalog.name() + "/" + catalog.namespace() + "/" + entry.channel() + "/" + entry.name();
        }
    }

    /** A ClusterServiceVersion that exists in the namespace. */
    public static final class Installed extends Bundle {

        private final String namespace;
        private final String name;
        private final String packageName;
        private final String version;

        public Installed(String namespace, String name, String version, List<Property> properties) {
            super(properties, Bundle::readApi);
            JsonNode ownPackage = BundleProperties.parse(
                    values(BundleProperties.PACKAGE).findFirst().orElse("{}"));
            this.namespace = namespace;
            this.name = name;
            this.packageName = ownPackage.path("packageName").asText("");
            this.version = version.isEmpty() ? ownPackage.path("version").asText("") : version;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public String packageName() {
            return packageName;
        }

        @Override
        public Optional<Version> version() {
            return Version.parseLenient(version);
        }

        @Override
        String id() {
            return "@existing/" + namespace + "//" + name;
        }
    }

    /**
     * Stands for whatever an unread catalog may hold to meet one requirement. Selecting it means that the answer
     * depends on that catalog.
     */
    static final class Unknown extends Bundle {

        private final CatalogView catalog;

        Unknown(CatalogView catalog) {
            super(List.of(), Bundle::readApi);
            this.catalog = catalog;
        }

        CatalogView catalog() {
            return catalog;
        }

        @Override
        public String name() {
            return "?";
        }

        @Override
        public String packageName() {
            return "";
        }

        @Override
        public Optional<Version> version() {
            return Optional.empty();
        }

        @Override
        String id() {
            return catalog.key().name() + "/" + catalog.key().namespace() + "//?";
        }
    }
}
