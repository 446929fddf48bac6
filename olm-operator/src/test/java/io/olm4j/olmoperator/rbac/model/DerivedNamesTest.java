package io.olm4j.olmoperator.rbac.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.olmoperator.operator.model.OperatorView;
import io.olm4j.olmoperator.operatorgroup.membership.OwnedApi;
import java.util.List;
import org.junit.jupiter.api.Test;

class DerivedNamesTest {
    @Test
    void aGroupsRolesHaveTheOriginalOlmsNames() {
        assertThat(UserRoles.keysFor(new Key("operator-ns", "operator-group-1"))
                        .getFirst()
                        .name())
                .isEqualTo("olm.og.operator-group-1.admin-8rdAjL0E35JMMAkOqYmoorzjpIIihfnj3DcgDU");
        assertThat(UserRoles.keysFor(new Key("n", "g".repeat(253))))
                .hasSize(3)
                .allMatch(key -> key.name().length() == 253);
    }

    @Test
    void anAggregatedApisRolesHaveTheOriginalOlmsNamesAndLabels() {
        OwnedApi api = new OwnedApi(
                "ghouls", "v1alpha1", "Ghost", "ghosts", Kind.API_SERVICE, Key.clusterScoped("v1alpha1.ghouls"));
        List<RbacObject> roles = UserRoles.forApi(api, "uid");
        assertThat(roles)
                .extracting(role -> role.key().name())
                .containsExactly("ghosts-v1alpha1-admin", "ghosts-v1alpha1-edit", "ghosts-v1alpha1-view");
        assertThat(roles.getFirst().meta().labels())
                .containsEntry("olm.opgroup.permissions/aggregate-to-6435ab0d7c6bda64-admin", "true");
    }

    @Test
    void aLongOperatorNameIsCutToAValidLabel() {
        assertThat(OperatorView.labelFor("p".repeat(61) + "-.namespace"))
                .isEqualTo("operators.coreos.com/" + "p".repeat(61));
    }
}
