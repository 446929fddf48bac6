package io.olm4j.registry.render;

import static io.olm4j.document.Printable.quote;

import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.bundle.Manifest;
import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.registry.fbc.DocumentFields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The APIs that a bundle's manifests provide and require. */
record BundleApis(Set<GroupVersionKind> provided, Set<GroupVersionKind> required) {

    static BundleApis of(Bundle bundle, DocumentFields csvSpec, Consumer<String> faults) {
        Set<GroupVersionKind> provided = new HashSet<>();
        Set<String> shipped = new HashSet<>();
        for (Manifest manifest : bundle.manifests()) {
            if (manifest.kind().equals(BundleKinds.CRD)) {
                DocumentFields spec = BundleRenderer.fieldsOf(manifest, faults).object("spec");
                for (GroupVersionKind api : definedBy(spec)) {
                    provided.add(api);
                    shipped.add(identity(spec.get("names").text("plural") + "." + api.group(), api));
                }
            }
        }
        DocumentFields crds = csvSpec.object("customresourcedefinitions");
        for (DocumentFields owned : crds.objects("owned")) {
            String identity = identity(owned.text("name"), ofCrdDescription(owned));
            if (!shipped.contains(identity)) {
                owned.report("is " + identity + ", but the bundle has no such CustomResourceDefinition");
            }
        }
        Set<GroupVersionKind> required = new HashSet<>();
        crds.objects("required").forEach(description -> required.add(ofCrdDescription(description)));
        DocumentFields services = csvSpec.object("apiservicedefinitions");
        services.objects("owned").forEach(description -> provided.add(named(description)));
        services.objects("required").forEach(description -> required.add(named(description)));
        return new BundleApis(provided, required);
    }

    /** The API in a map of group, version and kind. */
    static GroupVersionKind named(DocumentFields api) {
        return new GroupVersionKind(api.text("group"), api.text("version"), api.text("kind"));
    }

    private static List<GroupVersionKind> definedBy(DocumentFields crdSpec) {
        List<String> versions = new ArrayList<>();
        crdSpec.objects("versions").forEach(version -> versions.add(version.text("name")));
        // A v1beta1 CRD may name its only version here.
        versions.add(crdSpec.text("version"));
        String group = crdSpec.text("group");
        String kind = crdSpec.object("names").text("kind");
        return versions.stream()
                .filter(version -> !version.isEmpty())
                .map(version -> new GroupVersionKind(group, version, kind))
                .toList();
    }

    private static GroupVersionKind ofCrdDescription(DocumentFields description) {
        String name = description.text("name");
        if (!name.contains(".")) {
            description.get("name").report(quote(name) + " must have the form plural.group");
        }
        return new GroupVersionKind(
                name.substring(name.indexOf('.') + 1), description.text("version"), description.text("kind"));
    }

    private static String identity(String crdName, GroupVersionKind api) {
        return quote(crdName) + " of kind " + quote(api.kind()) + " in version " + quote(api.version());
    }
}
