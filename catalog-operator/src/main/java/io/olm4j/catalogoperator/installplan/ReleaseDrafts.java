package io.olm4j.catalogoperator.installplan;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.Revision;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.installplan.steps.InstallPlans;
import io.olm4j.catalogoperator.release.ReleaseRecovery;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.release.InstalledCsv;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;

/** Opens the record of each bundle that a plan installs. */
@Singleton
final class ReleaseDrafts {
    /** The release of the steps of a hand-written plan that name no ClusterServiceVersion. */
    private static final String UNNAMED = "unnamed";

    private final Caches caches;
    private final ReleaseStore store;
    private final ReleaseRecovery recovery;

    ReleaseDrafts(Caches caches, ReleaseStore store, ReleaseRecovery recovery) {
        this.caches = caches;
        this.store = store;
        this.recovery = recovery;
    }

    /** What a plan says of one bundle. {@code csv} is its manifest, or the one in the cluster, or a missing node. */
    record Subject(InstallPlan plan, String name, JsonNode csv) {
        InstalledCsv described() {
            ObjectNode named = object(
                    "metadata",
                    object("name", name, "annotations", csv.at("/metadata/annotations")),
                    "spec",
                    csv.path("spec"));
            return InstalledCsv.of(named);
        }

        String namespace() {
            return plan.getMetadata().getNamespace();
        }
    }

    /** A bundle of another package that merely has the same name is no part of that one's release. */
    Release releaseOf(Subject subject) {
        InstalledCsv csv = subject.described();
        String packageName = csv.packageName();
        List<String> lineage = Stream.of(csv.name(), csv.replaces())
                .filter(name -> name.equals(csv.name())
                        ? packageName.isEmpty()
                        : caches.csvs().get(subject.namespace(), name).isPresent())
                .toList();
        Release recorded = store.ofCsv(new Key(subject.namespace(), csv.name()))
                .filter(release -> release.spec()
                        .revision(csv.name())
                        .orElseThrow()
                        .installPlan()
                        .equals(subject.plan().getMetadata().getName()))
                .orElse(null);
        return recorded != null
                ? recorded
                : store.findOrBegin(
                        subject.namespace(),
                        lineage,
                        packageName.isEmpty() ? (csv.name().isEmpty() ? UNNAMED : csv.name()) : packageName);
    }

    /** First recovers the record of what the bundle upgrades, so the caller holds the release's lock. */
    Release recovered(Subject subject) {
        InstalledCsv csv = subject.described();
        List<InstalledCsv> unrecorded = Stream.of(csv.replaces(), csv.name())
                .distinct()
                .filter(name -> store.ofCsv(new Key(subject.namespace(), name)).isEmpty())
                .flatMap(name -> caches.csvs().get(subject.namespace(), name).stream())
                .filter(found -> !found.terminating())
                .filter(found -> !found.name().equals(csv.name())
                        || List.of("", csv.packageName()).contains(found.packageName()))
                .toList();
        return recovery.recover(releaseOf(subject), unrecorded);
    }

    /** {@code csv} is the one in the cluster if there is one. A bundle that is put back keeps its outcome. */
    ReleaseDraft open(Release release, Subject subject, JsonNode csv, String serviceAccount) {
        Revision revision = Revisions.of(subject.described(), subject.plan(), serviceAccount);
        Revision known = release.spec()
                .revision(revision.csv())
                .filter(old -> old.installPlan().equals(revision.installPlan()) || old.hasSucceeded())
                .map(old -> revision.withOutcomeOf(old))
                .orElse(revision);
        return new ReleaseDraft(
                store,
                release,
                known,
                csv,
                InstallPlans.directionOf(subject.plan(), subject.name()),
                InstallPlans.failureBehind(subject.plan()));
    }
}
