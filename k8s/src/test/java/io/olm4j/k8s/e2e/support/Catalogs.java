package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;

import io.olm4j.testing.Command;
import io.olm4j.testing.Corpus;
import java.nio.file.Path;
import java.util.Map;

/** Stages the conditions under which catalogs are known to fail. Each CatalogSource is named {@code catalog}. */
public final class Catalogs {
    private Catalogs() {}

    public static Tenant withLittleCpu() {
        Tenant tenant = Tenant.restricted();
        apply("""
                apiVersion: v1
                kind: LimitRange
                metadata: {name: little, namespace: %s}
                spec: {limits: [{type: Container, default: {cpu: 100m}}]}
                """, tenant.namespace());
        return tenant;
    }

    public static void addCatalog(Tenant tenant, String fields) {
        apply("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: CatalogSource
                metadata: {name: catalog, namespace: %s}
                spec: {sourceType: grpc, %s}
                """, tenant.namespace(), fields);
    }

    public static void serveFromOwnPod(Tenant tenant, String image, String command) {
        eventually(() -> apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: server, namespace: %s}
                spec:
                  terminationGracePeriodSeconds: 1
                  securityContext: {runAsUser: 1001, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                  containers:
                    - name: registry-grpc
                      image: %s
                      command: [sh, -c, "%s"]
                      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """, tenant.namespace(), image, command));
        tenant.kubectl("wait", "pod/server", "--for=jsonpath={.status.podIP}", "--timeout=240s");
        addCatalog(
                tenant,
                "address: '" + tenant.kubectl("get", "pod/server", "-o", "jsonpath={.status.podIP}") + ":50051'");
    }

    public static void addCorpus(Tenant tenant, Path emptyFolder) {
        Command.run("cp", "-r", Corpus.catalog(), emptyFolder.resolve("configs"))
                .successfulOutput();
        Cluster.script(Map.of(), "push-folder", emptyFolder, tenant.image("catalog"));
        addCatalog(
                tenant,
                "image: " + tenant.image("catalog") + ", grpcPodConfig: {extractContent: {catalogDir: /configs}}");
    }
}
