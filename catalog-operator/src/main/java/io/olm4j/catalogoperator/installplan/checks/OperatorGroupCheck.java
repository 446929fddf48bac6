package io.olm4j.catalogoperator.installplan.checks;

import io.fabric8.kubernetes.api.model.ObjectReference;
import io.olm4j.api.operatorgroup.OperatorGroup;
import java.util.List;
import java.util.Optional;

/** What a namespace's OperatorGroups mean for its plans. */
public final class OperatorGroupCheck {
    private OperatorGroupCheck() {}

    /** Why no plan may be carried out, if none may. */
    public static Optional<String> objection(List<OperatorGroup> groups) {
        if (groups.isEmpty()) {
            return Optional.of("no operator group found that is managing this namespace; create one");
        }
        if (groups.size() > 1) {
            return Optional.of("more than one operator group(s) are managing this namespace count=" + groups.size()
                    + "; keep one of "
                    + groups.stream()
                            .map(group -> group.getMetadata().getName())
                            .toList());
        }
        OperatorGroup group = groups.getFirst();
        String name = group.getMetadata().getName();
        Optional<String> account = account(group);
        ObjectReference found = group.status().serviceAccountRef();
        if (account.isPresent() && (found == null || !account.get().equals(found.getName()))) {
            return Optional.of("please make sure the service account exists. sa=" + account.get() + " operatorgroup="
                    + group.getMetadata().getNamespace() + "/" + name);
        }
        return group.status().namespaces().isEmpty()
                ? Optional.of(
                        "no operator group found that is managing this namespace: " + name + " has no targets yet")
                : Optional.empty();
    }

    /** The ServiceAccount whose rights bound what is installed. */
    public static Optional<String> account(OperatorGroup group) {
        return Optional.ofNullable(group.spec().serviceAccountName()).filter(name -> !name.isEmpty());
    }
}
