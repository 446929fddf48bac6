package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import org.junit.jupiter.api.Test;

/** The pod is bound to a node that has no kubelet, so an ordinary deletion would never end. */
class ForcedDeletionTest extends OnApiServer {
    private final ControllerRuntime cluster = new ControllerRuntime(admin, "test");
    private final ResourceClient api = cluster.api();
    private final Key pod = new Key(namespace, "catalog");

    @Test
    void onlyThePodThatWasJudgedGoes() {
        String uid = createPod();

        assertThatThrownBy(() -> api.deleteAtOnce(pod, "that of a predecessor"))
                .isInstanceOfSatisfying(
                        ApiException.class, e -> assertThat(e.isConflict()).isTrue());
        assertThat(api.get(Kind.POD, pod)).isPresent();

        api.deleteAtOnce(pod, uid);
        assertThat(api.get(Kind.POD, pod)).isEmpty();
    }

    @Test
    void aReplicaThatNoLongerLeadsDeletesNothing() {
        String uid = createPod();
        cluster.close();

        assertThatThrownBy(() -> api.deleteAtOnce(pod, uid)).hasMessageContaining("does not hold the lease");
        assertThat(api.get(Kind.POD, pod)).isPresent();
    }

    private String createPod() {
        api.create(Kind.SERVICE_ACCOUNT, Kind.SERVICE_ACCOUNT.blank(pod));
        return JsonTrees.uid(
                api.create(
                        Kind.POD,
                        Kind.POD
                                .blank(pod)
                                .setAll(
                                        MadeUpBundle.yaml(
                                                "spec: {serviceAccountName: catalog, nodeName: lost, containers: [{name: a, image: a}]}"))));
    }
}
