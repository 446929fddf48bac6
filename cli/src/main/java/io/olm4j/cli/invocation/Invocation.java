package io.olm4j.cli.invocation;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.commandline.ProgramVersion;
import io.olm4j.controller.KubeconfigClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** One run of the program: the flags that every command takes, its terminal, and its cluster once that is asked for. */
@Command(
        name = "kubectl-olm",
        description = "Finds, installs, reviews, mirrors and removes operators.",
        mixinStandardHelpOptions = true,
        versionProvider = ProgramVersion.class,
        scope = ScopeType.INHERIT,
        sortOptions = false)
public final class Invocation implements AutoCloseable {
    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "Default: that of the kubeconfig's context.")
    String namespace = "";

    @Option(
            names = {"-A", "--all-namespaces"},
            scope = ScopeType.INHERIT,
            description = "For search, list and export: look in every namespace.")
    boolean everywhere;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            scope = ScopeType.INHERIT,
            description = "json, yaml or wide.")
    OutputFormat format = OutputFormat.TEXT;

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Default: as kubectl.")
    String kubeconfig = "";

    @Option(
            names = "--context",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "Default: the kubeconfig's current context.")
    String context = "";

    private final KubernetesSerialization serialization;
    private final Terminal terminal;
    private @Nullable ClusterAccess cluster;

    public Invocation(KubernetesSerialization serialization, Terminal terminal) {
        this.serialization = serialization;
        this.terminal = terminal;
    }

    public Terminal terminal() {
        return terminal;
    }

    public OutputFormat format() {
        return format;
    }

    public synchronized ClusterAccess cluster() {
        if (cluster == null) {
            if (!kubeconfig.isEmpty()) {
                if (!Files.isReadable(Path.of(kubeconfig))) {
                    throw CommandException.failed("--kubeconfig: cannot read " + kubeconfig);
                }
                System.setProperty("kubeconfig", kubeconfig);
            }
            cluster = new ClusterAccess(KubeconfigClient.connect(serialization, context), terminal);
        }
        return cluster;
    }

    /** For a command that works in one namespace. */
    public String namespace() {
        if (everywhere) {
            throw CommandException.failed("this command works in one namespace; name it with -n in place of -A");
        }
        return namespace.isEmpty() ? cluster().defaultNamespace() : namespace;
    }

    /** The namespace, or an empty text for all. */
    public String scope() {
        return everywhere ? "" : namespace();
    }

    /** For a command that needs no cluster, or looks at all of it by default. */
    public Optional<String> namedNamespace() {
        return Optional.of(namespace).filter(name -> !name.isEmpty() && !everywhere);
    }

    /** Prints the data if JSON or YAML is asked for, and otherwise has the text printed. */
    public void print(JsonNode data, Runnable text) {
        if (format.isData()) {
            terminal.data(format, data);
        } else {
            text.run();
        }
    }

    /** Prints what leads up to a question, and keeps it out of the way of JSON or YAML. */
    public void tell(String line) {
        if (format.isData()) {
            terminal.aside(line);
        } else {
            terminal.change(line);
        }
    }

    @Override
    public synchronized void close() {
        terminal.progress("");
        if (cluster != null) {
            cluster.close();
        }
    }
}
