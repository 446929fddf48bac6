package io.olm4j.catalogoperator.release.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Owners;
import io.olm4j.release.InstalledOperator;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.ObjectValues;
import io.olm4j.release.Provenance;
import io.olm4j.release.ValueHashes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What an object itself proves when no record has it: it is from the original OLM or an earlier olm4j, its record was
 * deleted, or the controller stopped between writing it and recording that.
 *
 * @param live with its managed fields
 * @param operators all that are installed in the cluster
 */
public record ObjectEvidence(Release release, ObjectId id, ObjectNode live, List<InstalledOperator> operators) {
    /** The field managers under which the original OLM and olm4j carry out plans. */
    private static final Set<String> PLAN_WRITERS = Set.of("catalog", "catalog-operator");

    private static final Set<String> CSV_WRITERS = Set.of("olm", "olm-operator");

    /** Empty if nothing says that a plan wrote it for this operator. */
    public Optional<Ownership> ownership() {
        if (namesThisOperator()) {
            return Optional.of(Ownership.CREATED);
        }
        if (!live.at("/metadata/ownerReferences").isEmpty() || namesAnotherOperator() || ObjectKinds.holdsData(id)) {
            return Optional.empty();
        }
        boolean leftBehind = Provenance.on(live).stream().anyMatch(provenance -> provenance.created(live));
        return leftBehind
                ? Optional.of(Ownership.CREATED)
                : Optional.of(Ownership.FOUND).filter(_ -> isFromAPlan());
    }

    /**
     * For an object that no plan is known to have created. Earlier installers made the operator an owner of whatever they
     * overwrote, so an owner reference proves nothing if {@code wasThereFirst}.
     */
    public Ownership ownershipAtTakeover(boolean wasThereFirst) {
        if (ObjectKinds.isGenerated(live)) {
            return Ownership.CREATED;
        }
        if (!namesThisOperator()) {
            return Ownership.FOUND;
        }
        // An operator stops working if its account is left with only other operators as owners.
        if (!release.spec().csvNames().containsAll(Owners.csvs(live))) {
            return Ownership.SHARED;
        }
        return Provenance.of(release).created(live) || !wasThereFirst ? Ownership.CREATED : Ownership.FOUND;
    }

    public boolean isFromAPlan() {
        return JsonTrees.label(live, Labels.MANAGED).equals("true")
                && fieldsOf(PLAN_WRITERS::contains).findAny().isPresent();
    }

    /** Kubernetes remembers who last changed each value. Those that somebody else changed are left out. */
    public Fingerprints fingerprints() {
        Map<String, String> shipped = new TreeMap<>();
        Map<String, String> defaulted = new TreeMap<>();
        if (isFromAPlan() && !ObjectKinds.isGenerated(live)) {
            ValueHashes.of(live).forEach((path, hash) -> {
                if (!wrote(manager -> !PLAN_WRITERS.contains(manager) && !CSV_WRITERS.contains(manager), path)) {
                    (wrote(PLAN_WRITERS::contains, path) ? shipped : defaulted).put(path, hash);
                }
            });
        }
        return new Fingerprints("", shipped, defaulted);
    }

    /** Whether it has the release's label, or one of the release's ClusterServiceVersions owns it. */
    private boolean namesThisOperator() {
        List<String> csvs = release.spec().csvNames();
        boolean labelled = csvs.contains(Owners.labelled(live))
                && JsonTrees.label(live, Labels.OWNER_NAMESPACE)
                        .equals(release.getMetadata().getNamespace())
                && live.at("/metadata/ownerReferences").isEmpty()
                && Provenance.on(live).isEmpty();
        return Provenance.of(release).created(live)
                || labelled
                || Owners.csvs(live).stream().anyMatch(csvs::contains);
    }

    /** The original OLM's label names no namespace, so it counts only where there is none of olm4j's. */
    private boolean namesAnotherOperator() {
        List<Provenance> labels = Provenance.on(live);
        String owner = Owners.labelled(live);
        return operators.stream()
                .filter(operator -> !operator.belongsTo(release))
                .anyMatch(operator -> labels.isEmpty()
                        ? operator.csv().equals(owner)
                                && !release.spec().csvNames().contains(owner)
                        : labels.contains(Provenance.of(operator.namespace(), operator.packageName())));
    }

    private boolean wrote(Predicate<String> manager, String path) {
        List<String> segments = ObjectValues.segments(path);
        return fieldsOf(manager)
                .anyMatch(fields -> lists(fields, ObjectValues.isItem(path) ? segments.subList(0, 1) : segments));
    }

    /** A map that is managed as a whole, such as a selector, is listed without its keys. */
    private static boolean lists(JsonNode fields, List<String> segments) {
        JsonNode inner = fields.path("f:" + segments.getFirst());
        return inner.isObject()
                && (inner.isEmpty() || segments.size() == 1 || lists(inner, segments.subList(1, segments.size())));
    }

    private Stream<JsonNode> fieldsOf(Predicate<String> manager) {
        return live.at("/metadata/managedFields")
                .valueStream()
                .filter(entry -> manager.test(JsonTrees.text(entry, "/manager")))
                .map(entry -> entry.path("fieldsV1"));
    }
}
