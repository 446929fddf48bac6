package io.olm4j.olmoperator.installation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Finalizers;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.naming.Names;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Prepares a cluster to go on without olm4j, as the script {@code undeploy} does. Operators keep running. */
record Retirement(ResourceClient api, String namespace) {
    private static final List<String> CONTROLLERS = List.of("olm-operator", "catalog-operator");
    private static final Kind LEASE = new Kind("coordination.k8s.io/v1", "Lease", "leases");
    private static final Key SUBSCRIPTION_GUARD = Key.clusterScoped(Names.SUBSCRIPTION_GUARD);

    void carryOut() throws InterruptedException {
        stopControllers();
        deleteAll(Kind.CONFIG_MAP, namespace, Labels.FIRST_SEEN);
        api.delete(Kind.ADMISSION_POLICY_BINDING, SUBSCRIPTION_GUARD);
        api.delete(Kind.ADMISSION_POLICY, SUBSCRIPTION_GUARD);
        cleanUpAfter(new Key(namespace, "packageserver"));
        api.forEach(
                Kind.SUBSCRIPTION,
                "",
                "",
                subscription -> release(Kind.SUBSCRIPTION, subscription, Finalizers.UNINSTALL));
        api.forEach(Kind.CSV, "", "!" + Labels.COPIED_FROM, csv -> {
            if (csv.path("metadata").has("deletionTimestamp")) {
                cleanUpAfter(Key.of(csv));
            }
            release(Kind.CSV, csv, Finalizers.CSV_CLEANUP);
        });
    }

    /** Their pods must have ended, or they would put back what is removed. The Job's deadline bounds the wait. */
    private void stopControllers() throws InterruptedException {
        CONTROLLERS.forEach(name -> api.delete(Kind.DEPLOYMENT, new Key(namespace, name)));
        for (String name : CONTROLLERS) {
            while (!api.list(Kind.POD, namespace, "app=" + name).isEmpty()) {
                Thread.sleep(Duration.ofMillis(500));
            }
            api.delete(LEASE, new Key(namespace, name));
        }
    }

    private void cleanUpAfter(Key csv) {
        String owned = Labels.ownedBy(Kind.CSV.name(), csv.namespace(), Names.asLabel(csv.name())).entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(Collectors.joining(","));
        for (Kind kind : List.of(
                Kind.API_SERVICE,
                Kind.VALIDATING_WEBHOOKS,
                Kind.MUTATING_WEBHOOKS,
                Kind.CLUSTER_ROLE_BINDING,
                Kind.CLUSTER_ROLE)) {
            deleteAll(kind, "", owned);
        }
        deleteAll(Kind.ROLE_BINDING, "kube-system", owned);
    }

    /** What an operator has made for itself may carry its labels, and has an owner of its own. */
    private void deleteAll(Kind kind, String place, String selector) {
        api.list(kind, place, selector).stream()
                .filter(object -> !Meta.of(object).hasOtherOwner())
                .forEach(object -> api.delete(kind, Key.of(object), JsonTrees.uid(object)));
    }

    /** The finalizers of others stay. */
    private void release(Kind kind, ObjectNode object, String finalizer) {
        List<String> all = object.at("/metadata/finalizers")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        if (all.contains(finalizer)) {
            ObjectNode metadata = JsonTrees.object(
                    "resourceVersion",
                    object.at("/metadata/resourceVersion"),
                    "finalizers",
                    all.stream().filter(other -> !other.equals(finalizer)).toList());
            api.patch(kind, Key.of(object), JsonTrees.object("metadata", metadata));
        }
    }
}
