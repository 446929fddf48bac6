package io.olm4j.catalogoperator.installplan.checks;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class CrdRetreatTest {
    private static final JsonNode EARLIER = yaml("spec: {versions: [{name: v1, served: true, storage: true}]}");
    private static final String CONVERTED = """
            metadata: {name: widgets}
            spec:
              conversion: {strategy: %s}
              versions: [{name: v1, served: true, storage: false}, {name: v2, served: true, storage: true}]
            status: {storedVersions: %s}
            """;

    @Test
    void aVersionThatNothingConvertsAnyMoreIsNoLongerServedAndIsALossOnlyIfStored() {
        CrdRetreat stored = new CrdRetreat(yaml(CONVERTED, "Webhook", "[v1, v2]"), EARLIER, false);

        assertThat(stored.losses()).extracting(DataLoss::dropped).containsExactly("conversion of version v2");
        assertThat(stored.next().path("spec"))
                .isEqualTo(
                        yaml(
                                "{conversion: {strategy: None}, versions: [{name: v1, served: true, storage: true}, {name: v2, served: false, storage: false}]}"));
        assertThat(new CrdRetreat(yaml(CONVERTED, "Webhook", "[v1]"), EARLIER, false).losses())
                .isEmpty();
    }

    @Test
    void aCrdWithoutAWebhookStaysAsItIs() {
        CrdRetreat plain = new CrdRetreat(yaml(CONVERTED, "None", "[v1, v2]"), EARLIER, false);

        assertThat(plain.losses()).isEmpty();
        assertThat(plain.next().path("spec")).isEqualTo(plain.current().path("spec"));
    }
}
