package io.olm4j.packageserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.naming.Annotations;
import io.olm4j.packageserver.manifest.JsonEncoder;
import io.quarkus.test.junit.QuarkusTest;
import java.io.ByteArrayInputStream;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ReadingTest extends ServerTest {
    private static final String META = "application/json;g=meta.k8s.io;v=v1;as=";

    @Test
    void localPackagesComeBeforeGlobalOnesAndPriorityDecidesAmongEither() throws Exception {
        catalog(namespace, "low", -1, "toaster", "kettle");
        catalog(namespace, "top", 5, "kettle");
        catalog(Installation.GLOBAL, "global", 9, "blender", "kettle");

        awaitNames(list, "kettle@top", "kettle@low", "toaster@low", "blender@global", "kettle@global");
        assertThat(Caller.name(admin.json(list + "/kettle"))).isEqualTo("kettle@top");
        assertThat(admin.json(list).findValuesAsText("namespace")).containsOnly(namespace);
        assertThat(admin.names(Caller.packagesIn("absent"))).containsExactly("blender@global", "kettle@global");
        assertThat(admin.json(Caller.packagesIn("")).findValuesAsText("namespace"))
                .containsExactly("olm", "olm", namespace, namespace, namespace);
        assertThat(admin.names(list + "?labelSelector=tier,catalog+in+(low,global)&fieldSelector=metadata.name=kettle"))
                .containsExactly("kettle@low", "kettle@global");
    }

    @Test
    void anOperatorGroupCanHideGlobalCatalogs() throws Exception {
        localCatalog("kettle");
        catalog(Installation.GLOBAL, "global", 0, "blender");
        awaitNames(list, "kettle@local", "blender@global");

        apply("""
                apiVersion: operators.coreos.com/v1
                kind: OperatorGroup
                metadata: {name: group, namespace: %s, annotations: {%s: "true"}}
                """, namespace, Annotations.EXCLUDE_GLOBAL_CATALOGS);
        awaitNames(list, "kettle@local");
        assertThat(admin.status(list + "/blender")).isEqualTo(404);

        cluster.resources(OperatorGroup.class)
                .inNamespace(namespace)
                .withName("group")
                .delete();
        awaitNames(list, "kettle@local", "blender@global");
    }

    @Test
    void anUnreadableDefaultChannelGivesWay() throws Exception {
        localCatalog("kettle");
        JsonNode status = admin.json(list + "/kettle").path("status");

        assertThat(status.path("defaultChannel").asText()).isEqualTo("stable");
        assertThat(status.path("channels").findValuesAsText("currentCSV")).containsExactly("kettle.v1.0.0");
        assertThat(status.at("/channels/0/currentCSVDesc/description").asText()).isEqualTo(FakeCatalog.DESCRIPTION);
    }

    @Test
    void yamlAndGzipCarryTheSameAsJson() throws Exception {
        localCatalog("kettle", "toaster", "1e3");
        for (String path : List.of(list, list + "/1e3", list + "?labelSelector=none")) {
            assertThat(new YAMLMapper()
                            .readTree(admin.with("Accept", "application/json;q=0.5, application/yaml")
                                    .text(path)))
                    .isEqualTo(admin.json(path));
        }
        byte[] packed = admin.with("Accept-Encoding", "gzip").get(list).body();
        assertThat(packed.length).isLessThan(10_000);
        assertThat(JsonEncoder.decode(new GZIPInputStream(new ByteArrayInputStream(packed)).readAllBytes()))
                .isEqualTo(admin.json(list));
    }

    @Test
    void tablesAndPartialMetadataLeaveOutTheStatus() throws Exception {
        localCatalog("kettle");
        Caller tables = admin.with("Accept", META + "Table");
        JsonNode table = tables.json(list);
        JsonNode partial = admin.with(
                        "Accept", "application/vnd.kubernetes.protobuf," + META + "PartialObjectMetadataList")
                .json(list);

        assertThat(table.path("columnDefinitions").findValuesAsText("name")).containsExactly("Name", "Catalog", "Age");
        assertThat(table.at("/rows/0/cells").toString()).matches("\\[\"kettle\",\"Test Catalog\",\"\\d+\\w+\"]");
        assertThat(partial.path("kind").asText()).isEqualTo("PartialObjectMetadataList");
        assertThat(partial.at("/items/0")).isEqualTo(table.at("/rows/0/object"));
        assertThat(partial.at("/items/0").fieldNames()).toIterable().containsExactly("kind", "apiVersion", "metadata");
        assertThat(tables.json(list + "/kettle?includeObject=Object").at("/rows/0/object"))
                .isEqualTo(admin.json(list + "/kettle"));
    }

    @Test
    void anIconIsAlwaysAnImageThatCannotRunScript() throws Exception {
        localCatalog("drawn", "page", "plain");
        HttpResponse<byte[]> drawn = admin.get(list + "/drawn/icon");

        assertThat(drawn.body()).asString().isEqualTo("<svg/>");
        assertThat(drawn.headers().allValues("Content-Type")).containsExactly("image/svg+xml");
        assertThat(drawn.headers().allValues("X-Content-Type-Options")).containsExactly("nosniff");
        assertThat(drawn.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "sandbox");
        assertThat(admin.text(list + "/page/icon")).startsWith("<svg ").isEqualTo(admin.text(list + "/plain/icon"));
        assertThat(admin.status(list + "/absent/icon")).isEqualTo(404);
        assertThat(admin.text(list + "/absent/icon")).isEmpty();
    }

    @Test
    void anEntityTagHoldsExactlyAsLongAsTheContent() throws Exception {
        FakeCatalog catalog = localCatalog("drawn");
        for (String path : List.of(list, list + "/drawn", list + "/drawn/icon", "/apis", "/openapi/v2")) {
            assertThat(holding(path).status(path)).as(path).isEqualTo(304);
            assertThat(admin.with("If-None-Match", "\"other\"").status(path + "?resourceVersion=1"))
                    .as(path)
                    .isEqualTo(200);
        }
        Caller holder = holding(list);
        assertThat(holder.with("Accept", "application/yaml").status(list)).isEqualTo(200);

        catalog.replace("drawn", "kettle");
        eventually(() -> assertThat(holder.status(list)).isEqualTo(200));
    }

    @Test
    void badRequestsSayWhatIsWrong() throws Exception {
        assertThat(admin.text(list + "?fieldSelector=status.packageName=a"))
                .contains("400", "field label not supported: status.packageName");
        assertThat(admin.text(list + "?labelSelector=a+in")).contains("400", "unable to parse");
        assertThat(admin.text(list + "?limit=many")).contains("400", "limit must be an integer");
        assertThat(admin.text(list + "?continue=forged")).contains("400", "continue token");
        assertThat(admin.text(list + "?resourceVersionMatch=Exact")).contains("400", "resourceVersionMatch");
        assertThat(admin.text(list + "/kettle")).contains("404", "kettle");
        assertThat(admin.status(list + "/kettle/status")).isEqualTo(404);
        assertThat(admin.status(Caller.packagesIn("") + "/kettle")).isEqualTo(404);
        assertThat(admin.with("Accept", "application/vnd.kubernetes.protobuf").status(list))
                .isEqualTo(406);
    }

    @Test
    void itDescribesItselfInBothFormsAndCountsRequests() throws Exception {
        JsonNode aggregated = admin.with(
                        "Accept", "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList")
                .json("/apis");

        assertThat(aggregated.at("/items/0/versions/0/resources/0/verbs")).hasToString("[\"get\",\"list\",\"watch\"]");
        assertThat(admin.json("/apis").at("/groups/0/preferredVersion"))
                .isEqualTo(admin.json("/apis/packages.operators.coreos.com").at("/versions/0"));
        assertThat(admin.json("/apis/packages.operators.coreos.com/v1").findValuesAsText("name"))
                .containsExactly("packagemanifests", "packagemanifests/icon");
        assertThat(admin.json("/version").path("gitVersion").asText()).matches("v\\d+\\.\\d+\\.\\d+.*");
        assertThat(admin.text("/metrics")).containsPattern("apiserver_request_total\\{code=\"200\".*verb=\"LIST\"");
    }

    private Caller holding(String path) throws Exception {
        return admin.with(
                "If-None-Match", admin.get(path).headers().firstValue("ETag").orElseThrow());
    }
}
