package io.olm4j.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.olm4j.image.ImageException.Kind;
import io.olm4j.testing.Command;
import io.olm4j.testing.TestImage;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistryTlsTest {
    private static final char[] PASSWORD = "password".toCharArray();

    private static SSLContext selfSigned;
    private static Path authority;

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("key.p12");
        String arguments = "-genkeypair -alias a -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass password";
        Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
        Command.run("sh", "-c", "\"$0\" " + arguments + " -keystore \"$1\"", keytool, file)
                .successfulOutput();
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD);
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(keys, PASSWORD);
        selfSigned = SSLContext.getInstance("TLS");
        selfSigned.init(managers.getKeyManagers(), null, null);
        String encoded =
                Base64.getMimeEncoder().encodeToString(keys.getCertificate("a").getEncoded());
        authority = Files.writeString(
                folder.resolve("ca.pem"), "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
    }

    @Test
    void trustsAnUnknownCertificateOnlyWhenToldTo() throws Exception {
        try (ScriptedRegistry registry = ScriptedRegistry.withTls(selfSigned);
                HttpClient trusting = HttpClient.newBuilder()
                        .sslContext(RegistryTls.context(false, authority))
                        .build()) {
            TestImage image = TestImage.of(Map.of());
            ImageReference reference = registry.serve(image);

            assertThatThrownBy(() -> resolve(RegistryAccess.secure(), reference))
                    .hasFieldOrPropertyWithValue("kind", Kind.UNTRUSTED);
            assertThat(resolve(RegistryAccess.secure().withSkipTlsVerify(true), reference))
                    .isEqualTo(image.digest());
            HttpRequest request = HttpRequest.newBuilder(URI.create("https://" + registry.host() + "/v1"))
                    .build();
            assertThat(trusting.send(request, BodyHandlers.ofString()).body()).isEqualTo(image.manifest());
        }
    }

    @Test
    void neverSendsALoginFromHttpsToPlainHttp() throws IOException {
        try (ScriptedRegistry registry = ScriptedRegistry.withTls(selfSigned);
                ScriptedRegistry plain = new ScriptedRegistry()) {
            ImageReference reference = registry.serve(TestImage.of(Map.of()));
            registry.script = exchange -> ScriptedRegistry.answer(
                    exchange, 401, "WWW-Authenticate", "Bearer realm=\"http://" + plain.host() + "/token\"");

            assertThatThrownBy(() -> resolve(RegistryAccess.secure().withSkipTlsVerify(true), reference))
                    .hasMessageEndingWith("which has no TLS");
            assertThat(plain.authorizations).isEmpty();
        }
    }

    private static String resolve(RegistryAccess access, ImageReference reference) throws IOException {
        try (ImagePuller puller = new ImagePuller(access)) {
            return puller.resolve(reference, Credentials.none());
        }
    }
}
