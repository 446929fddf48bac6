package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.catalogoperator.installplan.checks.DataLoss;
import io.olm4j.catalogoperator.installplan.checks.DroppedFields;
import io.olm4j.catalogoperator.installplan.checks.SchemaCheck;
import io.olm4j.catalogoperator.installplan.steps.ExecutionOutcome;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.CrdUpgrade;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Holds the stored resources of a CRD against its next definition. */
record StoredResources(ResourceClient api, CrdUpgrade upgrade) {
    private static final int MOST_OFFENDERS = 10;

    /**
     * Returns the fields in use that would be erased. Halts if resources would become unreadable or invalid; a webhook
     * may convert invalid ones, so then it only warns.
     *
     * @param converted whether a webhook will convert between the next definition's versions
     */
    List<DataLoss> check(boolean converted, Consumer<String> warn) {
        String name = JsonTrees.name(upgrade.current());
        if (!upgrade.lostVersions().isEmpty()) {
            throw new ExecutionHaltedException(
                    ExecutionOutcome.Kind.REFUSED,
                    "risk of data loss updating \"" + name + "\": new CRD removes version "
                            + String.join(", ", upgrade.lostVersions())
                            + " that is listed as a stored version on the existing CRD");
        }
        DroppedFields dropped = new DroppedFields();
        List<String> offenders = new ArrayList<>();
        AtomicInteger count = new AtomicInteger();
        for (String version : CrdUpgrade.served(upgrade.current())) {
            List<JsonNode> pruning = upgrade.pruningSchemas(version, converted);
            JsonNode before = CrdUpgrade.schema(upgrade.current(), version);
            SchemaCheck check = new SchemaCheck(
                    upgrade.changedVersions().contains(version)
                            ? CrdUpgrade.schema(upgrade.next(), version)
                            : MissingNode.getInstance());
            if (pruning.isEmpty()) {
                continue;
            }
            api.forEach(kindIn(version), "", "", resource -> {
                pruning.forEach(after -> dropped.add(resource, before, after));
                List<String> faults = check.faults(resource);
                if (!faults.isEmpty() && count.incrementAndGet() <= MOST_OFFENDERS) {
                    offenders.add(JsonTrees.kind(resource) + " " + Key.of(resource) + " (" + version + "): "
                            + faults.getFirst());
                }
            });
        }
        if (count.get() > MOST_OFFENDERS) {
            offenders.add("and " + (count.get() - MOST_OFFENDERS) + " more");
        }
        if (!offenders.isEmpty()) {
            String message = "error validating existing CRs against new CRD's schema for \"" + name
                    + "\": updated validation is too restrictive: " + String.join("; ", offenders);
            if (!CrdUpgrade.convertsByWebhook(upgrade.next())) {
                throw new ExecutionHaltedException(ExecutionOutcome.Kind.REFUSED, message);
            }
            warn.accept(message);
        }
        return dropped.losses(name);
    }

    /** True also if they cannot be listed, as when their conversion webhook is down. */
    boolean mayExist() {
        try {
            return CrdUpgrade.served(upgrade.current()).stream()
                    .limit(1)
                    .allMatch(version -> api.hasAny(kindIn(version)));
        } catch (ApiException _) {
            return true;
        }
    }

    private Kind kindIn(String version) {
        JsonNode spec = upgrade.current().path("spec");
        return new Kind(
                JsonTrees.text(spec, "/group") + "/" + version,
                JsonTrees.text(spec, "/names/kind"),
                JsonTrees.text(spec, "/names/plural"));
    }
}
