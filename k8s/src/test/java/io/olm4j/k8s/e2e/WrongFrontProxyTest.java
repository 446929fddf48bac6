package io.olm4j.k8s.e2e;

import static io.olm4j.k8s.e2e.support.Cluster.assumeRealPods;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.k8s.e2e.support.Doctor;
import io.olm4j.k8s.e2e.support.PackageServer;
import io.olm4j.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The API server has the flags of the aggregation layer, but packageserver cannot believe it. */
@Tag("long")
class WrongFrontProxyTest {
    private static final Path PKI = Path.of(System.getenv("TESTCLUSTER_DIR"), "pki");
    private static final Path CERTIFICATE = PKI.resolve("front-proxy-client.crt");
    private static final String READER = "role/extension-apiserver-authentication-reader";

    @BeforeAll
    static void needsAnAggregationLayer() {
        assumeRealPods();
    }

    @AfterAll
    static void recovers() {
        eventually(() -> assertThat(PackageServer.status().phase()).isEqualTo(CsvPhase.SUCCEEDED));
    }

    /** The API server reloads its certificate when the file changes. */
    @Test
    void aWrongCaIsToldFromANameThatIsNotAllowed(@TempDir Path folder) throws IOException {
        Path good = Files.copy(CERTIFICATE, folder.resolve("good.crt"));
        try {
            issue("front-proxy-client");
            assertDiagnosed("is expired or not signed by its --requestheader-client-ca-file. Issue");

            issue("stranger", "-CA", PKI.resolve("front-proxy-ca.crt"), "-CAkey", PKI.resolve("front-proxy-ca.key"));
            restartPackageServer();
            assertDiagnosed("is not among its --requestheader-allowed-names", "Add the certificate's common name");
        } finally {
            Files.copy(good, CERTIFICATE, REPLACE_EXISTING);
        }
    }

    @Test
    void aMissingRightIsNamed() {
        letReadersRead("ungranted");
        try {
            restartPackageServer();

            assertDiagnosed("RBAC does not let its ServiceAccount read ConfigMap");
        } finally {
            letReadersRead("configmaps");
        }
    }

    private static void restartPackageServer() {
        kubectl("-n", "olm", "delete", "pods", "-l", "app=packageserver").successfulOutput();
    }

    private static void assertDiagnosed(String... diagnosis) {
        eventually(() -> assertThat(PackageServer.status().message()).contains(diagnosis));
        eventually(
                () -> assertThat(Doctor.fromLaptop().report().at("/findings/0").toString())
                        .contains(diagnosis[0].replaceFirst("\\. .*", "")));
    }

    /** Without a signer, the certificate is its own. */
    private static void issue(String name, Object... signer) {
        Stream<Object> request = Stream.of(
                "openssl",
                "req",
                "-x509",
                "-subj",
                "/CN=" + name,
                "-key",
                PKI.resolve("front-proxy-client.key"),
                "-addext",
                "extendedKeyUsage=clientAuth",
                "-out",
                CERTIFICATE);
        Command.run(Stream.concat(request, Stream.of(signer)).toArray()).successfulOutput();
    }

    private static void letReadersRead(String resource) {
        String patch = "[{op: replace, path: /rules/0/resources, value: [" + resource + "]}]";
        kubectl("-n", "kube-system", "patch", READER, "--type=json", "-p", patch)
                .successfulOutput();
    }
}
