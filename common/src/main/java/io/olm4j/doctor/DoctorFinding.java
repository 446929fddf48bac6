package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.diagnosis.Diagnosis;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Something that the doctor has to say about one object.
 *
 * @param suspects objects whose own fault, if they have one, is the cause of this one
 * @param harmless whether it is only a note, which needs no action and does not affect the exit code
 */
public record DoctorFinding(
        FindingSubject subject,
        Diagnosis diagnosis,
        List<String> evidence,
        List<FindingSubject> suspects,
        boolean harmless) {
    public static DoctorFinding of(FindingSubject subject, String cause, String remedy, String... evidence) {
        return of(subject, new Diagnosis(cause, remedy), evidence);
    }

    public static DoctorFinding of(FindingSubject subject, Diagnosis diagnosis, String... evidence) {
        return new DoctorFinding(subject, diagnosis, List.of(), List.of(), false).shownBy(Arrays.asList(evidence));
    }

    /** A condition as evidence; empty if it is a missing node. */
    static String describe(JsonNode condition) {
        if (condition.isMissingNode()) {
            return "";
        }
        String reason = condition.path("reason").asText();
        return "condition " + condition.path("type").asText() + " is "
                + condition.path("status").asText()
                + (reason.isEmpty() ? "" : " (" + reason + ")")
                + (condition.has("message") ? ": " + condition.path("message").asText() : "");
    }

    DoctorFinding shownBy(List<String> more) {
        List<String> all = Stream.concat(evidence.stream(), more.stream())
                .filter(line -> !line.isBlank())
                .distinct()
                .toList();
        return new DoctorFinding(subject, diagnosis, all, suspects, harmless);
    }

    DoctorFinding suspecting(List<FindingSubject> others) {
        return new DoctorFinding(subject, diagnosis, evidence, others, harmless);
    }

    public DoctorFinding harmlessIf(boolean condition) {
        return new DoctorFinding(subject, diagnosis, evidence, suspects, condition);
    }
}
