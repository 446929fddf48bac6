package io.olm4j.catalogoperator.release.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Owners;
import io.olm4j.release.InstalledOperator;
import io.olm4j.release.ObjectKinds;
import io.olm4j.release.ObjectValues;
import io.olm4j.release.ReleaseClaim;
import io.olm4j.release.ValueHashes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Decides whose an object is, and so what a release may do to it.
 *
 * @param operator the version that is being installed
 * @param others the entries that other installed releases have for the object
 */
public record OwnershipRules(
        Release release, InstalledOperator operator, ObjectId id, ObjectNode desired, List<ReleaseClaim> others) {

    public static String clash(InstalledOperator operator, ObjectId id, String owner) {
        return "%s needs %s, which belongs to %s. Remove that, or annotate it with %s=true to hand it over."
                .formatted(operator, id, owner, Annotations.ADOPT);
    }

    /** {@code wasChanged} says whether it may have held somebody's values when it went. */
    public ObjectDecision forAbsent(Predicate<ReleaseObject> wasChanged) {
        boolean heldData = ObjectKinds.holdsData(id)
                && ReleaseClaim.of(release, id)
                        .map(ReleaseClaim::object)
                        .filter(own ->
                                !own.uid().isEmpty() && (own.ownership() == Ownership.FOUND || wasChanged.test(own)))
                        .isPresent();
        if (heldData) {
            return new ObjectDecision.LeaveMissing();
        }
        List<ReleaseClaim> makers = others.stream()
                .filter(other ->
                        other.object().followsBundle() && !other.object().uid().isEmpty())
                .toList();
        return strangerAmong(differing(makers))
                .filter(_ -> !shipsItUnchanged())
                .orElse(new ObjectDecision.Create(makers.isEmpty() ? Ownership.CREATED : Ownership.SHARED));
    }

    /** {@code operators} gives all that are installed, and is asked only about an object that no record has. */
    public ObjectDecision forExisting(ObjectNode live, Supplier<List<InstalledOperator>> operators) {
        if (Owners.isHandedOver(live)) {
            return new ObjectDecision.Merge(Ownership.CREATED, surrendered(live));
        }
        Optional<ObjectDecision.Merge> own = ReleaseClaim.of(release, id)
                .filter(claim -> claim.maintains(live))
                .map(claim -> new ObjectDecision.Merge(
                        claim.object().ownership(), claim.object().fingerprints()))
                .or(() -> {
                    ObjectEvidence evidence = new ObjectEvidence(release, id, live, operators.get());
                    return evidence.ownership()
                            .map(ownership -> new ObjectDecision.Merge(ownership, evidence.fingerprints()));
                });
        List<ReleaseClaim> keepers =
                others.stream().filter(other -> other.maintains(live)).toList();
        if (!keepers.isEmpty()) {
            return shared(live, own, keepers);
        }
        return own.isPresent() ? own.get() : found(live);
    }

    private ObjectDecision found(ObjectNode live) {
        // An operator does not start with an account that only other ClusterServiceVersions own.
        if (ObjectKinds.isAccount(id) && !Owners.csvs(live).isEmpty()) {
            return new ObjectDecision.Keep(Ownership.SHARED, Fingerprints.NONE);
        }
        return ObjectKinds.holdsData(id)
                        || ObjectKinds.isAccount(id)
                        || EqualContent.matches(live, desired)
                        || shipsItUnchanged()
                ? new ObjectDecision.Keep(Ownership.FOUND, Fingerprints.NONE)
                : new ObjectDecision.Clash(clash(operator, id, Owners.describe(live)));
    }

    /** Installs of one package follow its newest version, or none of them could ever be upgraded first. */
    private ObjectDecision shared(ObjectNode live, Optional<ObjectDecision.Merge> own, List<ReleaseClaim> keepers) {
        boolean found = keepers.stream().allMatch(keeper -> keeper.object().ownership() == Ownership.FOUND);
        Ownership ownership =
                own.map(ObjectDecision.Merge::ownership).orElse(found ? Ownership.FOUND : Ownership.SHARED);
        Map<String, String> hashes = ValueHashes.of(live);
        Fingerprints base = Stream.concat(
                        own.map(ObjectDecision.Merge::base).stream(),
                        keepers.stream().map(keeper -> keeper.object().fingerprints()))
                .max(Comparator.comparingLong(candidate -> likeness(candidate, hashes)))
                .orElseThrow();
        List<ReleaseClaim> differing = differing(keepers);
        if (differing.isEmpty() || EqualContent.matches(live, desired) || shipsItUnchanged()) {
            return new ObjectDecision.Keep(ownership, base);
        }
        boolean newest = keepers.stream().allMatch(keeper -> operator.isNewerThan(keeper.operator()));
        return strangerAmong(differing)
                .orElse(newest ? new ObjectDecision.Merge(ownership, base) : new ObjectDecision.Keep(ownership, base));
    }

    /** The base of whichever release wrote last has the most values that are still there, and the fewest that are not. */
    private static long likeness(Fingerprints base, Map<String, String> hashes) {
        return base.shipped().entrySet().stream()
                .mapToLong(value -> value.getValue().equals(hashes.get(value.getKey())) ? 1 : -1)
                .sum();
    }

    private List<ReleaseClaim> differing(List<ReleaseClaim> claims) {
        return claims.stream().filter(claim -> !hasSameManifest(claim)).toList();
    }

    private Optional<ObjectDecision> strangerAmong(List<ReleaseClaim> claims) {
        return claims.stream()
                .map(ReleaseClaim::operator)
                .filter(other -> !other.isOfSamePackage(operator) && !ObjectKinds.isAccount(id))
                .findFirst()
                .map(other -> new ObjectDecision.Clash(clash(operator, id, other.toString())));
    }

    /** What was good enough for the last version of the bundle is good enough for this one. */
    private boolean shipsItUnchanged() {
        return ReleaseClaim.of(release, id).filter(this::hasSameManifest).isPresent();
    }

    private boolean hasSameManifest(ReleaseClaim claim) {
        return claim.object().fingerprints().manifest().equals(ValueHashes.ofManifest(desired));
    }

    /** The bundle's values win. Other keys, labels and annotations stay their owner's. */
    private Fingerprints surrendered(ObjectNode live) {
        Map<String, String> hashes = ValueHashes.of(live);
        Set<String> shipped = ObjectValues.of(desired).keySet();
        hashes.keySet()
                .removeIf(path -> !shipped.contains(path)
                        && (ObjectKinds.holdsData(id) || ObjectKinds.isAccount(id) || ObjectValues.isMetadata(path)));
        return new Fingerprints("", hashes, Map.of());
    }
}
