package io.olm4j.olmoperator.testing;

import static io.olm4j.testing.MadeUpBundle.yaml;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.Csv;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.csv.objects.ExistingObjects;
import java.util.List;
import java.util.Optional;

/** Objects for tests, as trees that a test may change further. */
public final class Manifests {
    public static final ExistingObjects NO_OBJECTS = new ExistingObjects() {
        @Override
        public Optional<ComponentObject> find(Kind kind, Key key) {
            return Optional.empty();
        }

        @Override
        public List<ComponentObject> labelledFor(Kind kind, Key csv) {
            return List.of();
        }
    };

    /** Leads the API server to this machine. It is handed over, so that the olm-operator takes it for an operator's. */
    public static final String LOOPBACK_SERVICE =
            "{metadata: {annotations: {olm4j.io/adopt: 'true'}}, spec: {type: ExternalName, externalName: 127.0.0.1}}";

    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    private Manifests() {}

    /** An operator with one Deployment, named as the ClusterServiceVersion is up to its first dot. */
    public static ObjectNode csv(String namespace, String name) {
        return yaml("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: ClusterServiceVersion
                metadata: {namespace: %1$s, name: %2$s}
                spec:
                  displayName: Test
                  version: 1.0.0
                  installModes: [{type: OwnNamespace, supported: true}, {type: AllNamespaces, supported: true}]
                  install:
                    strategy: deployment
                    spec:
                      deployments:
                        - name: %3$s
                          spec:
                            selector: {matchLabels: {app: %3$s}}
                            template:
                              metadata: {labels: {app: %3$s}}
                              spec: {containers: [{name: manager, image: "example.test/%2$s"}]}
                """, namespace, name, name.split("\\.")[0]);
    }

    /** Sets the given fields of the spec. */
    public static ObjectNode withSpec(ObjectNode object, String fields, Object... arguments) {
        object.withObjectProperty("spec").setAll(yaml(fields, arguments));
        return object;
    }

    /** Serves {@code Widget} in versions v1, which is stored, and v2. */
    public static ObjectNode crd(String group) {
        return yaml("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {plural: widgets, kind: Widget}
                  versions:
                    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
                    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
                """, group);
    }

    public static ObjectNode owningWidgets(ObjectNode csv, String group) {
        return withSpec(
                csv, "customresourcedefinitions: {owned: [{name: widgets.%s, version: v1, kind: Widget}]}", group);
    }

    /** Adds a validating webhook over the widgets of a group. */
    public static ObjectNode withWebhook(ObjectNode csv, String group, int port) {
        csv.withArray("/spec/webhookdefinitions")
                .add(yaml(
                        """
                type: ValidatingAdmissionWebhook
                generateName: validate.%1$s
                deploymentName: %2$s
                containerPort: %3$d
                webhookPath: /validate
                admissionReviewVersions: [v1]
                sideEffects: None
                failurePolicy: Fail
                rules: [{apiGroups: [%1$s], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
                """,
                        group, csv.at("/spec/install/spec/deployments/0/name").asText(), port));
        return csv;
    }

    public static ObjectNode withApiService(ObjectNode csv, String group, int port) {
        return withSpec(
                csv, """
                apiservicedefinitions:
                  owned: [{group: %s, version: v1, kind: Gadget, name: gadgets, deploymentName: %s, containerPort: %d}]
                """, group, csv.at("/spec/install/spec/deployments/0/name").asText(), port);
    }

    public static Csv model(ObjectNode csv) {
        return Csv.of(csv.deepCopy(), SERIALIZATION::convertValue);
    }
}
