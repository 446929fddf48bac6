package io.olm4j.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.Release;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Owners;
import java.util.List;
import java.util.Optional;

/**
 * The labels and owner references that tie an object to a release. What a ClusterServiceVersion owns, its Release owns
 * too. So the garbage collector leaves it when that goes, and olm4j can first look for a user's data in it.
 */
public record ReleaseMarks(Release release) {
    /** Gives {@code object} the marks of {@code desired}, and the release's own. */
    public void mark(ObjectNode object, JsonNode desired) {
        desired.at("/metadata/labels").forEachEntry((key, value) -> {
            if (ObjectValues.isMark(key)) {
                JsonTrees.labels(object).set(key, value);
            }
        });
        Optional.of(JsonTrees.annotation(desired, Owners.FULL_NAME))
                .filter(name -> !name.isEmpty())
                .ifPresent(name -> JsonTrees.annotations(object).put(Owners.FULL_NAME, name));
        desired.at("/metadata/ownerReferences")
                .valueStream()
                .toList()
                .forEach(owner -> JsonTrees.addOwner(object, owner));
        if (object.at("/metadata/annotations") instanceof ObjectNode annotations) {
            annotations.remove(Annotations.ADOPT);
        }
        if (!ObjectKinds.isGenerated(desired)) {
            Provenance.of(release).mark(object);
            if (Owners.csvs(object).stream().anyMatch(release.spec().csvNames()::contains)) {
                // Always last, since programs take the first owner for the operator.
                JsonTrees.array(JsonTrees.metadata(object), "ownerReferences")
                        .removeIf(this::isTheRelease)
                        .add(asOwner());
            }
        }
    }

    public ObjectNode asOwner() {
        return JsonTrees.owner(
                        Kind.RELEASE.name(), name(), release.getMetadata().getUid(), false)
                .put("apiVersion", Kind.RELEASE.apiVersion());
    }

    /** Whether it is meant to go with the ClusterServiceVersion. Shipped accounts, roles and bindings are not. */
    public boolean goesWithCsv(JsonNode object) {
        return object.at("/metadata/ownerReferences").valueStream().anyMatch(this::isOwn)
                || (Key.of(object).namespace().isEmpty() && !ObjectKinds.grants(JsonTrees.kind(object)));
    }

    /** A copy that nothing takes away with the operator. */
    public ObjectNode withoutOwners(ObjectNode object) {
        ObjectNode copy = object.deepCopy();
        if (copy.at("/metadata/ownerReferences") instanceof ArrayNode owners) {
            owners.removeIf(this::isOwn);
        }
        if (release.spec().csvNames().contains(Owners.labelled(copy))
                && JsonTrees.label(copy, Labels.OWNER_NAMESPACE)
                        .equals(release.getMetadata().getNamespace())) {
            JsonTrees.labels(copy).remove(List.of(Labels.OWNER, Labels.OWNER_KIND, Labels.OWNER_NAMESPACE));
        }
        return copy;
    }

    /** Whether something other than an operator or a Release owns it. */
    public static boolean hasOtherOwner(JsonNode object) {
        return object.at("/metadata/ownerReferences")
                .valueStream()
                .map(JsonTrees::kind)
                .anyMatch(kind -> !kind.equals(Kind.CSV.name()) && !kind.equals(Kind.RELEASE.name()));
    }

    private boolean isOwn(JsonNode owner) {
        return isTheRelease(owner)
                || (JsonTrees.kind(owner).equals(Kind.CSV.name())
                        && release.spec().csvNames().contains(JsonTrees.text(owner, "/name")));
    }

    private boolean isTheRelease(JsonNode owner) {
        return JsonTrees.text(owner, "/apiVersion").equals(Kind.RELEASE.apiVersion())
                && JsonTrees.text(owner, "/name").equals(name());
    }

    private String name() {
        return release.getMetadata().getName();
    }
}
