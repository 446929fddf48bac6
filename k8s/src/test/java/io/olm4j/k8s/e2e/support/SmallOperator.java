package io.olm4j.k8s.e2e.support;

import static io.olm4j.testing.MadeUpBundle.yaml;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.UUID;

/** A made-up ClusterServiceVersion, whose image does not exist, for a namespace and an API group of its own. */
public record SmallOperator(String namespace, ObjectNode csv) {
    public static final String NAME = "app.v1";

    public static SmallOperator create() {
        String namespace = "app-" + UUID.randomUUID().toString().substring(0, 8);
        return new SmallOperator(namespace, yaml("""
                metadata: {name: app.v1}
                spec:
                  displayName: App
                  installModes: [{type: OwnNamespace, supported: true}, {type: MultiNamespace, supported: true}]
                  customresourcedefinitions: {owned: [{name: widgets.%s.example.test, version: v1, kind: Widget}]}
                  install:
                    strategy: deployment
                    spec:
                      permissions: [{serviceAccountName: app, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}]
                      clusterPermissions: [{serviceAccountName: app, rules: [{nonResourceURLs: [/app], verbs: [get]}]}]
                      deployments:
                      - name: app
                        spec:
                          selector: {matchLabels: {app: app}}
                          template:
                            metadata: {labels: {app: app}}
                            spec: {containers: [{name: app, image: "%s/missing"}]}
                """.formatted(namespace, Cluster.REGISTRY)));
    }

    public SmallOperator withAdmissionWebhook() {
        return withWebhook("type: ValidatingAdmissionWebhook, generateName: validate.example.test");
    }

    /** This makes it serve all namespaces. */
    public SmallOperator withConversionWebhook() {
        return with("/spec", "installModes: [{type: AllNamespaces, supported: true}]")
                .withWebhook("type: ConversionWebhook, generateName: convert.example.test,"
                        + " conversionCRDs: [widgets.%s.example.test]".formatted(namespace));
    }

    public SmallOperator withApiService() {
        return with("/spec/apiservicedefinitions", """
                owned: [{group: api.%s.example.test, version: v1, kind: Gadget, name: gadgets, deploymentName: app}]
                """.formatted(namespace));
    }

    /** Sets fields of the object at a JSON pointer. */
    public SmallOperator with(String pointer, String fields) {
        csv.withObject(pointer).setAll(yaml(fields));
        return this;
    }

    /** Everything but the ClusterServiceVersion itself. */
    public ManualInstall prepare() {
        return new ManualInstall(Cluster.CLIENT, namespace, List.of(csv));
    }

    public ManualInstall install() {
        ManualInstall install = prepare();
        install.install(csv);
        return install;
    }

    public Tenant tenant() {
        return new Tenant(namespace);
    }

    private SmallOperator withWebhook(String fields) {
        csv.withArray("/spec/webhookdefinitions")
                .add(yaml("{deploymentName: app, admissionReviewVersions: [v1], sideEffects: None, " + fields + "}"));
        return this;
    }
}
