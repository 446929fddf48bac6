package io.olm4j.packageserver.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EncodedManifestTest {
    private static final String CSV = """
            {"metadata": {"name": "kettle.v1.10.0", "annotations": {"a": "b"},
                          "labels": {"provider": "own", "operatorframework.io/arch.arm64": "supported"}},
             "spec": {"displayName": "Kettle", "version": "1.10.0", "provider": {"name": "Kitchen", "url": "https://k.test"},
                      "icon": [{"base64data": "R0lGOA==", "mediatype": ""}],
                      "nativeAPIs": [{"group": "", "version": "v1", "kind": "Pod"}],
                      "customresourcedefinitions": {"owned": [{"name": "n", "version": "v1", "kind": "K", "resources": [{}]}]},
                      "relatedImages": [{"name": "x", "image": "b"}],
                      "install": {"spec": {"deployments": [{"spec": {"template": {"spec":
                          {"containers": [{"image": "b"}], "initContainers": [{"image": "a"}]}}}}]}}}}
            """;

    private final EncodedManifest manifest = new EncodedManifest(
            new CatalogOrigin(
                    "olm", "shop", "Shop", "", 0, Instant.EPOCH, Map.of("catalog", "overridden", "tier", "test")),
            PackageContent.of(
                    "kettle",
                    "stable",
                    "Use a pot.",
                    List.of(new Channel(
                            "stable",
                            HeadCsv.parse(CSV.getBytes(UTF_8)),
                            null,
                            List.of(
                                    new Channel.Entry("kettle.v1.9.0", "1.9.0", "Leaks."),
                                    new Channel.Entry("kettle.v1.10.0", "1.10.0", null))))));

    @Test
    void theStatusSummarisesTheHeadOfEachChannel() {
        String members = new String(ReplyFragment.join(manifest.specAndStatus()), UTF_8).substring(1);

        assertThat(json("{" + members + "}").path("status")).isEqualTo(json("""
                {"catalogSource": "shop", "catalogSourceNamespace": "olm", "catalogSourceDisplayName": "Shop",
                 "catalogSourcePublisher": "", "packageName": "kettle", "defaultChannel": "stable",
                 "deprecation": {"message": "Use a pot."}, "provider": {"name": "Kitchen", "url": "https://k.test"},
                 "channels": [{"name": "stable", "currentCSV": "kettle.v1.10.0",
                   "entries": [{"name": "kettle.v1.10.0", "version": "1.10.0"},
                               {"name": "kettle.v1.9.0", "version": "1.9.0", "deprecation": {"message": "Leaks."}}],
                   "currentCSVDesc": {"displayName": "Kettle", "version": "1.10.0", "annotations": {"a": "b"},
                     "provider": {"name": "Kitchen", "url": "https://k.test"}, "relatedImages": ["a", "b"],
                     "nativeApis": [{"group": "", "version": "v1", "kind": "Pod"}], "apiservicedefinitions": {},
                     "customresourcedefinitions": {"owned": [{"name": "n", "version": "v1", "kind": "K"}]}}}]}
                """));
    }

    @Test
    void laterSourcesOfLabelsOverrideEarlierOnes() {
        assertThat(manifest.labels())
                .isEqualTo(Map.of(
                        "tier",
                        "test",
                        "catalog",
                        "shop",
                        "catalog-namespace",
                        "olm",
                        "provider",
                        "own",
                        "provider-url",
                        "https://k.test",
                        "operatorframework.io/arch.arm64",
                        "supported",
                        "operatorframework.io/os.linux",
                        "supported"));
    }

    @Test
    void rebuildsOfAVersionComeLatestFirst() {
        List<Channel.Entry> entries = Stream.of("1.0.0", "1.0.0+0.9.p", "1.0.1", "1.0.0+0.10.p")
                .map(version -> new Channel.Entry("v" + version, version, null))
                .toList();

        JsonNode channel = new Channel("stable", HeadCsv.parse(CSV.getBytes(UTF_8)), null, entries).toJson();

        assertThat(channel.path("entries").findValuesAsText("version"))
                .containsExactly("1.0.1", "1.0.0+0.10.p", "1.0.0+0.9.p", "1.0.0");
    }

    @Test
    void anIconWithoutATypeIsKnownByItsBytes() {
        assertThat(manifest.icon().mediaType()).isEqualTo("image/gif");
    }

    @Test
    void anUnreadableCsvNamesTheField() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HeadCsv.parse("{\"spec\": {\"keywords\": [1]}}".getBytes(UTF_8)))
                .withMessageContaining("/spec/keywords/0 is not a string");
    }

    private static JsonNode json(String text) {
        return JsonEncoder.decode(text.getBytes(UTF_8));
    }
}
