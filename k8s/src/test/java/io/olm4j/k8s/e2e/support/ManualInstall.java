package io.olm4j.k8s.e2e.support;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.naming.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One operator's namespace, in which the test does the work of an InstallPlan. So any OLM can be given exactly the same
 * objects, and needs neither a catalog nor a node.
 */
public final class ManualInstall implements AutoCloseable {
    private static final String ADMISSION = "admissionregistration.k8s.io/v1";
    private static final Kind PRIORITY_CLASS = new Kind("scheduling.k8s.io/v1", "PriorityClass", "priorityclasses");
    private static final List<Kind> NAMESPACED =
            List.of(Kind.DEPLOYMENT, Kind.SERVICE, Kind.SECRET, Kind.ROLE, Kind.ROLE_BINDING, Kind.OPERATOR_CONDITION);
    private static final List<Kind> CLUSTER_SCOPED = List.of(
            Kind.CLUSTER_ROLE,
            Kind.CLUSTER_ROLE_BINDING,
            Kind.API_SERVICE,
            new Kind(ADMISSION, "ValidatingWebhookConfiguration", "validatingwebhookconfigurations"),
            new Kind(ADMISSION, "MutatingWebhookConfiguration", "mutatingwebhookconfigurations"));

    /** An object in the cluster. */
    public record Found(Kind kind, ObjectNode object) {
        @Override
        public String toString() {
            return kind.name() + " " + Key.of(object);
        }
    }

    private final ResourceClient api;
    private final String namespace;
    private final List<Found> crds = new ArrayList<>();
    private final List<Found> fixtures = new ArrayList<>();

    /** Prepares the namespace for these versions of an operator. It serves itself alone if the first one can. */
    public ManualInstall(KubernetesClient client, String namespace, List<ObjectNode> csvs) {
        this.api = new ControllerRuntime(client, "test").api();
        this.namespace = namespace;
        fixtures.add(create(Kind.NAMESPACE, Key.clusterScoped(namespace), "metadata: {labels: {stand-in: 'true'}}"));
        boolean own = csvs.getFirst()
                .at("/spec/installModes")
                .valueStream()
                .anyMatch(mode -> mode.equals(yaml("{type: OwnNamespace, supported: true}")));
        fixtures.add(create(Kind.OPERATOR_GROUP, key("group"), "spec: {targetNamespaces: [%s]}", own ? namespace : ""));
        named(csvs, "serviceAccountName")
                .filter(name -> !name.equals("default"))
                .forEach(name -> create(Kind.SERVICE_ACCOUNT, key(name), "{}"));
        named(csvs, "priorityClassName")
                .filter(name -> !name.startsWith("system-"))
                .forEach(name -> fixtures.add(create(PRIORITY_CLASS, Key.clusterScoped(name), "value: 1")));
        csvs.stream()
                .flatMap(csv -> csv.at("/spec/customresourcedefinitions/owned").valueStream())
                .collect(groupingBy(owned -> owned.path("name").asText()))
                .forEach((name, descriptions) -> crds.add(createCrd(name, descriptions)));
    }

    /** Lets an idle container run in place of each operator of the embedded cluster. */
    public static void allowStandIns() {
        Cluster.applyPolicy("stand-in");
    }

    /** Gives one of the namespace's accounts these rules, for as long as the install lasts. */
    public void grantEverywhere(String account, String rules) {
        Key key = Key.clusterScoped(namespace + "-" + account);
        fixtures.add(create(Kind.CLUSTER_ROLE, key, "rules: %s", rules));
        fixtures.add(create(Kind.CLUSTER_ROLE_BINDING, key, """
                roleRef: {kind: ClusterRole, name: %s}
                subjects: [{kind: ServiceAccount, namespace: %s, name: %s}]
                """, key.name(), namespace, account));
    }

    /** The roles come first, as they do from a GitOps tool. */
    public void install(ObjectNode published) {
        String name = Key.of(published).name();
        grant(published, "permissions", Kind.ROLE, Kind.ROLE_BINDING, namespace);
        grant(published, "clusterPermissions", Kind.CLUSTER_ROLE, Kind.CLUSTER_ROLE_BINDING, "");
        ObjectNode csv = Kind.CSV.blank(key(name)).set("spec", published.get("spec"));
        for (String map : List.of("/metadata/labels", "/metadata/annotations")) {
            published.at(map).forEachEntry((key, value) -> csv.withObject(map).put(key, value.asText()));
        }
        // The copy of an earlier test's operator may still have the name.
        Cluster.eventually(() -> assertThat(api.get(Kind.CSV, key(name))).isEmpty());
        api.create(Kind.CSV, csv);
    }

    /** Stands in for the kubelet. */
    public void markPodsReady() {
        api.list(Kind.POD, namespace, "").stream()
                .filter(pod -> pod.at("/status/phase").asText().equals("Pending"))
                .forEach(pod -> api.patchStatus(Kind.POD, Key.of(pod), yaml("""
                        status:
                          phase: Running
                          conditions: [{type: Ready, status: 'True', lastTransitionTime: '2020-01-01T00:00:00Z'}]
                        """)));
    }

    /** As {@code phase/reason: message}. */
    public String state(String csv) {
        JsonNode status = api.get(Kind.CSV, key(csv)).orElseThrow().path("status");
        return status.path("phase").asText() + "/" + status.path("reason").asText() + ": "
                + status.path("message").asText();
    }

    public void awaitState(String csv, String phaseAndReason, String... words) {
        Cluster.eventually(() -> {
            String state = state(csv);
            assertThat(state).as("%s", key(csv)).startsWith(phaseAndReason);
            assertThat(words).allSatisfy(word -> assertThat(state).contains(word));
        });
    }

    /** Whatever exists for the sake of this ClusterServiceVersion: itself and one of its copies included. */
    public List<Found> belongings(String csv) {
        Predicate<Found> isNamed = found -> Key.of(found.object()).name().equals(csv);
        return Stream.of(
                        Stream.of(namespace, "default")
                                .flatMap(place -> list(Kind.CSV, place, ""))
                                .filter(isNamed),
                        NAMESPACED.stream().flatMap(kind -> list(kind, namespace, "")),
                        CLUSTER_SCOPED.stream().flatMap(kind -> list(kind, "", labelledFor(Kind.CSV))),
                        list(Kind.ROLE_BINDING, "kube-system", Labels.MANAGED)
                                .filter(binding -> binding.object()
                                        .path("subjects")
                                        .findValuesAsText("namespace")
                                        .contains(namespace)))
                .flatMap(part -> part)
                .toList();
    }

    /** What the operator has an effect on, and what outlasts it: the group, the CRDs, and the roles of both. */
    public List<Found> surroundings() {
        return Stream.of(
                        list(Kind.OPERATOR_GROUP, namespace, ""),
                        list(Kind.CLUSTER_ROLE, "", labelledFor(Kind.OPERATOR_GROUP)),
                        crds.stream().map(crd -> new Found(Kind.CRD, current(crd))),
                        list(Kind.CLUSTER_ROLE, "", Labels.MANAGED + ",!" + Labels.OWNER)
                                .filter(role -> isOwnedByACrd(role.object())))
                .flatMap(part -> part)
                .toList();
    }

    /** Deletes the ClusterServiceVersion, and the Roles and RoleBindings that a plan would have made it the owner of. */
    public void uninstall(String csv) {
        api.delete(Kind.CSV, key(csv));
        Stream.of(Kind.ROLE, Kind.ROLE_BINDING)
                .flatMap(kind -> list(kind, namespace, Labels.OWNER + "=" + csv))
                .filter(found -> !found.object().path("metadata").has("ownerReferences"))
                .forEach(this::delete);
    }

    public void delete(Found found) {
        api.delete(found.kind(), Key.of(found.object()));
    }

    @Override
    public void close() {
        list(Kind.CSV, namespace, "!" + Labels.COPIED_FROM).forEach(this::delete);
        fixtures.reversed().forEach(this::delete);
        crds.forEach(this::delete);
    }

    private void grant(ObjectNode csv, String field, Kind role, Kind binding, String place) {
        JsonNode permissions = csv.at("/spec/install/spec").path(field);
        String owner = Key.of(csv).name();
        String labels = "{olm.owner: %s, olm.owner.namespace: %s, olm.owner.kind: ClusterServiceVersion}"
                .formatted(owner, namespace);
        for (int i = 0; i < permissions.size(); i++) {
            JsonNode permission = permissions.get(i);
            Key key = new Key(place, String.join("-", namespace, owner, field, Integer.toString(i)));
            create(role, key, "{metadata: {labels: %s}, rules: %s}", labels, permission.get("rules"));
            create(binding, key, """
                    metadata: {labels: %s}
                    roleRef: {kind: %s, name: %s}
                    subjects: [{kind: ServiceAccount, namespace: %s, name: %s}]
                    """, labels, role.name(), key.name(), namespace, permission.get("serviceAccountName"));
        }
    }

    /** Schemas are no concern of olm-operator's, and would cost the API server more than all the rest. */
    private Found createCrd(String name, List<JsonNode> descriptions) {
        List<String> versions = descriptions.stream()
                .map(description -> description.path("version").asText())
                .distinct()
                .toList();
        String[] pluralAndGroup = name.split("\\.", 2);
        return create(
                Kind.CRD,
                Key.clusterScoped(name),
                """
                metadata: {annotations: {api-approved.kubernetes.io: unapproved}}
                spec: {group: %s, scope: Namespaced, names: {plural: %s, kind: %s}, versions: %s}
                """,
                pluralAndGroup[1],
                pluralAndGroup[0],
                descriptions.getFirst().get("kind"),
                versions.stream()
                        .map(version ->
                                "{name: %s, served: true, storage: %s, schema: {openAPIV3Schema: {type: object}}}"
                                        .formatted(version, version.equals(versions.getFirst())))
                        .toList());
    }

    private Found create(Kind kind, Key key, String fields, Object... values) {
        ObjectNode object = yaml(fields, values);
        ObjectNode blank = kind.blank(key);
        object.withObject("/metadata").setAll((ObjectNode) blank.remove("metadata"));
        object.withObject("/metadata/labels").put(Labels.MANAGED, "true");
        return new Found(kind, api.create(kind, object.setAll(blank)));
    }

    private boolean isOwnedByACrd(ObjectNode object) {
        List<String> owners = object.at("/metadata/ownerReferences").findValuesAsText("uid");
        return crds.stream()
                .anyMatch(
                        crd -> owners.contains(crd.object().at("/metadata/uid").asText()));
    }

    private ObjectNode current(Found found) {
        return api.get(found.kind(), Key.of(found.object())).orElseThrow();
    }

    private Stream<Found> list(Kind kind, String place, String selector) {
        return api.list(kind, place, selector).stream().map(object -> new Found(kind, object));
    }

    private String labelledFor(Kind owner) {
        return Labels.OWNER_NAMESPACE + "=" + namespace + "," + Labels.OWNER_KIND + "=" + owner.name();
    }

    private Key key(String name) {
        return new Key(namespace, name);
    }

    private static Stream<String> named(List<ObjectNode> csvs, String field) {
        return csvs.stream()
                .flatMap(csv -> csv.at("/spec/install").findValuesAsText(field).stream())
                .filter(name -> !name.isEmpty())
                .distinct();
    }
}
