package io.olm4j.k8s.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The writes that the API server has carried out, in the order of their arrival. */
public record AuditLog(List<Write> writes) {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Path FILE = Node.FOLDER.resolve("audit.log");

    /** The pod is empty unless a ServiceAccount wrote. */
    public record Write(Instant received, String user, String pod, String verb, String resource, String name) {

        public boolean renewsLease() {
            return resource.equals("leases");
        }

        boolean deletesPod(String other) {
            return verb.equals("delete") && resource.equals("pods") && name.equals(other);
        }
    }

    /** Where the log ends now. A long run polls only what comes after that. */
    public static long end() {
        return FILE.toFile().length();
    }

    public static AuditLog read() throws IOException {
        return readFrom(0);
    }

    public static AuditLog readFrom(long position) throws IOException {
        List<Write> writes = new ArrayList<>();
        for (String line : wholeLinesFrom(position)) {
            JsonNode event = JSON.readTree(line);
            if (event.at("/responseStatus/code").asInt() / 100 == 2
                    && !event.path("requestURI").asText().contains("dryRun=")) {
                writes.add(new Write(
                        Instant.parse(event.path("requestReceivedTimestamp").asText()),
                        event.at("/user/username").asText(),
                        event.at("/user/extra/authentication.kubernetes.io~1pod-name/0")
                                .asText(),
                        event.path("verb").asText(),
                        event.at("/objectRef/resource").asText(),
                        event.at("/objectRef/name").asText()));
            }
        }
        writes.sort(Comparator.comparing(Write::received));
        return new AuditLog(writes);
    }

    public AuditLog of(String controller) {
        return new AuditLog(writes.stream()
                .filter(write -> write.pod().startsWith(controller + "-"))
                .filter(write -> !write.resource().endsWith("reviews"))
                .toList());
    }

    /** Those by a pod other than the last one to write the lease, apart from shutting that one out. */
    public List<Write> withoutTheLease() {
        List<Write> found = new ArrayList<>();
        String leader = "";
        for (Write write : writes) {
            if (write.renewsLease()) {
                leader = write.pod();
            } else if (!write.pod().equals(leader) && !write.deletesPod(leader)) {
                found.add(write);
            }
        }
        return found;
    }

    /** The time until the next write that does more than win or renew a lease, by any pod but one. */
    public Optional<Duration> untilWork(Instant since, String exceptPod) {
        return writes.stream()
                .filter(write -> write.received().isAfter(since))
                .filter(write -> !write.renewsLease() && !write.pod().equals(exceptPod))
                .filter(write -> !write.deletesPod(exceptPod))
                .findFirst()
                .map(write -> Duration.between(since, write.received()));
    }

    /** The API server may be in the middle of a line at either end. */
    private static List<String> wholeLinesFrom(long position) throws IOException {
        try (InputStream log = Files.newInputStream(FILE)) {
            log.skipNBytes(position);
            String text = new String(log.readAllBytes(), UTF_8);
            return text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .skip(position == 0 ? 0 : 1)
                    .toList();
        }
    }
}
