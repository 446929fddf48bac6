package io.olm4j.registry.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import grpc.health.v1.HealthOuterClass.HealthCheckResponse.ServingStatus;
import io.olm4j.document.DocumentLimits;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.GetAllProvidersRequest;
import io.olm4j.grpc.GetBundleInChannelRequest;
import io.olm4j.grpc.ListBundlesRequest;
import io.olm4j.grpc.RegistryGrpc;
import io.olm4j.registry.Samples;
import io.olm4j.testing.Command;
import io.restassured.RestAssured;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the packaged program, always with the heap that it has in a container of 256 MB. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeCommandIT {
    private static final int STREAMS = 64;

    @TempDir
    Path catalog;

    @TempDir
    Path scratch;

    @Test
    void namesAMissingDirectoryInOneLine() {
        Command result = run("serve", catalog.resolve("absent"));

        assertThat(result.exitCode()).isOne();
        assertThat(result.output()).isEqualTo("error: " + catalog + "/absent: no such file or directory");
    }

    @Test
    void namesAMalformedFileInTheTerminationLogToo() throws IOException {
        Files.writeString(catalog.resolve("a.yaml"), Samples.pkg("a"));
        Path broken = Files.writeString(catalog.resolve("b.yaml"), "schema: a\n  b: c\n");
        Path terminationLog = scratch.resolve("termination-log");

        Command result = run("serve", catalog, "-p", 0, "--address", "127.0.0.1", "-t", terminationLog);

        assertThat(result.exitCode()).isOne();
        assertThat(terminationLog)
                .content()
                .startsWith(broken + ":2: invalid YAML")
                .hasLineCount(1);
        assertThat(withoutProgress(result))
                .containsExactly("error: " + Files.readString(terminationLog).strip());
    }

    @Test
    void namesAPortThatIsTaken() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Command result = run("serve", catalog, "-p", taken.getLocalPort(), "--address", "127.0.0.1");

            assertThat(result.exitCode()).isOne();
            assertThat(result.output())
                    .startsWith("error: cannot listen on 127.0.0.1:" + taken.getLocalPort())
                    .hasLineCount(1);
        }
    }

    @Test
    void servesTheRestOfACatalogFromAPrebuiltIndex() throws IOException {
        Files.writeString(
                catalog.resolve("a.yaml"), Samples.pkg("a") + Samples.pkg("b").replace("1.0.0", "one"));
        assertThat(run("serve", catalog, "--cache-only", "--strict").exitCode()).isOne();
        run("serve", catalog, "--cache-only", "--cache-dir=" + scratch).successfulOutput();

        try (ServerProcess server = ServerProcess.olm4j(
                        "serve",
                        catalog,
                        "--cache-dir",
                        scratch,
                        "--debug",
                        "--cache-enforce-integrity=true",
                        "--pprof-addr",
                        "",
                        "--pprof-capture-profiles");
                Client client = server.connect()) {
            assertThat(client.packageNames()).containsExactly("a");
            assertThat(server.output())
                    .contains("a.yaml:27: package \"b\"", "not a semantic version")
                    .doesNotContain("Rebuilding");
            assertThat(RestAssured.get("http://127.0.0.1:" + server.port + "/metrics")
                            .asString())
                    .contains("olm4j_registry_invalid_packages 1.0");
        }
    }

    @Test
    void servesBundlesDirectlyAndThroughADatabaseFile() throws IOException {
        Path database = scratch.resolve("index.db");
        run("registry", "add", "-d", database, "-b", bundle("1.10.0") + "," + bundle("1.9.0"), "--mode=semver")
                .successfulOutput();

        try (ServerProcess direct =
                        ServerProcess.olm4j("serve", "--use-http", "--bundle", bundle("1.10.0"), bundle("1.9.0"));
                ServerProcess fromFile =
                        ServerProcess.olm4j("registry", "serve", "-d", database, "--skip-tls-verify")) {
            for (ServerProcess server : List.of(direct, fromFile)) {
                try (Client client = server.connect()) {
                    assertThat(client.ask(RegistryGrpc.getListBundlesMethod(), ListBundlesRequest.getDefaultInstance())
                                    .messages())
                            .map(bundle -> bundle.getCsvName() + "<" + bundle.getReplaces())
                            .containsExactly("a.v1.10.0<a.v1.9.0", "a.v1.9.0<");
                }
            }
        }
        Files.writeString(database, "SQLite format 3\0");
        assertThat(run("registry", "serve", "-d", database).output()).contains("opm migrate");
    }

    @Test
    void servesAConfigMap() throws IOException {
        try (ServerProcess server = ServerProcess.olm4j("serve", "--config-map", Samples.resource("configmap"));
                Client client = server.connect()) {
            assertThat(client.packageNames()).containsExactly("ghouls");
        }
    }

    @Test
    void outlastsStalledStreamsAndFinishesThemAfterSigterm() throws IOException {
        String manifest = "{\"kind\":\"Secret\",\"data\":\"" + "x".repeat(2 << 20) + "\"}";
        String skips = IntStream.range(0, 10_000).mapToObj(i -> "old-" + i).collect(Collectors.joining(", "));
        Files.writeString(
                catalog.resolve("a.yaml"),
                Samples.pkg("a").replace("image:", "#").replace("{name: a.v1", "{name: a.v1, skips: [" + skips + "]")
                        + "- {type: olm.gvk, value: {kind: A}}\n" + Samples.object(manifest));
        var head = GetBundleInChannelRequest.newBuilder()
                .setPkgName("a")
                .setChannelName("stable")
                .build();

        try (ServerProcess server = ServerProcess.olm4j("serve", catalog);
                Client other = server.connect();
                Client stalled = server.connect()) {
            assertThat(other.packageNames()).containsExactly("a");
            long before = server.anonymousBytes();
            List<Client.Call<?>> calls = new ArrayList<>();
            for (int i = 0; i < STREAMS; i++) {
                calls.add(stalled.send(RegistryGrpc.getListBundlesMethod(), ListBundlesRequest.getDefaultInstance()));
                calls.add(stalled.send(
                        RegistryGrpc.getGetChannelEntriesThatProvideMethod(),
                        GetAllProvidersRequest.newBuilder().setKind("A").build()));
            }
            calls.forEach(call -> call.headers.join());

            for (Client client : List.of(other, stalled)) {
                assertThat(client.health("")).isEqualTo(ServingStatus.SERVING);
                assertThat(client.packageNames()).containsExactly("a");
                assertThat(client.ask(RegistryGrpc.getGetBundleForChannelMethod(), head)
                                .messages())
                        .flatMap(Bundle::getObjectList)
                        .containsExactly(manifest);
            }
            assertThat(calls).noneMatch(call -> call.status.isDone());
            assertThat(server.anonymousBytes() - before).isLessThan((long) STREAMS * manifest.length() * 3 / 4);

            server.process.destroy();
            await().atMost(Duration.ofMinutes(1)).until(() -> server.output().contains("Stopping"));
            assertThat(calls.get(0).read().messages()).hasSize(1);
            assertThat(calls.get(1).read().messages()).hasSize(10_001);
        }
    }

    @Test
    void completesManyStreamsAtOnce() throws IOException {
        String manifest = "{\"data\":\"" + "x".repeat(100_000) + "\"}";
        Files.writeString(
                catalog.resolve("a.yaml"),
                IntStream.range(0, 10)
                        .mapToObj(i -> Samples.pkg("p" + i).replace("image:", "#") + Samples.object(manifest))
                        .collect(Collectors.joining()));

        try (ServerProcess server = ServerProcess.olm4j("serve", catalog);
                Client client = server.connect()) {
            List<Client.Call<Bundle>> calls = Stream.generate(() -> client.send(
                                    RegistryGrpc.getListBundlesMethod(), ListBundlesRequest.getDefaultInstance())
                            .resume())
                    .limit(STREAMS)
                    .toList();

            assertThat(client.packageNames()).hasSize(10);
            assertThat(calls)
                    .allSatisfy(call -> assertThat(call.read().messages())
                            .hasSize(10)
                            .allMatch(bundle -> bundle.getObject(0).equals(manifest)));
        }
    }

    static Stream<Arguments> refusesPastALimit() {
        int nearlyAll = DocumentLimits.BYTES - 1000;
        String aliases = IntStream.range(1, 30)
                .mapToObj(i -> "k" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "]\n")
                .collect(Collectors.joining("", "k0: &a0 x\n", ""));
        return Stream.of(
                limit("long YAML", "larger than the limit", () -> "a: " + "x".repeat(DocumentLimits.BYTES)),
                limit("long JSON", "larger than the limit", () -> "{\"a\": \"" + "x".repeat(DocumentLimits.BYTES)),
                limit("deep", "nested deeper", () -> "{\"a\": " + "[".repeat(nearlyAll)),
                limit("many values", "limit of 250000 values", () -> "- a: é\n".repeat(nearlyAll / 8)),
                limit("many aliases", "aliases expanded", () -> aliases),
                limit(
                        "long aliases",
                        "aliases expanded",
                        () -> "a: &a " + "日".repeat(1 << 20) + "\nb: [" + "*a,".repeat(99) + "]"));
    }

    @ParameterizedTest
    @MethodSource
    void refusesPastALimit(String message, Supplier<String> content) throws IOException {
        Path file = Files.writeString(catalog.resolve("a"), content.get());
        Files.copy(file, catalog.resolve("b"));

        Command result = run("serve", catalog, "--cache-only");

        assertThat(withoutProgress(result))
                .singleElement()
                .asString()
                .startsWith("error: " + file + ":")
                .contains(message);
    }

    @Test
    void takesDocumentsJustUnderTheLimit() throws IOException {
        String object = Samples.object("{\"data\":\"" + "x".repeat(DocumentLimits.BYTES / 4 * 3 - 1000) + "\"}");
        Files.writeString(catalog.resolve("a"), Samples.pkg("a") + object);
        Files.writeString(catalog.resolve("b"), Samples.pkg("b") + object);

        assertThat(run("serve", catalog, "--cache-only").successfulOutput())
                .endsWith("Indexed 2 packages with 2 bundles");
    }

    private static Arguments limit(String name, String message, Supplier<String> content) {
        return argumentSet(name, message, content);
    }

    private Path bundle(String version) throws IOException {
        Path bundle = scratch.resolve(version);
        Files.writeString(Files.createDirectories(bundle.resolve("metadata")).resolve("annotations.yaml"), """
                annotations:
                  operators.operatorframework.io.bundle.mediatype.v1: registry+v1
                  operators.operatorframework.io.bundle.package.v1: a
                  operators.operatorframework.io.bundle.channels.v1: stable
                """);
        Files.writeString(
                Files.createDirectories(bundle.resolve("manifests")).resolve("csv.yaml"), """
                apiVersion: operators.coreos.com/v1alpha1
                kind: ClusterServiceVersion
                metadata: {name: a.v%1$s}
                spec: {version: %1$s}
                """.formatted(version));
        return bundle;
    }

    private static Stream<String> withoutProgress(Command result) {
        return result.output().lines().filter(line -> !line.contains("Listening on") && !line.contains("Loading the"));
    }

    private static Command run(Object... arguments) {
        return Command.run(ServerProcess.registry(arguments).toArray());
    }

    @Test
    void editsAtTheSameTimeLoseNothing() throws IOException {
        List<Process> edits = new ArrayList<>();
        for (String version : List.of("1.0.0", "1.1.0", "1.2.0")) {
            edits.add(new ProcessBuilder(
                            ServerProcess.registry("add", "-d", catalog, "--mode=semver", "-b", bundle(version)))
                    .inheritIO()
                    .start());
        }

        assertThat(edits).allMatch(edit -> edit.onExit().join().exitValue() == 0);
        assertThat(run("serve", catalog, "--cache-only").successfulOutput()).endsWith("with 3 bundles");
        assertThat(catalog.toFile().list()).containsOnly("a");
    }

    @Test
    void anEditThatIsTerminatedWhileItWaitsForItsTurnChangesNothing() throws IOException {
        Path file = Files.writeString(catalog.resolve("b.yaml"), Samples.pkg("b"));
        Path lock = catalog.resolve("..olm4j-lock");
        try (FileChannel other = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = other.lock()) {
            Process edit = new ProcessBuilder(ServerProcess.registry("add", "-d", catalog, "-b", bundle("1.0.0")))
                    .inheritIO()
                    .start();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.readAllLines(Path.of("/proc/locks")).stream()
                            .anyMatch(line -> line.contains("->") && line.contains(" " + edit.pid() + " ")));

            edit.destroy();

            assertThat(edit.onExit().join().exitValue()).isNotZero();
        }
        assertThat(catalog.toFile().list()).containsOnly("b.yaml", "..olm4j-lock");
        assertThat(file).hasContent(Samples.pkg("b"));
    }
}
