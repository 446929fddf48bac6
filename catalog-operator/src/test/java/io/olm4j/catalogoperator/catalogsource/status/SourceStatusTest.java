package io.olm4j.catalogoperator.catalogsource.status;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.catalogsource.CatalogSourceStatus;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalogclient.ConnectionState;
import io.olm4j.catalogclient.ConnectionStatus;
import io.olm4j.catalogoperator.catalog.model.CatalogState;
import io.olm4j.testing.Entry;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SourceStatusTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private final CatalogContent content = Entry.content(Entry.entry("etcd", "1.0.0"));
    private final CatalogSource source = new KubernetesSerialization()
            .convertValue(
                    object(
                            "apiVersion",
                            "operators.coreos.com/v1alpha1",
                            "kind",
                            "CatalogSource",
                            "metadata",
                            object("namespace", "ns", "name", "main"),
                            "spec",
                            object("sourceType", "grpc", "address", "catalog:50051")),
                    CatalogSource.class);

    @Test
    void lastConnectMovesWithEachNewConnectionThoughTheStateStaysReady() {
        assertThat(lastConnect(START, START)).isEqualTo(START);
        assertThat(lastConnect(START, START.plusSeconds(30))).isEqualTo(START);
        assertThat(lastConnect(START.plusSeconds(59), START.plusSeconds(60))).isEqualTo(START.plusSeconds(60));
    }

    private Instant lastConnect(Instant dialled, Instant now) {
        ConnectionStatus ready = new ConnectionStatus(ConnectionState.READY, false, "");
        CatalogSourceStatus status = new SourceStatus(
                        source,
                        CatalogWorkload.NONE,
                        ready,
                        dialled,
                        new CatalogState(content, null, true, Set.of()),
                        null,
                        now)
                .toStatus();
        source.setStatus(status);
        return status.connectionState().lastConnect();
    }
}
