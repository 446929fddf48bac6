package io.olm4j.k8s.e2e.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.testing.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** The processes of the embedded cluster. From outside a container, even its first process can be killed. */
public final class Node {

    public static final Path FOLDER = Path.of(System.getenv("TESTCLUSTER_DIR"));

    private Node() {}

    public static ProcessHandle apiServer() {
        return only(process -> process.info().command().orElse("").endsWith("/kube-apiserver"));
    }

    /** The process of a pod that has only one. */
    public static ProcessHandle processOf(String pod) {
        return only(process -> environment(process).contains("HOSTNAME=" + pod));
    }

    public static void freeze(ProcessHandle process) {
        signal(process, "STOP").successfulOutput();
    }

    /** The kubelet may have killed it meanwhile. */
    public static void thaw(ProcessHandle process) {
        Command sent = signal(process, "CONT");
        if (process.isAlive()) {
            sent.successfulOutput();
        }
    }

    private static Command signal(ProcessHandle process, String name) {
        return Command.run("bash", "-c", "kill -%s %d".formatted(name, process.pid()));
    }

    private static ProcessHandle only(Predicate<ProcessHandle> wanted) {
        List<ProcessHandle> found = root().descendants().filter(wanted).toList();
        assertThat(found).hasSize(1);
        return found.getFirst();
    }

    private static ProcessHandle root() {
        try {
            String pid = Files.readString(FOLDER.resolve("pids/node")).split(" ", -1)[0];
            return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> environment(ProcessHandle process) {
        try {
            return List.of(Files.readString(Path.of("/proc/" + process.pid(), "environ"), ISO_8859_1)
                    .split("\0", -1));
        } catch (IOException _) {
            return List.of(); // It has ended.
        }
    }
}
