package io.olm4j.catalogoperator.installplan.checks;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalogoperator.testing.Samples;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.release.InstalledOperator;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedCrdTest {
    private static final InstalledOperator OURS = new InstalledOperator("a", "db.v2", "db", "2.0.0");

    @Test
    void anEdgeToALowerNumberStillReplacesItsPredecessorsDefinition() {
        InstalledOperator patch = new InstalledOperator("a", "db.v2-patch", "db", "2.0.0-patch");
        ObjectNode current = definedBy("db/2.0.0", "v1");

        assertThat(new SharedCrd(current, crd("v1"), patch, List.of(OURS), List.of()).choose(List.of()))
                .isEqualTo(new SharedCrd.Choice.Replace());
        assertThat(new SharedCrd(current, crd("v1"), patch, List.of(), List.of()).choose(List.of()))
                .isEqualTo(new SharedCrd.Choice.Keep());
    }

    @Test
    void aNewerDefinitionThatNoLongerServesTheOperatorsVersionStopsIt() {
        SharedCrd shared = new SharedCrd(definedBy("db/3.0.0", "v2"), crd("v1"), OURS, List.of(), List.of());

        assertThat(shared.choose(List.of("v1")))
                .isInstanceOfSatisfying(
                        SharedCrd.Choice.Clash.class,
                        clash -> assertThat(clash.message()).contains("version 3.0.0 of db", "no longer serves v1"));
    }

    @Test
    void aVersionIsNotWithdrawnFromAnOlderInstallWithoutAnApproval() {
        InstalledOperator older = new InstalledOperator("b", "db.v1", "db", "1.0.0");
        SharedCrd shared = new SharedCrd(definedBy("db/1.0.0", "v1"), crd("v2"), OURS, List.of(), List.of(older));

        assertThat(shared.choose(List.of("v2"))).isEqualTo(new SharedCrd.Choice.Replace());
        assertThat(shared.withdrawnFromOthers())
                .containsExactly(
                        new DataLoss("widgets.example.com", "version v1", "db.v1 in namespace b may still use"));
    }

    private static ObjectNode definedBy(String author, String version) {
        ObjectNode crd = crd(version);
        JsonTrees.annotations(crd).put(Annotations.DEFINED_BY, author);
        return crd;
    }

    private static ObjectNode crd(String version) {
        return Samples.crd("example.com", version, object("type", "integer"));
    }
}
