package io.olm4j.catalogoperator.installplan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalogoperator.cache.Awaitable;
import io.olm4j.catalogoperator.installplan.checks.CrdUpgrade;
import io.olm4j.catalogoperator.installplan.checks.SchemaCheck;
import io.olm4j.catalogoperator.installplan.steps.Outcome;
import io.olm4j.catalogoperator.installplan.steps.Replacement;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Labels;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Checks, writes and waits for CustomResourceDefinitions, always with the catalog-operator's own rights. */
@Singleton
final class Crds {
    private static final int MOST_OFFENDERS = 10;

    /** With several API servers, a CRD is established only after five seconds. */
    private static final Duration TIME_TO_ESTABLISH = Duration.ofSeconds(7);

    private final ResourceClient api;
    private final Awaitable<String> versions;

    Crds(ControllerRuntime cluster) {
        api = cluster.api();
        versions = new Awaitable<>(cluster.watch(Kind.CRD)
                .withLabel(Labels.MANAGED, "true")
                .metadataOnly()
                .as(Crds::version));
    }

    /** Halts if the next definition would lose or invalidate resources; a webhook may convert them, so then it warns. */
    void checkUpgrade(ObjectNode next, Consumer<String> warn) {
        String name = JsonTrees.name(next);
        ObjectNode current = existing(name).orElse(null);
        if (current == null) {
            return;
        }
        CrdUpgrade upgrade = new CrdUpgrade(current, next);
        if (!upgrade.lostVersions().isEmpty()) {
            throw new ExecutionHaltedException(
                    Outcome.Kind.REFUSED,
                    "risk of data loss updating \"" + name + "\": new CRD removes version "
                            + String.join(", ", upgrade.lostVersions())
                            + " that is listed as a stored version on the existing CRD");
        }
        List<String> offenders = offenders(upgrade);
        if (offenders.isEmpty()) {
            return;
        }
        String message = "error validating existing CRs against new CRD's schema for \"" + name
                + "\": updated validation is too restrictive: " + String.join("; ", offenders);
        if (!CrdUpgrade.convertsByWebhook(next)) {
            throw new ExecutionHaltedException(Outcome.Kind.REFUSED, message);
        }
        warn.accept(message);
    }

    private List<String> offenders(CrdUpgrade upgrade) {
        JsonNode spec = upgrade.current().path("spec");
        List<String> offenders = new ArrayList<>();
        AtomicInteger count = new AtomicInteger();
        upgrade.changedSchemas().forEach((version, schema) -> {
            Kind kind = new Kind(
                    JsonTrees.text(spec, "/group") + "/" + version,
                    JsonTrees.text(spec, "/names/kind"),
                    JsonTrees.text(spec, "/names/plural"));
            SchemaCheck check = new SchemaCheck(schema);
            api.forEach(kind, "", "", resource -> {
                List<String> faults = check.faults(resource);
                if (!faults.isEmpty() && count.incrementAndGet() <= MOST_OFFENDERS) {
                    offenders.add(kind.name() + " " + Key.of(resource) + " (" + version + "): " + faults.getFirst());
                }
            });
        });
        if (count.get() > MOST_OFFENDERS) {
            offenders.add("and " + (count.get() - MOST_OFFENDERS) + " more");
        }
        return offenders;
    }

    /** Creates or replaces the CRD on behalf of a ClusterServiceVersion. */
    StepStatus write(ResourceClient writer, ObjectNode crd, Key csvKey, JsonNode csv) {
        if (!csvKey.name().isEmpty()) {
            JsonTrees.annotations(crd)
                    .put(Annotations.installedAlongside(csvKey.namespace(), csvKey.name()), csvKey.toString());
        }
        ObjectNode current = existing(JsonTrees.name(crd)).orElse(null);
        if (current == null) {
            writer.metadataOnly().create(Kind.CRD, crd);
            return StepStatus.WAITING_FOR_API;
        }
        if (JsonTrees.isBeingDeleted(current)) {
            throw new ExecutionHaltedException(
                    Outcome.Kind.PASSING_ERROR,
                    "the CustomResourceDefinition " + JsonTrees.name(crd) + " is being deleted");
        }
        Replacement.keepConversion(current, crd, csv);
        ObjectNode next = Replacement.of(current, crd);
        JsonTrees.annotations(next)
                .properties()
                .removeIf(annotation -> annotation.getKey().startsWith(Annotations.INSTALLED_ALONGSIDE_PREFIX)
                        && !annotation.getValue().asText().equals(csvKey.toString())
                        && !csvExists(annotation.getValue().asText()));
        if (!next.equals(current)) {
            writer.metadataOnly().update(Kind.CRD, next);
        }
        return isEstablished(current) ? StepStatus.PRESENT : StepStatus.WAITING_FOR_API;
    }

    /** {@code WaitingForApi} if it takes unusually long, and {@code NotPresent} if the CRD has gone again. */
    StepStatus awaitEstablished(String name) throws InterruptedException {
        long start = System.nanoTime();
        for (Optional<ObjectNode> crd = existing(name); crd.isPresent(); crd = existing(name)) {
            if (isEstablished(crd.get())) {
                return StepStatus.CREATED;
            }
            JsonNode names = JsonTrees.find(crd.get().at("/status/conditions"), "type", "NamesAccepted");
            if (JsonTrees.text(names, "/status").equals("False")) {
                throw new ExecutionHaltedException(
                        Outcome.Kind.REFUSED,
                        "the names of the CustomResourceDefinition " + name + " are not accepted: "
                                + JsonTrees.text(names, "/message"));
            }
            String seen = version(crd.get());
            Duration left = TIME_TO_ESTABLISH.minusNanos(System.nanoTime() - start);
            if (versions.await(Key.clusterScoped(name), now -> !now.equals(seen), left)
                    .orElse(seen)
                    .equals(seen)) {
                return StepStatus.WAITING_FOR_API;
            }
        }
        return StepStatus.NOT_PRESENT;
    }

    private Optional<ObjectNode> existing(String name) {
        return api.get(Kind.CRD, Key.clusterScoped(name));
    }

    private boolean csvExists(String namespacedName) {
        String[] parts = namespacedName.split("/", -1);
        return parts.length == 2
                && !parts[1].isEmpty()
                && api.get(Kind.CSV, new Key(parts[0], parts[1])).isPresent();
    }

    private static boolean isEstablished(JsonNode crd) {
        return JsonTrees.holds(crd, "Established") && JsonTrees.holds(crd, "NamesAccepted");
    }

    private static String version(ObjectNode crd) {
        return JsonTrees.text(crd, "/metadata/resourceVersion");
    }
}
