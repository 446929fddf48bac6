package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.catalogoperator.testing.FakeCatalog;
import io.olm4j.catalogoperator.testing.Tenant;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.grpc.Bundle;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A namespace with a catalog, whose user writes under a field manager of their own. It plays the olm-operator too. */
final class Site implements AutoCloseable {
    final Tenant tenant;
    final String namespace;
    private final KubernetesClient client;
    private final FakeCatalog catalog = new FakeCatalog();

    Site(ControllerRuntime cluster, KubernetesClient client) {
        this.client = client;
        tenant = new Tenant(cluster);
        namespace = tenant.namespace();
        tenant.operatorGroup("group", "");
    }

    /** A new one each time, so that no test runs into the bound on olm4j's own writes. */
    ResourceClient user() {
        return new ControllerRuntime(client, "user").api();
    }

    Site offer(MadeUpBundle... bundles) {
        catalog.serve(Stream.of(bundles).map(MadeUpBundle::asReply).toArray(Bundle[]::new));
        if (tenant.get(Kind.CATALOG_SOURCE, "main").isMissingNode()) {
            tenant.catalog("main", catalog);
        }
        return this;
    }

    /** Creates the Subscription or changes it, to go as far as this version. */
    Site subscribe(String packageName, String version) {
        ObjectNode fields = MadeUpBundle.yaml(
                "{metadata: {annotations: {olm4j.io/version: '<=%s'}}, spec: {name: %s, source: main, sourceNamespace: %s}}",
                version, packageName, namespace);
        if (get(Kind.SUBSCRIPTION, packageName).isMissingNode()) {
            create(Kind.SUBSCRIPTION, packageName, "%s", fields);
        } else {
            patch(Kind.SUBSCRIPTION, packageName, "%s", fields);
        }
        return this;
    }

    Site annotate(String packageName, String annotation) {
        patch(Kind.SUBSCRIPTION, packageName, "metadata: {annotations: {%s}}", annotation);
        return this;
    }

    Site install(String packageName, String version) {
        return subscribe(packageName, version).run(packageName, version);
    }

    /** Waits for the plan, lets the operator succeed, and removes its predecessor. */
    Site run(String packageName, String version) {
        String csv = packageName + ".v" + version;
        awaitWritten(packageName, version);
        tenant.setStatus(Kind.CSV, csv, object("phase", "Succeeded", "reason", "InstallSucceeded"));
        tenant.list(Kind.CSV).stream()
                .map(JsonTrees::name)
                .filter(name -> name.startsWith(packageName + ".v") && !name.equals(csv))
                .forEach(name -> tenant.delete(Kind.CSV, name));
        eventually(() -> assertThat(
                        get(Kind.RELEASE, packageName).at("/spec/objects").findValues("csvs"))
                .allMatch(csvs -> JsonTrees.texts(csvs).equals(List.of(csv))));
        return this;
    }

    void awaitWritten(String packageName, String version) {
        eventually(() -> assertThat(isWritten(packageName, version))
                .as("%s", get(Kind.SUBSCRIPTION, packageName).path("status"))
                .isTrue());
    }

    boolean isWritten(String packageName, String version) {
        String csv = packageName + ".v" + version;
        JsonNode revision = get(Kind.RELEASE, packageName).at("/spec/revisions/0");
        return !get(Kind.CSV, csv).isMissingNode()
                && JsonTrees.text(get(Kind.SUBSCRIPTION, packageName), "/status/installedCSV")
                        .equals(csv)
                && JsonTrees.text(revision, "/csv").equals(csv)
                && tenant.list(Kind.INSTALL_PLAN).stream()
                        .filter(plan -> JsonTrees.texts(plan.at("/spec/clusterServiceVersionNames"))
                                .contains(csv))
                        .allMatch(plan -> JsonTrees.text(plan, "/status/phase").equals("Complete"));
    }

    /** With a cascade. */
    void uninstall(String packageName) {
        patch(Kind.SUBSCRIPTION, packageName, "metadata: {annotations: {olm4j.io/uninstall: cascade}}");
        tenant.await(Kind.SUBSCRIPTION, packageName, "/metadata/finalizers/0", "olm4j.io/uninstall");
        delete(Kind.SUBSCRIPTION, packageName);
        awaitGone(Kind.SUBSCRIPTION, packageName);
    }

    JsonNode condition(String packageName, String type) {
        return JsonTrees.condition(get(Kind.SUBSCRIPTION, packageName), type);
    }

    /** Returns the message. */
    String awaitCondition(String packageName, String type, String reason) {
        eventually(() -> assertThat(JsonTrees.text(condition(packageName, type), "/reason"))
                .as("%s", get(Kind.SUBSCRIPTION, packageName).at("/status/conditions"))
                .isEqualTo(reason));
        return JsonTrees.text(condition(packageName, type), "/message");
    }

    void approve(String packageName) {
        patch(
                Kind.INSTALL_PLAN,
                JsonTrees.text(get(Kind.SUBSCRIPTION, packageName), "/status/installPlanRef/name"),
                "spec: {approved: true}");
    }

    /** What the Release says of an object. */
    String ownership(String packageName, Kind kind, String name) {
        return get(Kind.RELEASE, packageName)
                .at("/spec/objects")
                .valueStream()
                .filter(object -> JsonTrees.kind(object.path("id")).equals(kind.name())
                        && JsonTrees.text(object, "/id/name").equals(name))
                .map(object -> JsonTrees.text(object, "/ownership"))
                .collect(Collectors.joining());
    }

    ObjectNode create(Kind kind, String name, String fields, Object... values) {
        ObjectNode object = kind.blank(key(kind, name)).setAll(MadeUpBundle.yaml(fields, values));
        JsonTrees.metadata(object).setAll(JsonTrees.metadata(kind.blank(key(kind, name))));
        return user().create(kind, object);
    }

    ObjectNode patch(Kind kind, String name, String patch, Object... values) {
        return user().patch(kind, key(kind, name), MadeUpBundle.yaml(patch, values));
    }

    void delete(Kind kind, String name) {
        user().delete(kind, key(kind, name));
    }

    /** A missing node if there is none. */
    JsonNode get(Kind kind, String name) {
        return tenant.api()
                .get(kind, key(kind, name))
                .<JsonNode>map(found -> found)
                .orElse(MissingNode.getInstance());
    }

    void awaitGone(Kind kind, String name) {
        eventually(() -> assertThat(get(kind, name)).isEmpty());
    }

    void awaitPresent(Kind kind, String name) {
        eventually(
                () -> assertThat(get(kind, name)).as("%s %s", kind.name(), name).isNotEmpty());
    }

    private Key key(Kind kind, String name) {
        return new Key(BundleKinds.CLUSTER_SCOPED.contains(kind) ? "" : namespace, name);
    }

    @Override
    public void close() {
        tenant.api().delete(Kind.NAMESPACE, Key.clusterScoped(namespace));
        catalog.close();
    }
}
