package io.olm4j.olmoperator.csv.requirements;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvReasons;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Meta;
import io.olm4j.naming.Owners;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import io.olm4j.olmoperator.csv.phases.PhaseHistory;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides whether installing a ClusterServiceVersion would take something from another operator. */
public final class OwnershipCheck {
    /** Of two rivals one must win, or both would fail and recover in turn. */
    private static final Comparator<Csv> PRECEDENCE = Comparator.comparing((Csv csv) -> !PhaseHistory.wasInstalled(csv))
            .thenComparing(Csv::created)
            .thenComparing(Csv::name);

    private OwnershipCheck() {}

    public static Optional<String> conflict(CsvLineage lineage, RequirementContext cluster) {
        Csv csv = lineage.csv();
        Stream<String> rivalries = lineage.strangers().stream()
                .filter(other -> !isMakingWay(other)
                        && !CsvReasons.OWNER_CONFLICT.equals(other.status().reason()))
                .filter(other -> PRECEDENCE.compare(other, csv) < 0)
                .flatMap(other -> claims(csv)
                        .filter(claim -> claims(other).anyMatch(claim::equals))
                        .map(claim -> claim + " belongs to ClusterServiceVersion " + other.name()
                                + "; delete one of the two, or name it in spec.replaces"));
        Stream<String> registered = csv.spec().ownedApiServices().stream()
                .flatMap(api -> cluster.apiService(api.apiServiceName()).stream())
                .map(ComponentObject::meta)
                .filter(existing -> !mayAdopt(lineage, existing))
                .map(existing -> "APIService " + existing.key() + " exists already, and belongs to "
                        + existing.labelledCsv()
                                .map(owner -> "ClusterServiceVersion " + owner)
                                .orElse("no ClusterServiceVersion"));
        return Stream.concat(rivalries, registered).findFirst();
    }

    /** Why an object of its namespace that has the name of one of the operator's may not be written over. */
    public static Optional<String> clash(CsvLineage lineage, ObjectNode existing) {
        Predicate<String> isOwn = name ->
                lineage.strangers().stream().noneMatch(other -> other.name().equals(name) && !isMakingWay(other));
        return Key.of(existing).namespace().equals(lineage.csv().namespace()) && !Owners.mayReplace(existing, isOwn)
                ? Optional.of("%s %s belongs to %s; remove it, or annotate it with %s=true to hand it over"
                        .formatted(
                                JsonTrees.kind(existing),
                                JsonTrees.name(existing),
                                Owners.describe(existing),
                                Annotations.ADOPT))
                : Optional.empty();
    }

    /** Never across namespaces, whatever phase the other operator is in. */
    private static boolean mayAdopt(CsvLineage lineage, Meta apiService) {
        return apiService
                .labelledCsv()
                .filter(owner -> owner.namespace().equals(lineage.csv().namespace()))
                .filter(owner -> lineage.strangers().stream()
                        .noneMatch(other -> other.key().equals(owner) && !isMakingWay(other)))
                .isPresent();
    }

    private static boolean isMakingWay(Csv csv) {
        return csv.isIn(CsvPhase.REPLACING) || csv.isIn(CsvPhase.DELETING);
    }

    private static Stream<String> claims(Csv csv) {
        return Stream.concat(
                csv.spec().ownedCrds().stream().map(crd -> "CRD " + crd.name()),
                csv.spec().install().deployments().stream().map(deployment -> "Deployment " + deployment.name()));
    }
}
