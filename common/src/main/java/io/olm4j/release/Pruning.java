package io.olm4j.release;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Owners;

/** What becomes of an object that its release no longer needs. */
public sealed interface Pruning {
    /** It is not this release's to touch. */
    record Ignore() implements Pruning {}

    record Delete() implements Pruning {}

    /** Something else uses it, and it is left to that. */
    record LeaveToOthers(ObjectNode next) implements Pruning {}

    /** Somebody's values are in it, so it stays. A role or binding loses what the bundle granted through it. */
    record LeaveToUser(ObjectNode next) implements Pruning {}

    /** Whether the object can be pruned at all. CRDs never are, and derived objects go with their operator. */
    static boolean concerns(ReleaseObject object) {
        return object.ownership() != Ownership.FOUND
                && !object.derived()
                && !object.id().hasType(Kind.CRD);
    }

    static Pruning decide(ReleaseClaim claim, ObjectNode live, boolean usedByOthers) {
        ReleaseObject object = claim.object();
        if (!concerns(object) || !claim.isOf(live) || JsonTrees.isBeingDeleted(live)) {
            return new Ignore();
        }
        ObjectNode unowned = new ReleaseMarks(claim.release()).withoutOwners(live);
        if (usedByOthers
                || ReleaseMarks.hasOtherOwner(live)
                || !Owners.csvs(unowned).isEmpty()) {
            JsonTrees.labels(unowned).remove(Provenance.of(claim.release()).label());
            return new LeaveToOthers(unowned);
        }
        if (ValueHashes.ofContent(live).equals(ValueHashes.ofContent(object))) {
            return new Delete();
        }
        if (!ObjectKinds.grants(object.id().kind())) {
            return new LeaveToUser(unowned);
        }
        object.fingerprints().shipped().keySet().stream()
                .filter(ObjectValues::isItem)
                .forEach(path -> ObjectValues.remove(unowned, path));
        boolean inUse = unowned.has("aggregationRule")
                || ObjectValues.of(unowned).keySet().stream().anyMatch(ObjectValues::isItem);
        return inUse ? new LeaveToUser(unowned) : new Delete();
    }
}
