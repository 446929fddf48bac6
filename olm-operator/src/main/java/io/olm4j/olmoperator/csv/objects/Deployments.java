package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.csv.Csv;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.DeploymentSpecs;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Owners;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the Deployments of an operator. */
final class Deployments {
    static final String SPEC_HASH = "olm.deployment-spec-hash";

    /** Tells olm4j's hashes from those of the original OLM. */
    static final String HASH_PREFIX = "j-";

    private Deployments() {}

    /**
     * @param keyring its certificates, if it is a {@link ServingDeployment}
     *
     */
    static DesiredObject of(
            Csv csv,
            NamedDeployment listed,
            @Nullable Keyring keyring,
            DeploymentOverrides overrides,
            ExistingObjects inventory) {
        JsonNode config = overrides.config();
        ObjectNode inherited = JsonTrees.object(csv.annotations());
        inherited.remove(Keyring.ROTATE);
        if (keyring != null) {
            inherited.put(Keyring.CA_HASH, keyring.caHash());
        }
        ObjectNode spec = DeploymentSpecs.of(csv.name(), listed, inherited, keyring != null, overrides);
        ObjectNode essence = BlankObjects.owned(csv, Kind.DEPLOYMENT, listed.name());
        BlankObjects.labels(essence)
                .<ObjectNode>setAll(JsonTrees.object(csv.ownerLabels()))
                .put(
                        SPEC_HASH,
                        HASH_PREFIX
                                + BlankObjects.hash(JsonTrees.object()
                                        .<ObjectNode>set("spec", spec)
                                        .<ObjectNode>set("labels", JsonTrees.object(listed.label()))
                                        .set(
                                                "annotations",
                                                JsonTrees.object(JsonTrees.textMap(config.path("annotations"))))));
        ObjectNode deployment = Owners.fitLabel(essence).deepCopy().set("spec", spec);
        listed.label()
                .forEach((key, value) -> BlankObjects.labels(deployment).putIfAbsent(key, deployment.textNode(value)));
        config.path("annotations").forEachEntry(deployment.withObject("/metadata/annotations")::set);
        essence.withObject("/spec/template/metadata/annotations").setAll(inherited);
        DesiredObject fresh = new DesiredObject(Kind.DEPLOYMENT, deployment, essence);
        // packageserver's is the one ClusterServiceVersion that a takeover changes in place.
        Supplier<JsonNode> editable = () -> csv.servesPackageManifests()
                ? MissingNode.getInstance()
                : DeploymentSpecs.of(csv.name(), listed, inherited, keyring != null, DeploymentOverrides.NONE);
        return inventory
                .find(Kind.DEPLOYMENT, fresh.key())
                .filter(_ -> overrides.patches().entries().isEmpty())
                .flatMap(existing -> DeploymentTakeover.of(fresh, editable, existing))
                .orElse(fresh);
    }
}
