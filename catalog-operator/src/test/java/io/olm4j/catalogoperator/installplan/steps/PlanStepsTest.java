package io.olm4j.catalogoperator.installplan.steps;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.installplan.Step;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.BundlePointer;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.testing.Samples;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PlanStepsTest {
    private static final ObjectNode CSV = MadeUpBundle.csv("app.v1", "1.0.0");
    private static final ObjectNode CRD = Samples.crd("example.com", "v1", object("type", "integer"));

    @Test
    void anImagesManifestsStayOutOfThePlan() {
        BundleOrigin origin = origin("registry.test/app@sha256:0");
        List<Step> steps = PlanSteps.of(new UnpackedBundle(origin, List.of(CRD, CSV)), "ns", "app.v0", "{}");
        assertThat(steps)
                .extracting(step -> step.resource().kind())
                .containsExactly(
                        "ClusterServiceVersion", "CustomResourceDefinition", "ServiceAccount", "Role", "RoleBinding");
        assertThat(pointer(steps.getFirst())).contains(new BundlePointer(origin, 1, "app.v0", "{}"));
        assertThat(pointer(steps.get(1))).contains(new BundlePointer(origin, 0, "", ""));
    }

    @Test
    void anInlineBundleIsEmbeddedUnlessItIsLarge() {
        ObjectNode large = CRD.deepCopy().put("padding", "x".repeat(1 << 20));
        assertThat(pointer(PlanSteps.of(new UnpackedBundle(origin(""), List.of(CSV, CRD)), "ns", "", "")
                        .get(1)))
                .isEmpty();
        assertThat(pointer(PlanSteps.of(new UnpackedBundle(origin(""), List.of(CSV, large)), "ns", "", "")
                        .get(1)))
                .isPresent();
    }

    /** The expected name was computed apart from this code, from the rule that the original OLM follows. */
    @Test
    void rolesHaveTheOriginalNames() {
        assertThat(GeneratedRbac.of(CSV, "ns"))
                .extracting(JsonTrees::name)
                .containsExactly(
                        "operator",
                        "app.v1-operator-9ewgNuBZdfzBiSje8lTCNYhseoqIdGkpLCjCHy",
                        "app.v1-operator-9ewgNuBZdfzBiSje8lTCNYhseoqIdGkpLCjCHy");
        assertThat(JsonTrees.name(GeneratedRbac.of(MadeUpBundle.csv("a".repeat(60), "1.0.0"), "ns")
                        .get(1)))
                .hasSize(63);
    }

    private static Optional<BundlePointer> pointer(Step step) {
        return BundlePointer.from(JsonTrees.parse(step.resource().manifest()));
    }

    private static BundleOrigin origin(String image) {
        return new BundleOrigin(new CatalogKey("olm", "main"), "app", "stable", "app.v1", image, "abc");
    }
}
