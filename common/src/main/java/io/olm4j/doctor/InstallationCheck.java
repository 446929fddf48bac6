package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether OLM itself is there and running, in whichever namespace. */
record InstallationCheck(ClusterRecords records) {
    private static final String OLM_OPERATOR = "olm-operator";
    private static final String CATALOG_OPERATOR = "catalog-operator";
    private static final String REAPPLY = "Apply OLM's manifests again";
    private static final List<Kind> KINDS = List.of(
            Kind.CATALOG_SOURCE,
            Kind.CSV,
            Kind.INSTALL_PLAN,
            Kind.SUBSCRIPTION,
            Kind.OLM_CONFIG,
            Kind.OPERATOR,
            Kind.OPERATOR_GROUP,
            Kind.OPERATOR_CONDITION);

    /** What to suspect when a CSV has not been looked at. */
    static List<FindingSubject> olmOperator(ClusterRecords records) {
        return subjects(records, OLM_OPERATOR);
    }

    /** What to suspect when a catalog, Subscription or plan has not been looked at. */
    static List<FindingSubject> catalogOperator(ClusterRecords records) {
        return subjects(records, CATALOG_OPERATOR);
    }

    static boolean runsOriginal(ClusterRecords records) {
        return deployments(records, OLM_OPERATOR).stream().anyMatch(InstallationCheck::isOriginal);
    }

    Stream<DoctorFinding> definitions() {
        List<String> missing = KINDS.stream()
                .map(kind -> kind.plural() + "." + kind.group())
                .filter(name -> records.get(Kind.CRD, Key.clusterScoped(name))
                        .filter(crd -> JsonTrees.isTrue(JsonTrees.condition(crd, "Established")))
                        .isEmpty())
                .toList();
        return missing.stream()
                .limit(1)
                .map(first -> DoctorFinding.of(
                        new FindingSubject(Kind.CRD, Key.clusterScoped(first)),
                        missing.size() == KINDS.size() ? "OLM is not installed" : "OLM's CRDs are incomplete",
                        "Apply crds.yaml",
                        "missing or not established: " + String.join(", ", missing)));
    }

    Stream<DoctorFinding> controllers() {
        return Stream.concat(
                Stream.of(OLM_OPERATOR, CATALOG_OPERATOR).flatMap(this::controller),
                deployments(records, OLM_OPERATOR).stream().limit(1).flatMap(this::companions));
    }

    private Stream<DoctorFinding> controller(String name) {
        List<ObjectNode> all = deployments(records, name);
        FindingSubject subject = subjects(records, name).getFirst();
        if (all.isEmpty()) {
            return Stream.of(DoctorFinding.of(
                    subject,
                    name + " is not deployed",
                    REAPPLY,
                    "no Deployment of this name has the label app=" + name));
        }
        List<ObjectNode> running = all.stream()
                .filter(deployment -> deployment.at("/spec/replicas").asInt(1) > 0)
                .toList();
        if (running.isEmpty()) {
            return Stream.of(
                    DoctorFinding.of(subject, name + " is scaled to zero", "Scale it up", "spec.replicas is 0"));
        }
        if (running.size() > 1) {
            return Stream.of(DoctorFinding.of(
                    subject,
                    "OLM is installed more than once, and the installations undo each other's work",
                    "Remove all but one",
                    "Deployments " + running.stream().map(Key::of).toList()));
        }
        return unready(name, running.getFirst()).stream();
    }

    private Optional<DoctorFinding> unready(String name, JsonNode deployment) {
        return Workloads.ailment(deployment).map(ailment -> {
            Optional<String> fault = Workloads.podFault(records.podsOf(deployment));
            return DoctorFinding.of(
                    FindingSubject.of(Kind.DEPLOYMENT, deployment),
                    name + " is not ready" + fault.map(text -> ": " + text).orElse(""),
                    "Mend what keeps its pod from starting; if nothing is named, read the pod's log",
                    ailment.message());
        });
    }

    private Stream<DoctorFinding> companions(JsonNode olmOperator) {
        Key packageServer = new Key(Key.of(olmOperator).namespace(), "packageserver");
        Stream.Builder<DoctorFinding> found = Stream.builder();
        if (records.csvs().stream().noneMatch(csv -> csv.key().equals(packageServer))) {
            found.add(DoctorFinding.of(
                    new FindingSubject(Kind.CSV, packageServer),
                    "packageserver is not installed, so there are no PackageManifests",
                    REAPPLY,
                    "the ClusterServiceVersion does not exist"));
        }
        if (isOriginal(olmOperator)) {
            found.add(DoctorFinding.of(
                            FindingSubject.of(Kind.DEPLOYMENT, olmOperator),
                            "this cluster runs the original OLM",
                            "None is needed",
                            "its command is /bin/olm")
                    .harmlessIf(true));
        }
        return found.build();
    }

    private static boolean isOriginal(JsonNode olmOperator) {
        return olmOperator
                .at("/spec/template/spec/containers/0/command/0")
                .asText()
                .equals("/bin/olm");
    }

    private static List<FindingSubject> subjects(ClusterRecords records, String name) {
        List<ObjectNode> all = deployments(records, name);
        return all.isEmpty()
                ? List.of(new FindingSubject(Kind.DEPLOYMENT, Key.clusterScoped(name)))
                : all.stream()
                        .map(found -> FindingSubject.of(Kind.DEPLOYMENT, found))
                        .toList();
    }

    private static List<ObjectNode> deployments(ClusterRecords records, String name) {
        return records.list(Kind.DEPLOYMENT, "", "app=" + name).stream()
                .filter(deployment -> Key.of(deployment).name().equals(name))
                .toList();
    }
}
