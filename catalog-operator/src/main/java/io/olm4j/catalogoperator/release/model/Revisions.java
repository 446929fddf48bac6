package io.olm4j.catalogoperator.release.model;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.BundleLookup;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.Revision;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.BundleProperties;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a release's revisions, and follows how they fare. */
public final class Revisions {
    private Revisions() {}

    /** The revision that a plan installs. Without a plan, little more than its name and version is known. */
    public static Revision of(InstalledCsv csv, @Nullable InstallPlan plan, String serviceAccount) {
        BundleOrigin origin = plan == null
                ? new BundleOrigin(new CatalogKey("", ""), "", "", csv.name(), "", "")
                : origin(plan, csv.name());
        return new Revision(
                csv.name(),
                csv.version(),
                Revision.INSTALLING,
                origin.catalog().namespace(),
                origin.catalog().name(),
                origin.image(),
                origin.digest(),
                BundleProperties.toAnnotation(csv.properties()),
                plan == null ? "" : plan.getMetadata().getName(),
                serviceAccount,
                null,
                null,
                null);
    }

    /** Where the bundle of a revision can be fetched again. */
    public static BundleOrigin originOf(Revision revision) {
        return new BundleOrigin(
                new CatalogKey(revision.catalogNamespace(), revision.catalog()),
                packageOf(revision),
                "",
                revision.csv(),
                revision.image(),
                revision.digest());
    }

    /** Empty if its properties do not say. A release keeps its first package's name through an edge to another. */
    public static String packageOf(Revision revision) {
        return BundleProperties.fromAnnotation(revision.properties())
                .map(BundleProperties::packageName)
                .orElse("");
    }

    /** {@code csv} is null if it does not exist, and no plan is about to create it. */
    public static Revision judged(Revision revision, @Nullable InstalledCsv csv) {
        if (revision.hasSucceeded() || revision.wasRolledBack()) {
            return revision;
        }
        if (csv == null || csv.phase() == CsvPhase.FAILED) {
            return revision.failed();
        }
        // In a chain of upgrades, Succeeded may last too short a time to be seen.
        boolean madeWay = revision.outcome().equals(Revision.INSTALLING) && csv.isMakingWay();
        return csv.phase() == CsvPhase.SUCCEEDED || madeWay ? revision.succeeded(csv.since()) : revision;
    }

    private static BundleOrigin origin(InstallPlan plan, String csv) {
        Optional<BundleLookup> lookup = plan.status().bundleLookups().stream()
                .filter(candidate -> candidate.identifier().equals(csv))
                .findFirst();
        CatalogKey catalog = plan.status().plan().stream()
                .filter(step -> step.resolving().equals(csv))
                .map(step -> new CatalogKey(
                        step.resource().sourceNamespace(), step.resource().sourceName()))
                .findFirst()
                .or(() -> lookup.map(BundleLookup::catalogSourceRef)
                        .map(ref -> new CatalogKey(
                                requireNonNullElse(
                                        ref.getNamespace(), plan.getMetadata().getNamespace()),
                                requireNonNullElse(ref.getName(), ""))))
                .orElse(new CatalogKey("", ""));
        return new BundleOrigin(
                catalog, "", "", csv, lookup.map(BundleLookup::path).orElse(""), InstallPlans.digestOf(plan, csv));
    }
}
