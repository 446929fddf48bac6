package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.catalogoperator.installplan.steps.PlannedObject;
import io.olm4j.catalogoperator.release.ReleaseStore;
import io.olm4j.catalogoperator.release.model.OwnershipRules;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.CopyMarks;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Owners;
import io.olm4j.naming.ServingNames;
import io.olm4j.release.InstalledOperator;
import io.olm4j.release.ReleaseClaim;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out whether a ClusterServiceVersion's name is free, and those of what the olm-operator will make for it. */
record CsvNameCheck(ResourceClient api, ReleaseStore store, ReleaseDraft draft) {
    static List<ObjectId> deployments(JsonNode csv, String namespace) {
        return csv.at("/spec/install/spec/deployments")
                .valueStream()
                .map(deployment -> JsonTrees.text(deployment, "/name"))
                .filter(name -> !name.isEmpty())
                .map(name -> ObjectId.of(Kind.DEPLOYMENT, new Key(namespace, name)))
                .toList();
    }

    /** Adds any clash, and enters the Deployments in the draft, so that no other plan takes their names meanwhile. */
    void check(PlannedObject csv, PlanObjections objections) {
        InstalledOperator operator = draft.operator();
        JsonNode existing = draft.csv();
        if (!JsonTrees.uid(existing).isEmpty() && CopyMarks.isCopy(existing)) {
            objections.clashes().add(clashWithCopy(operator, existing));
        }
        store.operator(csv.id().key())
                .filter(other -> !other.packageName().isEmpty() && !other.isOfSamePackage(operator))
                .ifPresent(other -> objections
                        .clashes()
                        .add(
                                "The packages %s and %s both have a ClusterServiceVersion named %s. Install them in different namespaces."
                                        .formatted(operator.packageName(), other.packageName(), operator)));
        for (ObjectId deployment : deployments(csv.manifest(), draft.namespace())) {
            Stream.concat(Stream.of(deployment), serving(csv.manifest(), deployment).stream())
                    .forEach(id -> ownerOf(id)
                            .ifPresent(owner -> objections.clashes().add(OwnershipRules.clash(operator, id, owner))));
            draft.expect(deployment, Ownership.CREATED, true);
        }
    }

    private static String clashWithCopy(InstalledOperator operator, JsonNode copy) {
        String source = CopyMarks.sourceOf(copy);
        return CopyMarks.isMadeByOlm(copy)
                ? "%s is installed in namespace %s, and serves namespace %s from there. Uninstall one of the two."
                        .formatted(operator.csv(), source, operator.namespace())
                : "ClusterServiceVersion %s counts as a copy, since its annotation %s names namespace %s. Remove the annotation, or delete the object."
                        .formatted(operator.csv(), Annotations.OPERATOR_NAMESPACE, source);
    }

    /** One operator's Deployment cannot be handed to another: the first would take it back. */
    private Optional<String> ownerOf(ObjectId id) {
        Optional<ObjectNode> live = api.getWithManagers(id.type(), id.key());
        Optional<String> reserved = store.otherClaims(draft.release(), id).stream()
                .filter(claim -> claim.object().derived()
                        && store.running(claim.release()).isPresent())
                .map(ReleaseClaim::operator)
                .filter(other -> !isOwn(other.csv()))
                .map(InstalledOperator::toString)
                .findFirst();
        return reserved.or(() ->
                live.filter(object -> !Owners.mayReplace(object, this::isOwn)).map(Owners::describe));
    }

    private boolean isOwn(String csv) {
        return draft.release().spec().csvNames().contains(csv)
                || store.operator(new Key(draft.namespace(), csv)).isEmpty();
    }

    /** What a Deployment gets in its namespace if the API server calls it, and otherwise nothing. */
    static List<ObjectId> serving(JsonNode csv, ObjectId deployment) {
        boolean called = Stream.of("/spec/webhookdefinitions", "/spec/apiservicedefinitions/owned")
                .flatMap(list -> csv.at(list).valueStream())
                .anyMatch(definition ->
                        JsonTrees.text(definition, "/deploymentName").equals(deployment.name()));
        Key certificate = new Key(deployment.namespace(), ServingNames.certificate(deployment.name()));
        return Stream.of(
                        ObjectId.of(
                                Kind.SERVICE, new Key(deployment.namespace(), ServingNames.service(deployment.name()))),
                        ObjectId.of(Kind.SECRET, certificate),
                        ObjectId.of(Kind.ROLE, certificate),
                        ObjectId.of(Kind.ROLE_BINDING, certificate))
                .filter(_ -> called)
                .toList();
    }
}
