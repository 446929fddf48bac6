package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.apply;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.util.UUID;

/** A namespace with a group and a catalog of its own, and InstallPolicies that select nothing else. */
public record Site(Administrator admin, Path scratch) implements AutoCloseable {
    public Site(Path scratch) {
        this(new Administrator().addGroup("group"), scratch);
    }

    public String namespace() {
        return admin.namespace();
    }

    public Tenant tenant() {
        return admin.tenant();
    }

    /** Its catalog, as {@code namespace/name}. */
    public String catalog() {
        return namespace() + "/main";
    }

    /** Replaces the catalog's content. */
    public void publish(MadeUpBundle... releases) {
        Administrator.addCatalog(namespace(), "main", push(releases), 0);
    }

    /** Takes the content from another site's pod, which spares this one a pod of its own. */
    public void useCatalogOf(Site library) {
        library.tenant().kubectl("wait", "--for=condition=Ready", "catalogsource/main", "--timeout=240s");
        apply("""
                apiVersion: operators.coreos.com/v1alpha1
                kind: CatalogSource
                metadata: {name: main, namespace: %s}
                spec: {sourceType: grpc, address: "main.%s.svc:50051"}
                """, namespace(), library.namespace());
    }

    /** Returns the image of a catalog that nothing serves yet. */
    public String push(MadeUpBundle... releases) {
        String image = Cluster.REGISTRY + "/" + namespace() + "/catalog:" + UUID.randomUUID();
        IdleOperators.pushCatalog(scratch, image, releases);
        return image;
    }

    public void subscribe(String packageName, String annotations) {
        admin.subscribe(catalog(), packageName, "Automatic", annotations);
    }

    /** Creates or replaces a policy, whose rules are the inside of a YAML map, and returns its name. */
    public String applyPolicy(String suffix, String rules, Object... values) {
        String name = namespace() + "-" + suffix;
        apply("""
                apiVersion: olm4j.io/v1alpha1
                kind: InstallPolicy
                metadata: {name: %1$s, labels: {site: %2$s}}
                spec: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %2$s}}, %3$s}
                """, name, namespace(), rules.formatted(values));
        return name;
    }

    /** The same, and returns only once the policy has been read. */
    public String policy(String suffix, String rules, Object... values) {
        String name = applyPolicy(suffix, rules, values);
        eventually(() -> assertThat(tenant().get(
                                "installpolicy/" + name,
                                "{.metadata.generation} {.status.conditions[0].observedGeneration}"))
                .matches("(\\d+) \\1"));
        return name;
    }

    public void awaitText(String object, String jsonPath, String... texts) {
        eventually(() -> assertThat(tenant().get(object, jsonPath)).contains(texts));
    }

    @Override
    public void close() {
        admin.close();
        tenant().kubectl("delete", "installpolicies", "--selector=site=" + namespace());
    }
}
