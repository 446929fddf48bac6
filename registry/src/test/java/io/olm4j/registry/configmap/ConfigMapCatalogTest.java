package io.olm4j.registry.configmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Documents;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.GroupVersionKind;
import io.olm4j.grpc.Property;
import io.olm4j.registry.Samples;
import io.olm4j.registry.index.CatalogIndex;
import io.olm4j.registry.index.Indexer;
import io.olm4j.registry.index.LoadLog;
import io.olm4j.registry.index.StoredReplies;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigMapCatalogTest {
    @TempDir
    Path mount;

    @BeforeEach
    void mountSample() throws IOException {
        for (File key : Samples.resource("configmap").toFile().listFiles()) {
            Files.copy(key.toPath(), mount.resolve(key.getName()));
        }
    }

    @Test
    void listsTheChannelWithItsManifestsWhole() throws IOException {
        CatalogIndex index = open();
        List<Bundle> bundles = StoredReplies.bundles(index.allBundles());

        assertThat(index.getPackage("ghouls").getDefaultChannelName()).isEqualTo("stable");
        assertThat(bundles).map(Bundle::getVersion).containsExactly("1.0.0", "2.0.0", "3.0.0");
        Bundle head = bundles.getLast();
        assertThat(head.getReplaces()).isEqualTo("ghouls.v1");
        assertThat(head.getSkipsList()).containsExactly("ghouls.v2", "ghouls.absent");
        assertThat(head.getSkipRange()).isEqualTo("<3.0.0");
        assertThat(head.getProvidedApisList()).map(GroupVersionKind::getVersion).containsExactly("v1", "v2");
        assertThat(head.getRequiredApisList()).map(GroupVersionKind::getKind).containsExactly("Chain");
        assertThat(head.getPropertiesList()).map(Property::getType).contains("olm.package", "olm.label");
        assertThat(head.getObject(0)).isEqualTo(head.getCsvJson()).contains("\"kind\":\"ClusterServiceVersion\"");
        JsonNode crds = Documents.read(mount.resolve("customResourceDefinitions"))
                .getFirst()
                .content();
        assertThat(Documents.readOne(head.getObject(1), "reply")).isEqualTo(crds.get(0));
        assertThat(bundles.getFirst().getObject(1)).contains("apiextensions.k8s.io/v1beta1");
    }

    @Test
    void takesTheLastEntryOfAPackageThatIsListedAgain() throws IOException {
        Files.writeString(mount.resolve("packages"), """
                - {packageName: ghouls, channels: [{name: early, currentCSV: ghouls.v3}]}
                - {packageName: ghouls, channels: [{name: late, currentCSV: ghouls.v1}]}
                """);
        CatalogIndex index = open();

        assertThat(index.getPackage("ghouls").getDefaultChannelName()).isEqualTo("late");
        assertThat(StoredReplies.bundles(index.allBundles()))
                .map(Bundle::getVersion)
                .containsExactly("1.0.0");
    }

    @Test
    void servesEmptyLists() throws IOException {
        for (File key : mount.toFile().listFiles()) {
            Files.writeString(key.toPath(), "");
        }
        assertThat(open().packageNames()).isEmpty();
    }

    @Test
    void namesAMissingKey() throws IOException {
        Files.delete(mount.resolve("packages"));
        assertThatIOException().isThrownBy(this::open).withMessageEndingWith("packages: no such file or directory");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            packages                  | - packageName      | '  packageName'      | must be a list of maps
            packages                  | ghouls.v3          | ghouls.v9            | "ghouls.v9", which is not in
            packages                  | }]                 | }, {name: b, currentCSV: ghouls.v1}] | defaultChannel must name
            clusterServiceVersions    | version: v1.0      | replaces: ghouls.v3  | cycle of replaces
            clusterServiceVersions    | version: v1.0      | replaces: ghouls.v0  | "ghouls.v0", which is not in
            clusterServiceVersions    | version: v1.0      | version: one         | not a semantic version
            clusterServiceVersions    | {name: ghouls.v2}  | {name: ghouls.v1}    | must be set and unique
            clusterServiceVersions    | "eerie"}}]         | "eerie"              | not a JSON list
            customResourceDefinitions | kind: Wisp         | kind: Imp            | not in customResourceDefinitions
            customResourceDefinitions | name: v2           | name: v1             | defined twice
            """)
    void namesWhatIsWrong(String key, String from, String to, String message) throws IOException {
        Files.writeString(
                mount.resolve(key), Files.readString(mount.resolve(key)).replace(from, to));
        assertThatIOException()
                .isThrownBy(this::open)
                .withMessageStartingWith(mount.toString())
                .withMessageContaining(message);
    }

    private CatalogIndex open() throws IOException {
        return new Indexer(null, mount, false, new LoadLog(_ -> {}, _ -> {}), Clock.systemUTC())
                .open(ConfigMapCatalog.mountedAt(mount));
    }
}
