package io.olm4j.catalogoperator.installplan;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.Step;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.installplan.steps.PlanSteps;
import io.olm4j.catalogoperator.testing.Tenant;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** For tests that write their plans themselves, as any other program may. */
abstract class WrittenPlans {
    static final Kind PLAN = Kind.INSTALL_PLAN;
    static final String PHASE = "/status/phase";
    static final String MESSAGE = "/status/message";
    static final String CSV = "app.v2";

    @Inject
    ControllerRuntime cluster;

    Tenant tenant;

    @BeforeEach
    void createTenant() {
        tenant = new Tenant(cluster);
    }

    @AfterEach
    void deletePlans() {
        tenant.list(PLAN).forEach(plan -> tenant.delete(PLAN, JsonTrees.name(plan)));
    }

    List<Step> steps(String replaces, ObjectNode... others) {
        BundleOrigin origin =
                new BundleOrigin(new CatalogKey(tenant.namespace(), "main"), "app", "stable", CSV, "", "");
        List<ObjectNode> manifests = Stream.concat(Stream.of(MadeUpBundle.csv(CSV, "2.0.0")), Stream.of(others))
                .toList();
        return PlanSteps.of(new UnpackedBundle(origin, manifests), tenant.namespace(), replaces, "");
    }

    void plan(String name, boolean approved, Object steps) {
        tenant.create(
                PLAN,
                name,
                object(
                        "spec",
                        object(
                                "clusterServiceVersionNames",
                                List.of(CSV),
                                "approval",
                                "Manual",
                                "approved",
                                approved)));
        tenant.setStatus(
                PLAN,
                name,
                cluster.tree(Map.of("phase", "Planning", "catalogSources", List.of("main"), "plan", steps)));
    }
}
