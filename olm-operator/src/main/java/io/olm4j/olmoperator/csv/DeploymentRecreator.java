package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ResourceClient;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Owners;
import io.olm4j.olmoperator.csv.objects.DesiredObject;

/** Replaces a Deployment whose selector changes. The old pods go on working until the new version has succeeded. */
record DeploymentRecreator(ResourceClient own, ResourceClient scoped) {

    ObjectNode replace(ObjectNode existing, DesiredObject wanted) {
        Key key = wanted.key();
        ObjectNode next = JsonTrees.asNew(wanted.mergedInto(existing));
        scoped.checkCreation(Kind.DEPLOYMENT, next);
        existing.at("/metadata/ownerReferences")
                .valueStream()
                .filter(owner -> JsonTrees.kind(owner).equals(Kind.CSV.name()))
                .filter(owner -> !Owners.csvs(next).contains(JsonTrees.text(owner, "/name")))
                .findFirst()
                .ifPresent(predecessor -> leavePodsTo(predecessor, existing));
        own.delete(Kind.DEPLOYMENT, key, JsonTrees.uid(existing));
        return scoped.create(Kind.DEPLOYMENT, next);
    }

    /** With a second owner, a ReplicaSet outlasts its Deployment and goes with that one. */
    private void leavePodsTo(JsonNode predecessor, ObjectNode deployment) {
        for (ObjectNode set :
                own.list(Kind.REPLICA_SET, Key.of(deployment).namespace(), Workloads.selector(deployment))) {
            boolean isItsOwn = !JsonTrees.find(set.at("/metadata/ownerReferences"), "uid", JsonTrees.uid(deployment))
                    .isMissingNode();
            // A Deployment that must not have two versions at once says so by its strategy.
            if (isItsOwn && !JsonTrees.text(deployment, "/spec/strategy/type").equals("Recreate")) {
                JsonTrees.addOwner(set, predecessor);
                own.update(Kind.REPLICA_SET, set);
            }
        }
    }
}
