package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.Csv;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.stream.Stream;

/** Whether each namespace that has or wants operators has the one OperatorGroup that they need. */
record GroupCheck(ClusterRecords records) {
    Stream<DoctorFinding> groups() {
        return Stream.concat(
                        records.all(Kind.SUBSCRIPTION).stream()
                                .map(subscription -> Key.of(subscription).namespace()),
                        records.csvs().stream()
                                .filter(csv -> !csv.meta().deleting())
                                .map(Csv::namespace))
                .distinct()
                .sorted()
                .flatMap(this::examine);
    }

    private Stream<DoctorFinding> examine(String namespace) {
        FindingSubject subject = FindingSubject.namespace(namespace);
        List<ObjectNode> groups = records.all(Kind.OPERATOR_GROUP).stream()
                .filter(group -> Key.of(group).namespace().equals(namespace))
                .toList();
        if (groups.isEmpty()) {
            return Stream.of(DoctorFinding.of(
                    subject,
                    "it has no OperatorGroup, so no operator can be installed in it",
                    "Create one",
                    "it has a Subscription or a ClusterServiceVersion"));
        }
        if (groups.size() > 1) {
            return Stream.of(DoctorFinding.of(
                    subject,
                    "it has several OperatorGroups, so no operator can be installed in it",
                    "Keep only one",
                    "OperatorGroups "
                            + groups.stream().map(group -> Key.of(group).name()).toList()));
        }
        JsonNode group = groups.getFirst();
        return group.at("/status/conditions")
                .valueStream()
                .filter(JsonTrees::isTrue)
                .map(fault -> DoctorFinding.of(
                        subject,
                        "its OperatorGroup " + Key.of(group).name() + " cannot be used: "
                                + fault.path("message").asText(),
                        "Mend the OperatorGroup, or create what it names",
                        DoctorFinding.describe(fault)));
    }
}
