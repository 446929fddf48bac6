package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.csv.Csv;
import io.olm4j.diagnosis.Diagnosis;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a Subscription, or the InstallPlan that it waits for, does not get on. */
record SubscriptionCheck(ClusterRecords records, Instant now) {
    private record Fault(String condition, String remedy) {}

    private static final List<Fault> FAULTS = List.of(
            new Fault(
                    SubscriptionConditions.RESOLUTION_FAILED,
                    "Change the Subscription or the catalogs as the message asks"),
            new Fault(
                    SubscriptionConditions.UNPACK_FAILED,
                    "See that the bundle's image exists, and that the catalog's secrets may pull it"),
            new Fault(SubscriptionConditions.PLAN_FAILED, "Mend what made the InstallPlan fail"),
            new Fault(SubscriptionConditions.INVALID_ANNOTATION, "Correct or remove the annotation"),
            new Fault(SubscriptionConditions.PATCH_UNMATCHED, "Correct or remove the patch"),
            new Fault(SubscriptionConditions.OBJECTS_MISSING, "Create the objects again, or mend what keeps them away"),
            new Fault(
                    SubscriptionConditions.PRUNE_FAILED,
                    "Let the OperatorGroup's account delete them, or delete them yourself"));

    /** A plan that no Subscription refers to any more is history, unless it is a person's own. */
    Stream<DoctorFinding> plans() {
        return records.all(Kind.INSTALL_PLAN).stream()
                .filter(plan -> !plan.at("/status/phase").asText().equals("Complete"))
                .filter(plan -> !plan.path("metadata").has("ownerReferences")
                        || subscribers(plan).findAny().isPresent())
                .map(this::unfinished);
    }

    Stream<DoctorFinding> subscriptions() {
        return records.all(Kind.SUBSCRIPTION).stream().flatMap(subscription -> examine(subscription).stream());
    }

    private DoctorFinding unfinished(ObjectNode plan) {
        FindingSubject subject = FindingSubject.of(Kind.INSTALL_PLAN, plan);
        String phase = plan.at("/status/phase").asText("new");
        String evidence = "it is " + phase + ", and would install "
                + String.join(", ", JsonTrees.texts(plan.at("/spec/clusterServiceVersionNames")));
        if (phase.equals("RequiresApproval")
                && JsonTrees.condition(plan, "Installed").isMissingNode()) {
            return DoctorFinding.of(subject, "it waits for approval", "Set its spec.approved to true", evidence)
                    .harmlessIf(subscribers(plan).allMatch(this::isRunning));
        }
        String trouble = Stream.concat(
                        Stream.of(JsonTrees.condition(plan, "Installed"), plan.path("status")),
                        plan.at("/status/bundleLookups")
                                .valueStream()
                                .flatMap(lookup -> lookup.path("conditions").valueStream()))
                .map(holder -> holder.path("message").asText())
                .filter(message -> !message.isEmpty())
                .findFirst()
                .orElse("");
        boolean failed = phase.equals("Failed");
        List<FindingSubject> suspects =
                new ArrayList<>(List.of(FindingSubject.namespace(subject.key().namespace())));
        suspects.addAll(failed ? List.of() : InstallationCheck.catalogOperator(records));
        return DoctorFinding.of(
                        subject,
                        (failed ? "it has failed" : "it has not finished") + (trouble.isEmpty() ? "" : ": " + trouble),
                        failed
                                ? "Mend what is named. If no new plan follows, delete this one"
                                : "Mend what is named, or else read catalog-operator's log",
                        evidence)
                .suspecting(suspects)
                .harmlessIf(!failed && isRecent(plan));
    }

    private Optional<DoctorFinding> examine(ObjectNode subscription) {
        FindingSubject subject = FindingSubject.of(Kind.SUBSCRIPTION, subscription);
        Key catalog = catalogOf(subscription);
        if (records.all(Kind.CATALOG_SOURCE).stream().map(Key::of).noneMatch(catalog::equals)) {
            return Optional.of(DoctorFinding.of(
                    subject,
                    "its CatalogSource " + catalog + " does not exist",
                    "Create it, or correct spec.source and spec.sourceNamespace",
                    DoctorFinding.describe(JsonTrees.condition(subscription, "CatalogSourcesUnhealthy"))));
        }
        for (Fault fault : FAULTS) {
            JsonNode condition = JsonTrees.condition(subscription, fault.condition());
            if (JsonTrees.isTrue(condition)) {
                String cause = condition.path("message").asText(fault.condition());
                return Optional.of(
                        DoctorFinding.of(subject, cause, fault.remedy(), "condition " + fault.condition() + " is True")
                                .suspecting(suspects(subscription, blamedCatalogs(subscription, condition))));
            }
        }
        JsonNode ready = JsonTrees.condition(subscription, "Ready");
        if (ready.path("reason").asText().equals(SubscriptionConditions.OUT_OF_RANGE)) {
            return Optional.of(DoctorFinding.of(
                    subject,
                    ready.path("message").asText(),
                    "Mend what is named, or change " + Annotations.VERSION,
                    "condition Ready is False"));
        }
        if (isRunning(subscription)) {
            return Optional.empty();
        }
        boolean onItsWay = isRecent(subscription)
                || installedCsv(subscription)
                        .filter(csv -> now.isBefore(csv.created().plus(Doctor.PATIENCE)))
                        .isPresent();
        return Optional.of(DoctorFinding.of(
                        subject,
                        waiting(subscription),
                        "its state is " + subscription.at("/status/state").asText("not set"),
                        DoctorFinding.describe(ready),
                        DoctorFinding.describe(JsonTrees.condition(subscription, "BundleUnpacking")))
                .suspecting(suspects(subscription, List.of(catalog)))
                .harmlessIf(onItsWay || ready.path("reason").asText().equals("Paused")));
    }

    private Diagnosis waiting(JsonNode subscription) {
        String installed = subscription.at("/status/installedCSV").asText();
        return installed.isEmpty() || installedCsv(subscription).isPresent()
                ? new Diagnosis("its operator is not running", "Mend what it waits for")
                : new Diagnosis(
                        "its ClusterServiceVersion " + installed + " has been deleted",
                        "If it is not put back within seconds, recreate the Subscription");
    }

    /**
     * A catalog is to blame only for what could not be read from it: a resolution that found nothing had its content. With
     * the original OLM, any catalog in view stops resolution, and the message names it.
     */
    private List<Key> blamedCatalogs(JsonNode subscription, JsonNode condition) {
        String type = condition.path("type").asText();
        boolean unread = type.equals(SubscriptionConditions.RESOLUTION_FAILED)
                && !condition.path("reason").asText().equals("ConstraintsNotSatisfiable");
        if (!unread) {
            return type.equals(SubscriptionConditions.UNPACK_FAILED) ? List.of(catalogOf(subscription)) : List.of();
        }
        List<String> words = List.of(condition.path("message").asText().split("\\.?([^\\w./-]+|$)"));
        Stream<Key> named = records.all(Kind.CATALOG_SOURCE).stream()
                .map(Key::of)
                .filter(key -> words.contains(key.toString()) || words.contains(key.name() + "/" + key.namespace()));
        return Stream.concat(named, Stream.of(catalogOf(subscription))).toList();
    }

    private List<FindingSubject> suspects(JsonNode subscription, List<Key> catalogs) {
        String namespace = Key.of(subscription).namespace();
        List<FindingSubject> suspects = new ArrayList<>(List.of(
                FindingSubject.namespace(namespace),
                new FindingSubject(Kind.INSTALL_PLAN, planOf(subscription)),
                new FindingSubject(
                        Kind.CSV,
                        new Key(namespace, subscription.at("/status/currentCSV").asText()))));
        catalogs.forEach(key -> suspects.add(new FindingSubject(Kind.CATALOG_SOURCE, key)));
        suspects.addAll(InstallationCheck.catalogOperator(records));
        return suspects;
    }

    private Stream<ObjectNode> subscribers(JsonNode plan) {
        return records.all(Kind.SUBSCRIPTION).stream()
                .filter(subscription -> planOf(subscription).equals(Key.of(plan)));
    }

    private boolean isRunning(JsonNode subscription) {
        return installedCsv(subscription)
                .filter(csv -> csv.isIn(CsvPhase.SUCCEEDED))
                .isPresent();
    }

    private Optional<Csv> installedCsv(JsonNode subscription) {
        Key key = new Key(
                Key.of(subscription).namespace(),
                subscription.at("/status/installedCSV").asText());
        return records.csvs().stream().filter(csv -> csv.key().equals(key)).findFirst();
    }

    private boolean isRecent(JsonNode object) {
        return now.isBefore(
                JsonTrees.instant(object.at("/metadata/creationTimestamp")).plus(Doctor.PATIENCE));
    }

    private static Key planOf(JsonNode subscription) {
        return new Key(
                Key.of(subscription).namespace(),
                subscription.at("/status/installPlanRef/name").asText());
    }

    private static Key catalogOf(JsonNode subscription) {
        String namespace = subscription.at("/spec/sourceNamespace").asText();
        return new Key(
                namespace.isEmpty() ? Key.of(subscription).namespace() : namespace,
                subscription.at("/spec/source").asText());
    }
}
