package io.olm4j.k8s.simulator;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.k8s.sample.Greeter;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns a pod into the local command that does the same work. */
final class PodPrograms {

    static final String CATALOG_LABEL = "olm.catalogSource";

    private static final Pattern VARIABLE = Pattern.compile("\\$\\((\\w+)\\)");
    private static final Set<String> OPERATORS = Set.of("olm-operator", "catalog-operator");
    private static final Set<String> SERVERS = Set.of("packageserver", "greeter");

    private final KubernetesClient client;
    private final Path executables;
    private final Path state;

    PodPrograms(KubernetesClient client, Path executables, Path state) {
        this.client = client;
        this.executables = executables;
        this.state = state;
    }

    static boolean isLocal(Pod pod) {
        return OPERATORS.contains(container(pod).getName()) || needsService(pod);
    }

    static boolean needsService(Pod pod) {
        return SERVERS.contains(container(pod).getName()) || isCatalog(pod);
    }

    Process start(String workload, Pod pod, String imageId, String address) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(Files.createDirectories(state.resolve("pods")), workload);
        Redirect log =
                Redirect.appendTo(state.resolve("logs/" + workload + ".log").toFile());
        ProcessBuilder process = new ProcessBuilder()
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log);
        Map<String, String> environment = process.environment();
        for (EnvVar variable : container(pod).getEnv()) {
            if (variable.getValueFrom() != null) {
                environment.put(variable.getName(), pod.getMetadata().getNamespace()); // the only field that ours read
            } else if (variable.getValue() != null) {
                environment.put(variable.getName(), variable.getValue());
            }
        }
        environment.put("OLM4J_DIAL_SERVICE_IP", "true");
        environment.put("BIND_ADDRESS", address);
        environment.put("OLM4J_BUNDLE_PULL", "direct"); // no node could pull a bundle
        environment.put("CERT_DIR", folder.toString());
        if (OPERATORS.contains(container(pod).getName())) {
            environment.put("QUARKUS_HTTP_HOST", address);
            environment.put("QUARKUS_HTTP_PORT", "0");
            environment.put("QUARKUS_HTTP_SSL_PORT", "0");
        }
        return process.command(
                        isCatalog(pod)
                                ? catalog(imageId, folder, address, log)
                                : application(pod, folder, address, environment))
                .start();
    }

    private List<String> catalog(String image, Path folder, String address, Redirect log)
            throws IOException, InterruptedException {
        String registry = executables.resolve("registry").toString();
        Process render = new ProcessBuilder(registry, "render", "--use-http", image)
                .redirectOutput(folder.resolve("catalog.json").toFile())
                .redirectError(log)
                .start();
        if (render.waitFor() != 0) {
            throw new IOException("cannot read the catalog image " + image);
        }
        return List.of(registry, "serve", folder.toString(), "--address", address);
    }

    private List<String> application(Pod pod, Path folder, String address, Map<String, String> environment)
            throws IOException {
        String name = container(pod).getName();
        if (SERVERS.contains(name)) {
            saveCertificate(pod.getMetadata().getNamespace(), name + "-service-cert", folder);
        }
        if (name.equals("greeter")) {
            return List.of(
                    System.getProperty("java.home") + "/bin/java",
                    "-XX:TieredStopAtLevel=1",
                    "-Xmx64m",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Greeter.class.getName());
        }
        List<String> command = new ArrayList<>(List.of(executables.resolve(name).toString()));
        container(pod)
                .getArgs()
                .forEach(argument -> command.add(
                        VARIABLE.matcher(argument).replaceAll(found -> environment.getOrDefault(found.group(1), ""))));
        if (name.equals("packageserver")) {
            command.addAll(List.of("--bind-address", address, "--cert-dir", folder.toString()));
        }
        return command;
    }

    private void saveCertificate(String namespace, String secretName, Path folder) throws IOException {
        Secret secret =
                client.secrets().inNamespace(namespace).withName(secretName).get();
        if (secret == null) {
            throw new IOException("the Secret " + secretName + " is missing");
        }
        for (String part : List.of("crt", "key")) {
            Files.write(
                    folder.resolve("apiserver." + part),
                    Base64.getDecoder().decode(secret.getData().get("tls." + part)));
        }
    }

    private static boolean isCatalog(Pod pod) {
        return !pod.getMetadata().getLabels().getOrDefault(CATALOG_LABEL, "").isEmpty();
    }

    private static Container container(Pod pod) {
        return pod.getSpec().getContainers().getFirst();
    }
}
