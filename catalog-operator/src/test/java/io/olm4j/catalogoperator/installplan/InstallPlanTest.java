package io.olm4j.catalogoperator.installplan;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.InstallPlanStatus;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.installplan.steps.PlanSteps;
import io.olm4j.catalogoperator.testing.FakeCatalog;
import io.olm4j.catalogoperator.testing.Samples;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Labels;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class InstallPlanTest extends WrittenPlans {
    @Inject
    KubernetesClient client;

    private String group;

    @BeforeEach
    void start() {
        group = tenant.namespace() + ".example.com";
    }

    @Test
    void everyKindIsWrittenWithItsOwnerAndARepeatChangesNothing() {
        tenant.operatorGroup("group", "");
        ObjectNode priority = object(
                "apiVersion",
                "scheduling.k8s.io/v1",
                "kind",
                "PriorityClass",
                "metadata",
                object("name", tenant.namespace()),
                "value",
                1);
        ObjectNode service = Kind.SERVICE
                .blank(new Key("elsewhere", "web"))
                .set("spec", object("ports", List.of(object("port", 80))));
        List<Step> steps = steps("", crd("v1", 9), Kind.SECRET.blank(new Key("", "token")), service, priority);
        plan("first", true, steps);

        JsonNode plan = tenant.await(PLAN, "first", PHASE, "Complete");
        assertThat(plan.at("/status/plan").findValuesAsText("status"))
                .hasSize(8)
                .containsOnly("Created");
        String csvUid = JsonTrees.text(tenant.get(Kind.CSV, CSV), "/metadata/uid");
        for (Kind kind : List.of(Kind.SECRET, Kind.SERVICE, Kind.ROLE, Kind.ROLE_BINDING)) {
            assertThat(tenant.list(kind)).singleElement().satisfies(object -> {
                assertThat(JsonTrees.text(object, "/metadata/ownerReferences/0/uid"))
                        .isEqualTo(csvUid);
                assertThat(JsonTrees.label(object, Labels.MANAGED)).isEqualTo("true");
            });
        }
        assertThat(cluster.api().get("/apis/scheduling.k8s.io/v1/priorityclasses/" + tenant.namespace()))
                .hasValueSatisfying(object ->
                        assertThat(JsonTrees.label(object, Labels.OWNER)).isEqualTo(CSV));
        assertThat(installedCrd()
                        .at("/metadata/annotations")
                        .path(Annotations.installedAlongside(tenant.namespace(), CSV))
                        .asText())
                .isEqualTo(tenant.namespace() + "/" + CSV);

        List<ObjectNode> before = Stream.of(Kind.ROLE, Kind.SERVICE)
                .flatMap(kind -> tenant.list(kind).stream())
                .toList();
        plan("again", true, steps);
        assertThat(tenant.await(PLAN, "again", PHASE, "Complete")
                        .at("/status/plan")
                        .findValuesAsText("status"))
                .containsOnly("Present");
        assertThat(Stream.of(Kind.ROLE, Kind.SERVICE).flatMap(kind -> tenant.list(kind).stream()))
                .isEqualTo(before);
    }

    @Test
    void theSubscriptionOfADependencyDoesNotWaitForOtherSteps() {
        tenant.operatorGroup("group", "");
        ObjectNode refused = Kind.SERVICE.blank(new Key("", "no-ports"));
        ObjectNode subscription = Kind.SUBSCRIPTION
                .blank(new Key("", "dependency"))
                .set("spec", object("name", "dependency", "source", "main", "sourceNamespace", tenant.namespace()));
        plan("first", true, steps("", refused, subscription));

        tenant.await(PLAN, "first", MESSAGE, "no-ports");
        assertThat(tenant.list(Kind.SUBSCRIPTION)).extracting(JsonTrees::name).containsExactly("dependency");
        tenant.delete(Kind.SUBSCRIPTION, "dependency");
    }

    @Test
    void requiredFieldsThatAuthorsLeaveOutAreWrittenEmpty() {
        tenant.operatorGroup("group", "");
        ObjectNode csv = MadeUpBundle.csv(CSV, "2.0.0");
        ObjectNode owned = object(
                "name",
                "widgets." + group,
                "version",
                "v1",
                "kind",
                "Widget",
                "resources",
                List.of(object("kind", "Pod")));
        JsonTrees.child(csv, "spec").remove("displayName");
        JsonTrees.child(csv, "spec")
                .setAll(object(
                        "relatedImages",
                        List.of(object("image", "app")),
                        "icon",
                        List.of(object()),
                        "customresourcedefinitions",
                        object("owned", List.of(owned))));
        BundleOrigin origin =
                new BundleOrigin(new CatalogKey(tenant.namespace(), "main"), "app", "stable", CSV, "", "");
        plan("plan", true, PlanSteps.of(new UnpackedBundle(origin, List.of(csv)), tenant.namespace(), "", ""));
        tenant.await(PLAN, "plan", PHASE, "Complete");
        assertThat(tenant.get(Kind.CSV, CSV).at("/spec/relatedImages/0/name").textValue())
                .isEmpty();
    }

    @Test
    void aPlanWaitsForApprovalAndForOneOperatorGroup() {
        plan("plan", false, steps(""));
        tenant.await(PLAN, "plan", PHASE, "RequiresApproval");
        tenant.patch(PLAN, "plan", object("spec", object("approved", true)));
        JsonNode blocked = tenant.await(PLAN, "plan", "/status/conditions/0/reason", "InstallCheckFailed");
        assertThat(JsonTrees.text(blocked, MESSAGE)).startsWith("no operator group found");
        assertThat(tenant.list(Kind.CSV)).isEmpty();

        tenant.operatorGroup("group", "");
        assertThat(tenant.await(PLAN, "plan", PHASE, "Complete").path("status").has("message"))
                .isFalse();
    }

    @Test
    void aPlanNoLongerShowsAsHeldWhenItBeginsToWrite() {
        plan("plan", true, steps(""));
        tenant.await(PLAN, "plan", "/status/conditions/0/reason", "InstallCheckFailed");
        List<InstallPlanStatus> seen = new CopyOnWriteArrayList<>();
        ResourceEventHandler<InstallPlan> recorder = new ResourceEventHandler<>() {
            @Override
            public void onAdd(InstallPlan plan) {}

            @Override
            public void onUpdate(InstallPlan old, InstallPlan plan) {
                seen.add(plan.status());
            }

            @Override
            public void onDelete(InstallPlan plan, boolean finalStateUnknown) {}
        };

        try (var _ = client.resources(InstallPlan.class)
                .inNamespace(tenant.namespace())
                .inform(recorder)) {
            tenant.operatorGroup("group", "");
            eventually(() -> assertThat(seen).anySatisfy(status -> {
                assertThat(status.conditions()).isEmpty();
                assertThat(status.plan()).extracting(Step::status).containsOnly(StepStatus.UNKNOWN);
            }));
        }
        tenant.await(PLAN, "plan", PHASE, "Complete");
    }

    @Test
    void aStricterSchemaIsRefusedBeforeAnyWriteUntilTheResourceIsMended() {
        Kind widgets = installWidgets();
        tenant.create(widgets, "huge", object("size", 8));
        plan("plan", true, steps("", crd("v1", 5)));
        assertThat(JsonTrees.text(tenant.await(PLAN, "plan", MESSAGE, "too restrictive"), MESSAGE))
                .contains("/huge", "size must be at most 5");
        assertThat(tenant.list(Kind.CSV)).isEmpty();

        tenant.patch(widgets, "huge", object("size", 5));
        tenant.await(PLAN, "plan", PHASE, "Complete");
        assertThat(installedCrd().findValue("maximum").asInt()).isEqualTo(5);
    }

    @Test
    void aStricterSchemaThatConvertsByWebhookIsOnlyWarnedOf() {
        tenant.create(installWidgets(), "huge", object("size", 8));
        ObjectNode crd = crd("v1", 5);
        ObjectNode service = object("namespace", tenant.namespace(), "name", "absent");
        ObjectNode webhook =
                object("conversionReviewVersions", List.of("v1"), "clientConfig", object("service", service));
        JsonTrees.child(crd, "spec").set("conversion", object("strategy", "Webhook", "webhook", webhook));
        plan("plan", true, steps("", crd));

        tenant.await(PLAN, "plan", PHASE, "Complete");
        assertThat(JsonTrees.text(awaitEvent("CRDValidation"), "/message")).contains("/huge");
    }

    @Test
    void aWarningOfTheApiServerBecomesAnEventOnItsStep() {
        tenant.operatorGroup("group", "");
        plan("plan", true, steps("", Kind.CONFIG_MAP.blank(new Key("", "odd")).put("colour", "blue")));

        tenant.await(PLAN, "plan", PHASE, "Complete");
        JsonNode event = awaitEvent("AppliedWithWarnings");
        assertThat(JsonTrees.text(event, "/involvedObject/fieldPath")).isEqualTo("status.plan[1]");
        assertThat(JsonTrees.text(event, "/message")).contains("unknown field", "colour");
    }

    @Test
    void aStoredVersionIsNeverDropped() {
        installWidgets();
        plan("plan", true, steps("", crd("v2", 9)));
        tenant.await(PLAN, "plan", MESSAGE, "risk of data loss");
        assertThat(tenant.list(Kind.CSV)).isEmpty();
    }

    @Test
    void anOperatorThatIsNotUpgradeableIsLeftAlone() {
        tenant.operatorGroup("group", "");
        ObjectNode busy = object(
                "type",
                "Upgradeable",
                "status",
                "False",
                "reason",
                "Migrating",
                "message",
                "half way",
                "lastTransitionTime",
                "2026-01-01T00:00:00Z");
        tenant.create(Kind.OPERATOR_CONDITION, "app.v1", object("spec", object("conditions", List.of(busy))));
        plan("plan", true, steps("app.v1"));
        tenant.await(PLAN, "plan", MESSAGE, "Migrating: half way");
        assertThat(tenant.list(Kind.CSV)).isEmpty();

        tenant.patch(
                Kind.OPERATOR_CONDITION,
                "app.v1",
                object("spec", object("overrides", List.of(busy.put("status", "True")))));
        tenant.await(Kind.CSV, CSV, "/spec/replaces", "app.v1");
    }

    @Test
    void aScopedAccountInstallsOnlyOnceItMay() {
        tenant.create(Kind.SERVICE_ACCOUNT, "installer", object());
        tenant.operatorGroup("group", "installer");
        plan("plan", true, steps("", crd("v1", 9)));
        JsonNode refused = tenant.await(PLAN, "plan", MESSAGE, "forbidden");
        assertThat(JsonTrees.text(refused, "/status/attenuatedServiceAccountRef/name"))
                .isEqualTo("installer");
        assertThat(JsonTrees.text(refused, PHASE)).isEqualTo("Installing");

        tenant.create(
                Kind.ROLE_BINDING,
                "installer",
                object(
                        "roleRef",
                                object(
                                        "apiGroup",
                                        "rbac.authorization.k8s.io",
                                        "kind",
                                        "ClusterRole",
                                        "name",
                                        "cluster-admin"),
                        "subjects", List.of(object("kind", "ServiceAccount", "name", "installer"))));
        tenant.await(PLAN, "plan", PHASE, "Complete");
    }

    @Test
    void aCrdNeedNotNameItsApiGroup() {
        tenant.operatorGroup("group", "");
        ObjectNode crd = crd("v1", 9).put("apiVersion", "v1");
        plan("plan", true, steps("", crd));
        tenant.await(PLAN, "plan", PHASE, "Complete");
        assertThat(cluster.api().get(Kind.CRD, Key.clusterScoped(JsonTrees.name(crd))))
                .isPresent();
    }

    @Test
    void whatCanNeverBeInstalledFailsAtOnce() {
        tenant.operatorGroup("group", "");
        plan("kind", true, steps("", Kind.DEPLOYMENT.blank(new Key("", "extra"))));
        plan("old", true, steps("", crd("v1", 9).put("apiVersion", "apiextensions.k8s.io/v1beta1")));
        assertThat(JsonTrees.text(tenant.await(PLAN, "kind", PHASE, "Failed"), "/status/plan/1/status"))
                .isEqualTo("UnsupportedResource");
        assertThat(JsonTrees.text(tenant.await(PLAN, "old", PHASE, "Failed"), MESSAGE))
                .startsWith("api-server resource not found installing CustomResourceDefinition")
                .contains("apiextensions.k8s.io/v1beta1");
        assertThat(tenant.list(Kind.CSV)).isEmpty();
    }

    @Test
    void aPlanOfTheOriginalOlmIsReadFromItsConfigMap() throws IOException {
        tenant.operatorGroup("group", "");
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(MadeUpBundle.csv(CSV, "2.0.0").toString().getBytes(UTF_8));
        }
        String encoded = Base64.getEncoder().encodeToString(Base64.getEncoder().encode(zipped.toByteArray()));
        tenant.create(Kind.CONFIG_MAP, "unpacked", object("binaryData", object("csv.json", encoded)));
        String pointer = object(
                        "kind",
                        "ConfigMap",
                        "name",
                        "unpacked",
                        "namespace",
                        tenant.namespace(),
                        "catalogSourceName",
                        "main",
                        "replaces",
                        "app.v1")
                .toString();
        JsonNode steps = cluster.tree(Map.of("plan", steps(""))).path("plan");
        steps.forEach(step -> ((ObjectNode) step.path("resource")).put("manifest", pointer));
        plan("plan", true, steps);

        tenant.await(PLAN, "plan", PHASE, "Complete");
        assertThat(JsonTrees.text(tenant.get(Kind.CSV, CSV), "/spec/replaces")).isEqualTo("app.v1");
        assertThat(tenant.list(Kind.ROLE)).hasSize(1);
    }

    @Test
    void aSubscriptionInstallsAndWhatIsDeletedIsPutBack() {
        try (FakeCatalog server =
                new FakeCatalog(MadeUpBundle.bundle("app", "1.0.0").asReply())) {
            tenant.operatorGroup("group", "");
            tenant.catalog("main", server);
            String plan = subscribeToApp();
            tenant.await(PLAN, plan, PHASE, "Complete");

            String role = JsonTrees.name(tenant.list(Kind.ROLE).getFirst());
            assertThat(List.of(tenant.get(Kind.CSV, "app.v1.0.0"), tenant.get(Kind.ROLE, role)))
                    .allMatch(
                            part -> part.at("/metadata/labels").has("operators.coreos.com/app." + tenant.namespace()));
            tenant.patch(Kind.ROLE, role, object("rules", List.of()));
            tenant.delete(Kind.ROLE_BINDING, role);
            tenant.delete(Kind.SERVICE_ACCOUNT, "operator");
            tenant.await(Kind.ROLE_BINDING, role, "/roleRef/name", role);
            tenant.await(Kind.SERVICE_ACCOUNT, "operator", "/metadata/ownerReferences/0/name", "app.v1.0.0");
            assertThat(tenant.get(Kind.ROLE, role).path("rules")).isEmpty();
            eventually(() -> assertThat(tenant.list(Kind.EVENT))
                    .extracting(event -> JsonTrees.text(event, "/reason"))
                    .contains("Restored"));

            tenant.delete(Kind.SUBSCRIPTION, "app");
            tenant.delete(Kind.CATALOG_SOURCE, "main");
        }
    }

    @Test
    void aPlanWhoseCsvIsDeletedPartWayWritesItAgain() {
        try (FakeCatalog server =
                new FakeCatalog(MadeUpBundle.bundle("app", "1.0.0").asReply())) {
            tenant.operatorGroup("group", "");
            tenant.catalog("main", server);
            Kind quota = new Kind("v1", "ResourceQuota", "resourcequotas");
            tenant.create(
                    quota,
                    "no-roles",
                    object("spec", object("hard", object("count/roles.rbac.authorization.k8s.io", "0"))));
            tenant.await(quota, "no-roles", "/status/hard/count~1roles.rbac.authorization.k8s.io", "0");
            String plan = subscribeToApp();
            tenant.await(PLAN, plan, MESSAGE, "exceeded quota");

            String deleted = JsonTrees.uid(tenant.get(Kind.CSV, "app.v1.0.0"));
            tenant.delete(Kind.CSV, "app.v1.0.0");
            // With the quota lifted sooner, an attempt that is under way would complete without noticing.
            eventually(() -> assertThat(tenant.list(Kind.CSV))
                    .extracting(JsonTrees::uid)
                    .singleElement()
                    .isNotEqualTo(deleted));
            tenant.delete(quota, "no-roles");

            tenant.await(PLAN, plan, PHASE, "Complete");
            assertThat(tenant.get(Kind.SERVICE_ACCOUNT, "operator").at("/metadata/ownerReferences/0/uid"))
                    .isEqualTo(tenant.get(Kind.CSV, "app.v1.0.0").at("/metadata/uid"));
            tenant.delete(Kind.SUBSCRIPTION, "app");
            tenant.delete(Kind.CATALOG_SOURCE, "main");
        }
    }

    /** Returns the name of the plan, once that has written the CSV. */
    private String subscribeToApp() {
        tenant.create(
                Kind.SUBSCRIPTION,
                "app",
                object("spec", object("name", "app", "source", "main", "sourceNamespace", tenant.namespace())));
        return JsonTrees.text(
                tenant.await(Kind.SUBSCRIPTION, "app", "/status/installedCSV", "app.v1.0.0"),
                "/status/installPlanRef/name");
    }

    private JsonNode awaitEvent(String reason) {
        Supplier<Stream<ObjectNode>> events = () -> tenant.list(Kind.EVENT).stream()
                .filter(event -> JsonTrees.text(event, "/reason").equals(reason));
        eventually(() -> assertThat(events.get()).isNotEmpty());
        return events.get().findFirst().orElseThrow();
    }

    private Kind installWidgets() {
        tenant.operatorGroup("group", "");
        cluster.api().create(Kind.CRD, crd("v1", 9));
        eventually(
                () -> assertThat(JsonTrees.holds(installedCrd(), "Established")).isTrue());
        return new Kind(group + "/v1", "Widget", "widgets");
    }

    private ObjectNode crd(String version, int maximum) {
        return Samples.crd(group, version, object("type", "integer", "maximum", maximum));
    }

    private ObjectNode installedCrd() {
        return cluster.api()
                .get(Kind.CRD, Key.clusterScoped("widgets." + group))
                .orElseThrow();
    }
}
