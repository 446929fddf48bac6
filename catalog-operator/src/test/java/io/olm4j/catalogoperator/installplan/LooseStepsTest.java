package io.olm4j.catalogoperator.installplan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Steps that do not say which ClusterServiceVersion they resolve. */
@QuarkusTest
class LooseStepsTest extends WrittenPlans {
    @Test
    void aStepThatNamesItsCsvOnlyAsAnOwnerWaitsForThat() {
        tenant.operatorGroup("group", "");
        ObjectNode owned = Kind.CONFIG_MAP.blank(new Key("", "owned"));
        JsonTrees.addOwner(owned, JsonTrees.owner(Kind.CSV.name(), CSV, "", false));
        plan("plan", true, List.of(new Step("", steps("", owned).get(1).resource(), StepStatus.UNKNOWN, null)));
        tenant.await(PLAN, "plan", MESSAGE, "that is to own the plan's objects does not exist");

        String uid = JsonTrees.uid(tenant.create(Kind.CSV, CSV, MadeUpBundle.csv(CSV, "2.0.0")));

        tenant.await(Kind.CONFIG_MAP, "owned", "/metadata/ownerReferences/0/uid", uid);
    }

    @Test
    void whatStepsWriteForNoCsvOutlivesTheirPlanAndIsNoClashForItsRepeat() {
        tenant.operatorGroup("group", "");
        List<Step> steps = steps("", Kind.CONFIG_MAP.blank(new Key("", "loose"))).subList(0, 2).stream()
                .map(step -> new Step("", step.resource(), StepStatus.UNKNOWN, null))
                .toList();
        plan("first", true, steps);
        tenant.await(PLAN, "first", PHASE, "Complete");
        tenant.delete(PLAN, "first");
        tenant.await(Kind.RELEASE, CSV, "/spec/revisions/0/csv", CSV);

        plan("second", true, steps);

        assertThat(tenant.await(PLAN, "second", PHASE, "Complete")
                        .at("/status/plan")
                        .findValuesAsText("status"))
                .containsExactly("Present", "Present");
    }
}
