package io.olm4j.olmoperator.cache;

import static io.olm4j.olmoperator.testing.Tenant.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.olmoperator.testing.Tenant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

/** Two views of one cluster, as two replicas have them. */
@QuarkusTest
class ReplicasTest {
    @Inject
    KubernetesClient client;

    @Test
    void onlyTheLeaderWritesAndAStandbyIsReadyToFollowIt() {
        Tenant tenant = new Tenant(client);
        ObjectNode note = Kind.CONFIG_MAP.blank(tenant.key("note"));
        ControllerRuntime first = new ControllerRuntime(client, "replica");
        try (first;
                ControllerRuntime second = new ControllerRuntime(client, "replica")) {
            Cache<Key> seenByFirst =
                    first.watch(Kind.CONFIG_MAP).inNamespace(tenant.namespace()).as(Key::of);
            Cache<Key> seenBySecond = second.watch(Kind.CONFIG_MAP)
                    .inNamespace(tenant.namespace())
                    .as(Key::of);
            assertThat(first.isFilled()).isFalse();
            first.start(tenant.namespace());
            eventually(() -> assertThat(first.isLeading()).isTrue());
            second.start(tenant.namespace());

            first.api().create(Kind.CONFIG_MAP, note);
            assertThat(seenByFirst.all()).as("a write shows at once").contains(Key.of(note));
            eventually(() -> assertThat(seenBySecond.all()).contains(Key.of(note)));
            eventually(() -> assertThat(second.isFilled()).isTrue());
            assertThat(second.isLeading()).isFalse();
            assertThatThrownBy(() -> second.api().delete(Kind.CONFIG_MAP, Key.of(note)))
                    .hasMessageContaining("does not hold the lease");

            first.close();
            assertThatThrownBy(() -> first.api().delete(Kind.CONFIG_MAP, Key.of(note)))
                    .hasMessageContaining("does not hold the lease");
            eventually(() -> assertThat(second.isLeading()).isTrue());
            second.api().delete(Kind.CONFIG_MAP, Key.of(note));
            assertThat(seenBySecond.all()).doesNotContain(Key.of(note));
        }
    }
}
