package io.olm4j.registry.render;

import static io.olm4j.document.Printable.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleDeclaration;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.BundleFinding;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.bundle.BundleReader;
import io.olm4j.bundle.Manifest;
import io.olm4j.csv.InstallModeType;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.CatalogPackage;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.resolution.Wording;
import io.olm4j.version.Version;
import io.olm4j.version.VersionRange;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds everything that keeps a bundle from being put in a catalog or from being installed. */
public final class BundleRules {
    private static final String MEDIA_TYPE = "registry+v1";

    private final Set<BundleFinding> findings = new LinkedHashSet<>();

    private BundleRules() {}

    public static List<BundleFinding> check(BundleFiles files) throws IOException {
        BundleRules rules = new BundleRules();
        BundleReader reader = new BundleReader(files);
        rules.findings.addAll(reader.findings());
        Optional<Bundle> bundle = reader.bundle();
        if (bundle.isPresent()) {
            rules.checkAnnotations(bundle.get());
            rules.checkManifests(bundle.get());
            rules.checkCsv(BundleRenderer.fieldsOf(bundle.get().csv(), rules::fault));
            bundle.get().dependencies().forEach(rules::checkDependency);
            rules.checkAsCatalog(bundle.get());
        }
        return List.copyOf(rules.findings);
    }

    private void checkAnnotations(Bundle bundle) {
        if (bundle.annotations().isEmpty()) {
            return;
        }
        String prefix = BundleFiles.METADATA + ": the annotation ";
        String mediaType = bundle.annotations().getOrDefault(Bundle.MEDIA_TYPE, "");
        if (!mediaType.equals(MEDIA_TYPE)) {
            fault(prefix + Bundle.MEDIA_TYPE + " must be " + quote(MEDIA_TYPE) + ", not " + quote(mediaType));
        }
        if (!bundle.packageName().isEmpty() && !CatalogPackage.isName(bundle.packageName())) {
            fault(BundleFiles.METADATA + "annotations.yaml: the package " + quote(bundle.packageName())
                    + " must be at most 63 lower-case letters, digits and inner dashes");
        }
        if (bundle.channels().isEmpty()) {
            warn(prefix + Bundle.CHANNELS + " names no channel, which \"add\" and \"serve --bundle\" need");
        }
    }

    private void checkManifests(Bundle bundle) {
        Map<List<String>, String> files = new HashMap<>();
        for (Manifest manifest : bundle.manifests()) {
            String subject = manifest.path() + ": " + manifest.kind() + " " + quote(manifest.name());
            String apiVersion = manifest.object().path("apiVersion").asText("");
            String first = files.putIfAbsent(List.of(manifest.kind(), manifest.name()), manifest.path());
            if (first != null) {
                warn(subject + " is also in " + first);
            }
            if (!BundleKinds.installable(manifest.kind())) {
                fault(subject + " is of a kind that a bundle cannot install");
            }
            if (manifest.name().isEmpty()) {
                fault(manifest.path() + ": metadata.name is missing");
            }
            if (apiVersion.isEmpty()) {
                fault(subject + " has no apiVersion");
            } else if (apiVersion.equals("apiextensions.k8s.io/v1beta1")) {
                warn(subject + " is " + apiVersion + ", which Kubernetes 1.22 and later do not serve");
            }
        }
    }

    private void checkCsv(DocumentFields csv) {
        DocumentFields annotations = csv.get("metadata").get("annotations");
        annotations.node().fieldNames().forEachRemaining(annotations::text);
        if (!annotations.text("olm.skipRange").isEmpty()) {
            checkRange(annotations.get("olm.skipRange"));
        }
        DocumentFields spec = csv.get("spec");
        spec.text("replaces");
        spec.texts("skips");
        if (spec.objects("installModes").stream()
                .noneMatch(mode -> mode.get("supported").node().booleanValue())) {
            spec.get("installModes").report("must have a supported mode");
        }
        for (DocumentFields mode : spec.objects("installModes")) {
            if (!InstallModeType.names().contains(mode.text("type"))) {
                mode.get("type")
                        .report(quote(mode.text("type")) + " must be " + Wording.list(InstallModeType.names(), "or"));
            }
        }
        DocumentFields strategy = spec.get("install").get("strategy");
        if (!strategy.text().equals("deployment")) {
            strategy.report("must be \"deployment\"");
        }
        DocumentFields minimum = spec.get("minKubeVersion");
        if (!minimum.text().isEmpty() && Version.parseLenient(minimum.text()).isEmpty()) {
            minimum.report(quote(minimum.text()) + " is not a version");
        }
    }

    private void checkDependency(BundleDeclaration dependency) {
        DocumentFields value = BundleRenderer.valueOf(dependency, this::fault);
        switch (dependency.type()) {
            case "olm.package" -> checkRange(value.get("version"));
            case "olm.gvk", "olm.label", "olm.constraint" -> value.object();
            default -> warn(dependency.path() + ": the type " + quote(dependency.type()) + " is no known dependency");
        }
    }

    /** The catalog's own rules cover the version, the release and the images. */
    private void checkAsCatalog(Bundle bundle) throws IOException {
        ObjectNode rendered = BundleRenderer.render(bundle, "", this::fault);
        if (!CatalogPackage.isName(bundle.packageName()) || bundle.csv().name().isEmpty()) {
            return;
        }
        ObjectNode pkg = rendered.objectNode()
                .put("schema", "olm.package")
                .put("name", bundle.packageName())
                .put("defaultChannel", "any");
        ObjectNode channel = rendered.objectNode()
                .put("schema", "olm.channel")
                .put("package", bundle.packageName())
                .put("name", "any");
        channel.putArray("entries").addObject().put("name", bundle.csv().name());
        byte[] catalog = ("" + pkg + channel + rendered).getBytes(UTF_8);
        CatalogLoader.load(CatalogFiles.of("", catalog))
                .faults()
                .forEach(fault -> fault(bundle.csv().path() + ": in a catalog, " + fault.rule()));
    }

    private static void checkRange(DocumentFields range) {
        try {
            VersionRange.parse(range.text());
        } catch (IllegalArgumentException e) {
            range.report("is not a version range: " + e.getMessage());
        }
    }

    private void fault(String message) {
        findings.add(new BundleFinding(BundleFinding.Effect.UNUSABLE, message));
    }

    private void warn(String message) {
        findings.add(new BundleFinding(BundleFinding.Effect.WARNING, message));
    }
}
