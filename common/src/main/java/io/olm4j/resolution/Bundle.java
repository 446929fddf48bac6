package io.olm4j.resolution;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.catalog.Property;
import io.olm4j.version.Version;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Something the resolver can select. Bundles are compared by identity: each is one variable of the search. */
public abstract sealed class Bundle {

    private final List<Property> properties;
    private final List<GroupVersionKind> apis;

    private Bundle(List<Property> properties, Function<String, GroupVersionKind> apiReader) {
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

    List<GroupVersionKind> apis() {
        return apis;
    }

    /** Whether the two could not both serve one namespace. */
    final boolean isRivalOf(Bundle other) {
        return (!packageName().isEmpty() && packageName().equals(other.packageName()))
                || apis.stream().anyMatch(other.apis::contains);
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

    static GroupVersionKind readApi(String json) {
        return BundleProperties.api(BundleProperties.parse(json));
    }

    /** An entry of a catalog's channel. */
    public static final class Offered extends Bundle {

        private final CatalogKey catalog;
        private final CatalogEntry entry;
        private final String digest;

        Offered(CatalogKey catalog, CatalogEntry entry, Function<String, GroupVersionKind> apiReader) {
            this(catalog, entry, "", apiReader);
        }

        private Offered(
                CatalogKey catalog, CatalogEntry entry, String digest, Function<String, GroupVersionKind> apiReader) {
            super(entry.properties(), apiReader);
            this.catalog = catalog;
            this.entry = entry;
            this.digest = digest;
        }

        /** One that was installed before, and is wanted with exactly the same manifests. */
        public static Offered recorded(CatalogKey catalog, CatalogEntry entry, String digest) {
            return new Offered(catalog, entry, digest, Bundle::readApi);
        }

        /** Where to fetch it. */
        public BundleOrigin origin() {
            return new BundleOrigin(
                    catalog, entry.packageName(), entry.channel(), entry.name(), entry.bundlePath(), digest);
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

    /** A ClusterServiceVersion that exists in the namespace, or serves it from another. */
    public static final class Installed extends Bundle {

        private final String namespace;
        private final String name;
        private final String packageName;
        private final String version;
        private final boolean elsewhere;

        public Installed(String namespace, String name, String version, List<Property> properties) {
            this(namespace, name, version, properties, false);
        }

        private Installed(String namespace, String name, String version, List<Property> properties, boolean elsewhere) {
            super(properties, Bundle::readApi);
            this.elsewhere = elsewhere;
            JsonNode ownPackage = BundleProperties.parse(
                    values(BundleProperties.PACKAGE).findFirst().orElse("{}"));
            this.namespace = namespace;
            this.name = name;
            this.packageName = ownPackage.path("packageName").asText("");
            this.version = version.isEmpty() ? ownPackage.path("version").asText("") : version;
        }

        /** One of another namespace. What it needs is that namespace's business. */
        public static Installed elsewhere(String namespace, String name, String version, List<Property> properties) {
            List<Property> offers = properties.stream()
                    .filter(property -> !RequirementParser.isRequirement(property))
                    .toList();
            return new Installed(namespace, name, version, offers, true);
        }

        /** The namespace that it runs in, if that is another. */
        Optional<String> otherNamespace() {
            return Optional.of(namespace).filter(_ -> elsewhere);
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
     * Stands for whatever an unread catalog, or a package that it leaves out, may hold to meet one requirement. Selecting it means that the answer
     * depends on that catalog.
     */
    static final class Unknown extends Bundle {

        private final CatalogView catalog;
        private final String cause;

        Unknown(CatalogView catalog, String cause) {
            super(List.of(), Bundle::readApi);
            this.cause = cause;
            this.catalog = catalog;
        }

        String cause() {
            return cause;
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
