package io.olm4j.doctor;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvReasons;
import io.olm4j.csv.CsvState;
import io.olm4j.diagnosis.Diagnosis;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Why an operator is not running. */
record CsvCheck(ClusterRecords records, Instant now) {
    Stream<DoctorFinding> csvs() {
        return records.csvs().stream().flatMap(csv -> examine(csv).stream());
    }

    private Optional<DoctorFinding> examine(Csv csv) {
        FindingSubject subject = new FindingSubject(Kind.CSV, csv.key());
        CsvState state = CsvState.of(csv.status());
        String status = "it is " + state.phase() + " (" + state.reason() + "): " + state.message();
        if (csv.meta().deleting()) {
            return Optional.of(DoctorFinding.of(
                            subject,
                            "it is being deleted, and waits for its finalizers",
                            "See that the controllers behind these finalizers run",
                            "finalizers: " + csv.finalizers())
                    .suspecting(InstallationCheck.olmOperator(records))
                    .harmlessIf(isRecent(deletionTime(csv))));
        }
        Optional<String> workloadFault = csv.isIn(CsvPhase.REPLACING) ? Optional.empty() : workloadFault(csv);
        if (workloadFault.isPresent()) {
            return Optional.of(DoctorFinding.of(
                    subject,
                    workloadFault.get(),
                    "Mend what is named. A Subscription's spec.config can change resources, scheduling and environment",
                    status));
        }
        if (csv.isIn(CsvPhase.SUCCEEDED)) {
            return Optional.empty();
        }
        Instant since = Objects.requireNonNullElse(csv.status().lastTransitionTime(), csv.created());
        boolean onItsWay = !csv.isIn(CsvPhase.FAILED)
                && !state.reason().equals(CsvReasons.REQUIREMENTS_NOT_MET)
                && isRecent(since);
        return Optional.of(DoctorFinding.of(subject, diagnose(state), status)
                .shownBy(unmetRequirements(csv))
                .suspecting(suspects(csv))
                .harmlessIf(onItsWay));
    }

    private static Diagnosis diagnose(CsvState state) {
        if (state.phase() == CsvPhase.UNKNOWN) {
            return new Diagnosis("olm-operator has not taken it up", "Read olm-operator's log");
        }
        String remedy = switch (state.reason()) {
            case CsvReasons.REQUIREMENTS_NOT_MET -> "Supply what is missing, which its InstallPlan usually creates";
            case CsvReasons.OWNER_CONFLICT, CsvReasons.API_CONFLICT ->
                "Uninstall one of the two operators, or give them separate target namespaces";
            case CsvReasons.UNSUPPORTED_GROUP, CsvReasons.NO_TARGETS ->
                "Give the OperatorGroup targets that the operator's installModes support";
            case "OperatorConditionNotUpgradeable" ->
                "Wait until the running version allows the upgrade, or override its OperatorCondition";
            case "InstallComponentFailedNoRetry" -> "Grant that right to the OperatorGroup's ServiceAccount";
            case "BeingReplaced" -> "Get its successor running";
            default -> "Mend what is named, and it carries on by itself";
        };
        // The rest of a long message is the remedy and the evidence.
        return new Diagnosis(state.message().split("\\. (?=[A-Z])", 2)[0], remedy);
    }

    private Optional<String> workloadFault(Csv csv) {
        return csv.spec().install().deployments().stream()
                .flatMap(listed -> records.get(Kind.DEPLOYMENT, new Key(csv.namespace(), listed.name())).stream())
                .flatMap(deployment -> Workloads.ailment(deployment)
                        .flatMap(ailment -> Workloads.podFault(records.podsOf(deployment))
                                .or(() -> Optional.of(ailment.message())
                                        .filter(_ -> ailment.stalled()
                                                || JsonTrees.isTrue(
                                                        JsonTrees.condition(deployment, "ReplicaFailure")))))
                        .stream())
                .findFirst();
    }

    private static List<String> unmetRequirements(Csv csv) {
        return csv.status().requirementStatus().stream()
                .filter(requirement -> !requirement.met())
                .map(requirement -> requirement.kind() + " " + requirement.name() + ": " + requirement.message())
                .toList();
    }

    private List<FindingSubject> suspects(Csv csv) {
        List<FindingSubject> suspects = new ArrayList<>(List.of(FindingSubject.namespace(csv.namespace())));
        csv.spec()
                .ownedApiServices()
                .forEach(api ->
                        suspects.add(new FindingSubject(Kind.API_SERVICE, Key.clusterScoped(api.apiServiceName()))));
        records.csvs().stream()
                .filter(other -> csv.isIn(CsvPhase.REPLACING)
                        && other.namespace().equals(csv.namespace())
                        && other.replaces().equals(csv.name()))
                .forEach(successor -> suspects.add(new FindingSubject(Kind.CSV, successor.key())));
        records.all(Kind.INSTALL_PLAN).stream()
                .filter(plan -> Key.of(plan).namespace().equals(csv.namespace())
                        && JsonTrees.texts(plan.at("/spec/clusterServiceVersionNames"))
                                .contains(csv.name()))
                .forEach(plan -> suspects.add(FindingSubject.of(Kind.INSTALL_PLAN, plan)));
        suspects.addAll(InstallationCheck.olmOperator(records));
        return suspects;
    }

    private Instant deletionTime(Csv csv) {
        return records.get(Kind.CSV, csv.key())
                .map(found -> JsonTrees.instant(found.at("/metadata/deletionTimestamp")))
                .orElse(now);
    }

    private boolean isRecent(Instant time) {
        return now.isBefore(time.plus(Doctor.PATIENCE));
    }
}
