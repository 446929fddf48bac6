package io.olm4j.doctor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What an examination has found. Root causes come first, and each other finding after the one that it follows from. */
public record DoctorReport(List<DoctorFinding> findings, List<DoctorFinding> notes) {
    public static DoctorReport of(List<DoctorFinding> all) {
        List<DoctorFinding> left =
                new ArrayList<>(all.stream().filter(found -> !found.harmless()).toList());
        List<DoctorFinding> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            List<DoctorFinding> next = left.stream()
                    .filter(found -> causeOf(found, left).isEmpty())
                    .toList();
            // Of two that suspect each other, the one that was found first is the more basic.
            ordered.addAll(next.isEmpty() ? List.of(left.getFirst()) : next);
            left.removeAll(ordered);
        }
        return new DoctorReport(
                ordered, all.stream().filter(DoctorFinding::harmless).toList());
    }

    /** Messages come from catalogs and pods, so none may move the terminal's cursor or pose as a line of ours. */
    public String text() {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < findings.size(); i++) {
            String follows = causeOf(i)
                    .map(cause -> " (follows from " + (findings.indexOf(cause) + 1) + ")")
                    .orElse("");
            describe(lines, (i + 1) + ". " + findings.get(i).subject() + follows, findings.get(i));
        }
        notes.forEach(note -> describe(lines, "Note: " + note.subject(), note));
        lines.add(findings.isEmpty() ? "No faults found." : "Faults found: " + findings.size() + ".");
        return String.join("\n", lines.stream().map(Printable::line).toList());
    }

    public ObjectNode json() {
        ObjectNode report = JsonTrees.object();
        report.putArray("findings");
        report.putArray("notes").addAll(notes.stream().map(DoctorReport::json).toList());
        for (int i = 0; i < findings.size(); i++) {
            ObjectNode finding = json(findings.get(i));
            causeOf(i).ifPresent(cause -> finding.set("followsFrom", json(cause.subject())));
            report.withArrayProperty("findings").add(finding);
        }
        return report;
    }

    private Optional<DoctorFinding> causeOf(int position) {
        return causeOf(findings.get(position), findings.subList(0, position));
    }

    private static Optional<DoctorFinding> causeOf(DoctorFinding finding, List<DoctorFinding> among) {
        return finding.suspects().stream()
                .flatMap(suspect ->
                        among.stream().filter(other -> other.subject().equals(suspect)))
                .findFirst();
    }

    private static void describe(List<String> lines, String heading, DoctorFinding finding) {
        lines.add(heading);
        lines.add("   Cause:    " + finding.diagnosis().cause());
        finding.evidence().forEach(line -> lines.add("   Evidence: " + line.strip()));
        lines.add("   Remedy:   " + finding.diagnosis().remedy() + ".");
        lines.add("");
    }

    private static ObjectNode json(DoctorFinding finding) {
        return JsonTrees.object()
                .<ObjectNode>set("object", json(finding.subject()))
                .put("cause", finding.diagnosis().cause())
                .<ObjectNode>set("evidence", JsonTrees.array(finding.evidence()))
                .put("remedy", finding.diagnosis().remedy());
    }

    private static ObjectNode json(FindingSubject subject) {
        return JsonTrees.object()
                .put("kind", subject.kind().name())
                .put("namespace", subject.key().namespace())
                .put("name", subject.key().name());
    }
}
