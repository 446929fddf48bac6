package io.olm4j.catalogoperator.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.release.ReleaseSpec;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.release.model.ObjectEvidence;
import io.olm4j.catalogoperator.release.model.PastPlans;
import io.olm4j.catalogoperator.release.model.Revisions;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Owners;
import io.olm4j.release.InstalledCsv;
import io.olm4j.release.InstalledOperator;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.Provenance;
import io.olm4j.release.ReleaseMarks;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds the record of an operator that has none, because the original OLM or an earlier olm4j installed it, or because
 * its Release was deleted. It writes only labels and owner references to the operator's objects, so nothing restarts.
 */
@Singleton
public final class ReleaseRecovery {
    private final ResourceClient api;
    private final Caches caches;
    private final ReleaseStore store;

    ReleaseRecovery(ControllerRuntime cluster, Caches caches, ReleaseStore store) {
        this.api = cluster.api();
        this.caches = caches;
        this.store = store;
    }

    /** Adds these operators, oldest first, to a release whose lock the caller holds. */
    public Release recover(Release release, List<InstalledCsv> csvs) {
        if (csvs.isEmpty()) {
            return release;
        }
        // The objects need its uid. It names the operators only at the end, so an interrupted recovery is repeated.
        Release saved = store.save(release, release.spec());
        List<InstallPlan> plans =
                caches.installPlans().inNamespace(release.getMetadata().getNamespace());
        ReleaseSpec spec = saved.spec();
        for (InstalledCsv csv : csvs) {
            spec = spec.withNewest(Revisions.judged(new PastPlans(plans).revisionOf(csv), csv));
        }
        Release named = ReleaseStore.with(saved, spec);
        Map<ObjectId, ReleaseObject> objects = new LinkedHashMap<>();
        for (ReleaseObject known : spec.objects()) {
            objects.put(known.id(), known.withCsv(csvs.getLast().name()));
        }
        List<InstalledOperator> operators = store.installedOperators();
        for (InstalledCsv csv : csvs) {
            for (ObjectId id : candidates(named, csv, new PastPlans(plans))) {
                Optional.ofNullable(objects.get(id))
                        .or(() -> examine(named, id, operators, new PastPlans(plans)))
                        .ifPresent(object -> objects.put(id, object.withCsv(csv.name())));
            }
        }
        return store.save(saved, spec.withObjects(objects.values()));
    }

    private Set<ObjectId> candidates(Release release, InstalledCsv csv, PastPlans plans) {
        String namespace = release.getMetadata().getNamespace();
        Set<ObjectId> ids = new LinkedHashSet<>(plans.objectsOf(csv.name()));
        boolean planned = !ids.isEmpty();
        csv.ownedCrds().forEach(crd -> ids.add(ObjectId.of(Kind.CRD, Key.clusterScoped(crd))));
        BundleKinds.all()
                .filter(kind -> !kind.equals(Kind.CSV) && !kind.equals(Kind.CRD))
                .forEach(kind -> {
                    boolean namespaced = BundleKinds.NAMESPACED.contains(kind);
                    String home = namespaced ? namespace : "";
                    Stream<ObjectNode> found =
                            list(kind, home, Provenance.of(release).label());
                    if (!planned) {
                        Stream<ObjectNode> owned = namespaced
                                ? list(kind, home, Labels.MANAGED + "=true")
                                        .filter(object -> Owners.csvs(object).contains(csv.name()))
                                : list(kind, home, Labels.OWNER)
                                        .filter(object -> isLabelledFor(object, namespace, csv));
                        found = Stream.concat(found, owned);
                    }
                    found.forEach(object -> ids.add(ObjectId.of(kind, Key.of(object))));
                });
        return ids;
    }

    private static boolean isLabelledFor(JsonNode object, String namespace, InstalledCsv csv) {
        return Provenance.on(object).isEmpty()
                && Owners.labelled(object).equals(csv.name())
                && List.of("", namespace).contains(JsonTrees.label(object, Labels.OWNER_NAMESPACE));
    }

    /** Empty if the object is gone, or is one that the olm-operator made. */
    private Optional<ReleaseObject> examine(
            Release release, ObjectId id, List<InstalledOperator> operators, PastPlans plans) {
        ObjectNode live = api.getWithManagers(id.type(), id.key()).orElse(null);
        if (live == null) {
            return Optional.empty();
        }
        boolean created = plans.created(id, live, release.spec());
        if (id.hasType(Kind.CRD)) {
            Ownership ownership = created ? Ownership.CREATED : Ownership.FOUND;
            return Optional.of(
                    new ReleaseObject(id, ownership, List.of(), JsonTrees.uid(live), false, Fingerprints.NONE));
        }
        ObjectEvidence evidence = new ObjectEvidence(release, id, live, operators);
        if (!evidence.isFromAPlan() && !Provenance.of(release).created(live) && !plans.met(id)) {
            return Optional.empty();
        }
        Ownership ownership = created
                ? Ownership.CREATED
                : evidence.ownershipAtTakeover(plans.met(id) && predatesSubscription(release, live));
        boolean own = ownership != Ownership.FOUND;
        ReleaseMarks marks = new ReleaseMarks(release);
        ObjectNode next = own ? live.deepCopy() : marks.withoutOwners(live);
        if (own && !Owners.isHandedOver(live)) {
            marks.mark(next, live);
        }
        if (!next.equals(live)) {
            api.update(id.type(), next);
        }
        return Optional.of(new ReleaseObject(
                id, ownership, List.of(), JsonTrees.uid(live), ObjectKinds.isGenerated(live), evidence.fingerprints()));
    }

    private boolean predatesSubscription(Release release, JsonNode object) {
        String created = JsonTrees.text(object, "/metadata/creationTimestamp");
        return store.subscriber(release)
                .filter(subscriber -> created.compareTo(subscriber.created()) < 0)
                .isPresent();
    }

    private Stream<ObjectNode> list(Kind kind, String namespace, String selector) {
        try {
            return api.list(kind, namespace, selector).stream();
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return Stream.empty();
            }
            throw e;
        }
    }
}
