package io.olm4j.catalogoperator.installplan.checks;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.csv.CrdUpgrade;
import io.olm4j.csv.PendingVersions;
import io.olm4j.json.JsonTrees;
import java.util.List;

/**
 * What must give in a CRD that stays while its operator goes back to an earlier version. Only conversion is concerned:
 * the earlier version cannot convert what it has never heard of.
 *
 * @param earlier the definition that the earlier version shipped
 * @param converts whether that version has a conversion webhook for the CRD
 */
public record CrdRetreat(ObjectNode current, JsonNode earlier, boolean converts) {

    /** The stored versions that nothing would convert any more. */
    public List<DataLoss> losses() {
        return JsonTrees.texts(current.at("/status/storedVersions")).stream()
                .filter(version -> CrdUpgrade.convertsByWebhook(current) && !isKnown(version))
                .map(version -> new DataLoss(
                        JsonTrees.name(current), "conversion of version " + version, "resources may be stored in"))
                .toList();
    }

    /** It keeps every version and field, and stops serving what could only be answered wrongly. */
    public ObjectNode next() {
        ObjectNode next = current.deepCopy();
        JsonTrees.annotations(next).remove(PendingVersions.ANNOTATION);
        if (CrdUpgrade.convertsByWebhook(current)) {
            PendingVersions.set(next, PendingVersions.SERVED, CrdUpgrade.served(earlier));
            if (!PendingVersions.versions(current, PendingVersions.STORAGE).stream()
                    .allMatch(this::isKnown)) {
                PendingVersions.set(
                        next, PendingVersions.STORAGE, PendingVersions.versions(earlier, PendingVersions.STORAGE));
            }
            if (!converts) {
                JsonTrees.child(next, "spec").set("conversion", object("strategy", "None"));
            }
        }
        return next;
    }

    private boolean isKnown(String version) {
        return !JsonTrees.find(earlier.at("/spec/versions"), "name", version).isMissingNode();
    }
}
