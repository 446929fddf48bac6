package io.olm4j.registry.fbc;

import static io.olm4j.document.Printable.quote;

import io.olm4j.image.ImageReference;
import io.olm4j.version.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an {@code olm.bundle} document and checks the rules that need no other document. */
final class BundleDocumentReader {
    private static final int LONGEST_RELEASE = 20;
    private static final String RELEASE_PART = "(0|[1-9][0-9]*|[0-9]*[A-Za-z-][0-9A-Za-z-]*)";
    private static final Pattern RELEASE = Pattern.compile(RELEASE_PART + "(\\." + RELEASE_PART + ")*");

    private final DocumentFields document;
    private final String packageName;
    private final String name;
    private final String image;
    private final BundleFields fields;
    private final BundleObjects objects;
    private final List<DocumentFields> identities = new ArrayList<>();
    private final List<DocumentFields> csvMetadata = new ArrayList<>();

    private BundleDocumentReader(DocumentFields document, ManifestStore store) {
        this.document = document;
        packageName = document.text("package");
        name = document.text("name");
        image = image(document);
        fields = new BundleFields(packageName, name, image);
        objects = new BundleObjects(store);
    }

    static Declaration.OfBundle read(DocumentLocation location, DocumentFields document, ManifestStore store) {
        return new BundleDocumentReader(document, store).read(location, store);
    }

    private Declaration.OfBundle read(DocumentLocation location, ManifestStore store) {
        for (DocumentFields related : document.objects("relatedImages")) {
            related.text("name");
            image(related);
        }
        document.objects("properties").forEach(this::addProperty);
        StoredManifests manifests = objects.manifests();
        if (image.isEmpty() && manifests.objects().isEmpty()) {
            document.report("needs an image or at least one olm.bundle.object property");
        }
        if (csvMetadata.size() > 1) {
            document.report("may have one olm.csv.metadata property, but has " + csvMetadata.size());
        }
        Version version = version();
        if (version == null) {
            return new Declaration.OfBundle(location, packageName, name, null, null);
        }
        DisplayCsv display = csvMetadata.isEmpty()
                ? null
                : DisplayCsv.of(csvMetadata.getFirst(), document, version.toString(), store);
        CatalogBundle content = fields.build(version, release(version), manifests);
        return new Declaration.OfBundle(location, packageName, name, content, display);
    }

    private void addProperty(DocumentFields property) {
        String type = property.text("type");
        DocumentFields value = property.get("value");
        if (value.node().isMissingNode()) {
            value.report("is missing");
        }
        switch (type) {
            case "olm.bundle.object" -> objects.add(value);
            case "olm.csv.metadata" -> csvMetadata.add(value);
            case "olm.package" -> {
                identities.add(value.object());
                fields.addProperty(type, value);
            }
            default -> fields.addProperty(type, value);
        }
    }

    private @Nullable Version version() {
        if (identities.size() != 1) {
            document.report("must have exactly one olm.package property, but has " + identities.size());
            return null;
        }
        DocumentFields identity = identities.getFirst();
        DocumentFields owner = identity.get("packageName");
        if (!owner.text().equals(packageName)) {
            owner.report("is " + quote(owner.text()) + ", but must be the bundle's package");
        }
        DocumentFields version = identity.get("version");
        try {
            return Version.parse(version.text());
        } catch (IllegalArgumentException e) {
            version.report(quote(version.node().asText()) + " is not a semantic version such as 1.2.3");
            return null;
        }
    }

    private String release(Version version) {
        DocumentFields field = identities.getFirst().get("release");
        String release = field.text();
        if (release.isEmpty()) {
            return release;
        }
        if (release.length() > LONGEST_RELEASE || !RELEASE.matcher(release).matches()) {
            field.report(quote(release) + " must be at most " + LONGEST_RELEASE
                    + " characters, in dot-separated parts like a version's pre-release");
        }
        if (!version.build().isEmpty()) {
            field.report("cannot be combined with build metadata in the version");
        }
        String expected = packageName + "-v" + version + "-" + release;
        if (!name.equals(expected)) {
            document.report("has a release, so it must be named " + quote(expected));
        }
        return release;
    }

    private static String image(DocumentFields holder) {
        DocumentFields field = holder.get("image");
        String image = field.text();
        if (!image.isEmpty() && !ImageReference.isValid(image)) {
            field.report(quote(image) + " is not an image reference");
        }
        return image;
    }
}
