package io.olm4j.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.olm4j.bundle.BundleFinding.Effect;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BundleTest {
    private static final LogSeal SEAL = LogSeal.create();

    private final Map<String, byte[]> files = new HashMap<>();

    @BeforeEach
    void minimalBundle() {
        put("manifests/csv.yaml", "kind: ClusterServiceVersion\nmetadata: {name: kettle.v1}");
        put(
                "metadata/annotations.yaml",
                "annotations:\n  " + Bundle.PACKAGE + ": kettle\n  " + Bundle.CHANNELS + ": a, b");
    }

    @Test
    void keepsEveryDocumentAndPassesOverStrayFiles() throws IOException {
        put("manifests/access.yaml", "---\n---\nkind: Role\nunknown: kept\n---\nkind: RoleBinding\n---\n");
        put("manifests/README.md", "Just words.");
        put("manifests/.swap.yaml", "{");
        put("manifests/nested/more.yaml", "kind: Secret");

        Bundle bundle = Bundle.read(bundleFiles());

        assertThat(bundle.manifests())
                .extracting(Manifest::file, Manifest::kind)
                .containsExactly(
                        tuple("access.yaml", "Role"),
                        tuple("access.yaml", "RoleBinding"),
                        tuple("csv.yaml", "ClusterServiceVersion"));
        assertThat(bundle.manifests().getFirst().object().path("unknown").asText())
                .isEqualTo("kept");
        assertThat(bundle.channels()).containsExactly("a", "b");
    }

    @Test
    void recognisesMetadataByContentInAnyCase() throws IOException {
        put("metadata/properties.yaml", "\uFEFFDependencies:\r\n- Type: olm.label\r\n  Value: {label: x}\r\n");

        Bundle bundle = Bundle.read(bundleFiles());

        assertThat(bundle.dependencies()).extracting(BundleDeclaration::type).containsExactly("olm.label");
        assertThat(bundle.properties()).isEmpty();
    }

    @Test
    void brokenDependenciesStopRenderingButNotInstalling() throws IOException {
        put("metadata/needs", "dependencies:\n- type: a\n    value: b");

        assertThat(Bundle.read(bundleFiles()).packageName()).isEqualTo("kettle");
        assertThatThrownBy(() -> new BundleReader(bundleFiles()).requireFreeOf(Effect.NOT_RENDERABLE))
                .hasMessageStartingWith("kettle: metadata/needs:3: ");
    }

    @Test
    void aManifestThatCannotBeReadStopsInstalling() {
        put("manifests/csv.yaml", "Kind: ClusterServiceVersion");

        assertThatThrownBy(() -> Bundle.read(bundleFiles()))
                .hasMessageStartingWith("kettle: manifests/csv.yaml:1: the object has no \"kind\"");
    }

    @Test
    void anUnquotedChannelIsNotTakenForANumber() throws IOException {
        put(
                "metadata/annotations.yaml",
                "annotations:\n  " + Bundle.PACKAGE + ": kettle\n  " + Bundle.CHANNELS + ": 4.10");

        assertThat(new BundleReader(bundleFiles()).findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).endsWith("put it in quotes"));
    }

    @Test
    void limitsHoldForTheWholeBundle() {
        String aliases = "a: &a [%s]\nb: [%s]\nkind: ConfigMap\n---\n".formatted("1,".repeat(9_000), "*a,".repeat(20));
        put("manifests/inflated.yaml", aliases.repeat(5));
        assertThatThrownBy(() -> Bundle.read(bundleFiles()))
                .hasMessageContaining("inflated.yaml takes the bundle past");

        files.put("manifests/huge.yaml", new byte[BundleFiles.MAX_BYTES]);
        assertThatThrownBy(this::bundleFiles).hasMessageEndingWith("limit of 32 MiB");
    }

    @Test
    void severalMegabytesPassThroughALogWithOtherLines() throws IOException {
        files.put("manifests/noise", noise(5 << 20));
        String log = "a warning\n" + log().replace("\n", "\r\nanother line\n");

        assertThat(read(log).files()).containsExactlyInAnyOrderEntriesOf(files);
    }

    @Test
    void aLogThatIsRotatedCutOrChangedIsRefused() throws IOException {
        files.put("manifests/noise", noise(10_000));
        String log = log();

        assertThatThrownBy(() -> read(log.substring(log.indexOf('\n'))))
                .isInstanceOf(EOFException.class)
                .hasMessageEndingWith("lacks line 1 of the bundle");
        assertThatThrownBy(() -> read(log.substring(0, 9_000))).isInstanceOf(EOFException.class);
        assertThatThrownBy(() -> read(log.substring(0, 5_000) + "AAAA" + log.substring(5_004)))
                .hasMessageContaining("damaged");
    }

    @Test
    void aLogShowsNothingToAnybodyButItsRecipient() throws IOException {
        String log = log();
        byte[] logged = Base64.getDecoder().decode(log.strip().split(" ")[2]);

        assertThatThrownBy(() -> BundleFiles.ofArchive(new ByteArrayInputStream(logged), "kettle"))
                .isInstanceOf(BundleException.class);
        assertThatThrownBy(
                        () -> BundleLog.read(new ByteArrayInputStream(log.getBytes(UTF_8)), LogSeal.create(), "kettle"))
                .hasMessageEndingWith("sealed for another reader");
        assertThat(log()).isNotEqualTo(log);
    }

    @Test
    void aBundleThatWouldOverflowTheLogIsRefused() {
        files.put("manifests/noise", noise(7 << 20));

        assertThatThrownBy(this::log).hasMessageContaining("larger than the 7 MiB that a pod can hand over");
    }

    private static byte[] noise(int size) {
        byte[] noise = new byte[size];
        new Random(1).nextBytes(noise);
        return noise;
    }

    private String log() throws IOException {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        BundleLog.write(bundleFiles(), SEAL.recipient(), log);
        return log.toString(UTF_8);
    }

    private static BundleFiles read(String log) throws IOException {
        return BundleLog.read(new ByteArrayInputStream(log.getBytes(UTF_8)), SEAL, "kettle");
    }

    private void put(String path, String content) {
        files.put(path, content.getBytes(UTF_8));
    }

    private BundleFiles bundleFiles() throws BundleException {
        return BundleFiles.of("kettle", files);
    }
}
