package io.olm4j.catalogoperator.subscription;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionCondition;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.api.subscription.SubscriptionStatus;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalogoperator.testing.FakeCatalog;
import io.olm4j.catalogoperator.testing.Tenant;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.Property;
import io.olm4j.testing.Entry;
import io.olm4j.testing.MadeUpBundle;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Subscribes, in a namespace of its own, to the packages of a catalog "main" there. */
final class Administrator implements AutoCloseable {

    static final Duration PATIENCE = Duration.ofSeconds(60);

    final String namespace;
    final Tenant tenant;
    private final KubernetesClient client;
    private FakeCatalog catalog;

    Administrator(ControllerRuntime cluster, KubernetesClient client) {
        this.tenant = new Tenant(cluster);
        this.namespace = tenant.namespace();
        this.client = client;
    }

    /** Replaces the catalog's content, and returns before the operator has read it. */
    Administrator offer(Entry... entries) {
        return serve(Stream.of(entries).map(Administrator::bundle).toArray(Bundle[]::new));
    }

    Administrator serve(Bundle... bundles) {
        if (catalog == null) {
            catalog = new FakeCatalog(bundles);
            tenant.catalog("main", catalog);
        } else {
            catalog.serve(bundles);
        }
        return this;
    }

    Administrator addDeadCatalog(String name) {
        FakeCatalog dead = new FakeCatalog();
        dead.close();
        tenant.catalog(name, dead);
        return this;
    }

    Administrator addGroup(String name) {
        tenant.operatorGroup(name, "");
        return this;
    }

    Administrator addGroup(String name, Map<String, String> annotations) {
        tenant.create(Kind.OPERATOR_GROUP, name, annotated(annotations));
        return this;
    }

    Administrator subscribe(String packageName, String approval) {
        return subscribe(packageName, approval, Map.of());
    }

    Administrator subscribe(String packageName, String approval, Map<String, String> annotations) {
        ObjectNode spec = object("name", packageName, "channel", "stable", "source", "main")
                .put("sourceNamespace", namespace)
                .put("installPlanApproval", approval);
        tenant.create(Kind.SUBSCRIPTION, packageName, annotated(annotations).set("spec", spec));
        return this;
    }

    void annotate(String subscription, Map<String, String> annotations) {
        tenant.patch(Kind.SUBSCRIPTION, subscription, annotated(annotations));
    }

    void approve(InstallPlan plan) {
        tenant.patch(Kind.INSTALL_PLAN, plan.getMetadata().getName(), object("spec", object("approved", true)));
    }

    void succeed(String csv) {
        setPhase(csv, "Succeeded", "InstallSucceeded", "");
    }

    void setPhase(String csv, String phase, String reason, String message) {
        tenant.setStatus(Kind.CSV, csv, object("phase", phase, "reason", reason, "message", message));
    }

    Resource<Subscription> subscription(String name) {
        return client.resources(Subscription.class).inNamespace(namespace).withName(name);
    }

    Resource<ClusterServiceVersion> csv(String name) {
        return client.resources(ClusterServiceVersion.class)
                .inNamespace(namespace)
                .withName(name);
    }

    Resource<OperatorGroup> group(String name) {
        return client.resources(OperatorGroup.class).inNamespace(namespace).withName(name);
    }

    SubscriptionStatus status(String name) {
        Subscription subscription = subscription(name).get();
        return subscription == null ? SubscriptionStatus.EMPTY : subscription.status();
    }

    List<InstallPlan> plans() {
        return client.resources(InstallPlan.class).inNamespace(namespace).list().getItems();
    }

    /** Waits until the Subscription refers to a plan in this phase for exactly these operators. */
    InstallPlan awaitPlan(String subscription, InstallPlanPhase phase, String... csvs) {
        AtomicReference<InstallPlan> found = new AtomicReference<>();
        Tenant.eventually(() -> {
            SubscriptionStatus status = status(subscription);
            String name = status.installPlanRef() == null
                    ? ""
                    : status.installPlanRef().getName();
            found.set(plans().stream()
                    .filter(plan -> plan.getMetadata().getName().equals(name))
                    .findFirst()
                    .orElse(null));
            assertThat(found.get()).as("the plan of %s", status).isNotNull();
            assertThat(found.get().spec().clusterServiceVersionNames()).containsExactlyInAnyOrder(csvs);
            assertThat(found.get().status().phase())
                    .as("the phase at %s", status)
                    .isEqualTo(phase);
            assertThat(SubscriptionConditions.find(status, SubscriptionConditions.PLAN_PENDING)
                            .isEmpty())
                    .isEqualTo(phase == InstallPlanPhase.COMPLETE);
        });
        return found.get();
    }

    SubscriptionCondition awaitCondition(String subscription, String type, String reason) {
        AtomicReference<SubscriptionStatus> status = new AtomicReference<>();
        Tenant.eventually(() -> {
            status.set(status(subscription));
            assertThat(status.get().conditions())
                    .anyMatch(condition -> type.equals(condition.type()) && reason.equals(condition.reason()));
        });
        return SubscriptionConditions.find(status.get(), type).orElseThrow();
    }

    /** Waits for an Event about this namespace or something in it. */
    void awaitEvent(String reason) {
        Tenant.eventually(() -> assertThat(client.v1()
                        .events()
                        .inAnyNamespace()
                        .withField("reason", reason)
                        .list()
                        .getItems())
                .extracting(event -> event.getInvolvedObject())
                .anyMatch(about -> namespace.equals(about.getNamespace()) || namespace.equals(about.getName())));
    }

    @Override
    public void close() {
        if (catalog != null) {
            catalog.close();
        }
        tenant.list(Kind.CATALOG_SOURCE)
                .forEach(source ->
                        tenant.delete(Kind.CATALOG_SOURCE, Key.of(source).name()));
    }

    private static ObjectNode annotated(Map<String, String> annotations) {
        ObjectNode fields = object();
        annotations.forEach(fields.putObject("metadata").putObject("annotations")::put);
        return fields;
    }

    static Bundle bundle(Entry described) {
        CatalogEntry entry = described.build();
        Bundle.Builder bundle = MadeUpBundle.bundle(entry.packageName(), entry.version()).asReply().toBuilder()
                .setReplaces(entry.replaces())
                .addAllSkips(entry.skips());
        entry.properties()
                .forEach(property -> bundle.addProperties(
                        Property.newBuilder().setType(property.type()).setValue(property.value())));
        return bundle.build();
    }
}
