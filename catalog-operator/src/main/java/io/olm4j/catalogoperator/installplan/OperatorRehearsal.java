package io.olm4j.catalogoperator.installplan;

import static io.olm4j.json.JsonTrees.object;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersionSpec;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.api.release.ObjectId;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.csv.AdmissionWebhooks;
import io.olm4j.csv.CsvValidation;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.DeploymentSpecs;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Names;
import io.olm4j.naming.ServingNames;
import java.util.Optional;

/** Tries what the olm-operator will write for a ClusterServiceVersion, with the rights that it will have. */
final class OperatorRehearsal {
    private static final String SYSTEM_NAMESPACE = "kube-system";

    private final Preflight preflight;
    private final ControllerRuntime cluster;
    private final String namespace;
    private final String account;
    private final ResourceClient api;

    /** {@code account} is the OperatorGroup's, or empty. */
    OperatorRehearsal(Preflight preflight, ControllerRuntime cluster, String namespace, String account) {
        this.preflight = preflight;
        this.cluster = cluster;
        this.namespace = namespace;
        this.account = account;
        ResourceClient dryRun = cluster.api().dryRun();
        this.api = account.isEmpty() ? dryRun : dryRun.asServiceAccount(new Key(namespace, account));
    }

    void run(String csv, JsonNode manifest, DeploymentOverrides overrides) {
        ClusterServiceVersionSpec spec;
        try {
            spec = cluster.read(manifest.path("spec"), ClusterServiceVersionSpec.class);
            requireNonNull(spec.install(), "install is missing");
        } catch (RuntimeException e) {
            preflight.add(csv, "its spec cannot be read: " + Printable.line(String.valueOf(e.getMessage())));
            return;
        }
        Optional<String> fault = CsvValidation.ofStrategy(spec.install()).or(() -> CsvValidation.ofWebhooks(spec));
        if (fault.isPresent()) {
            preflight.add(csv, fault.get());
            return;
        }
        for (NamedDeployment listed : spec.install().deployments()) {
            boolean serves =
                    !CsvNameCheck.serving(manifest, deploymentId(listed)).isEmpty();
            deployment(csv, listed, DeploymentSpecs.of(csv, listed, object(), serves, overrides));
            if (serves && !account.isEmpty()) {
                CsvNameCheck.serving(manifest, deploymentId(listed)).forEach(id -> needs(csv, id, "create", "update"));
                binding(csv, Kind.CLUSTER_ROLE_BINDING, "", Kind.CLUSTER_ROLE, "system:auth-delegator");
                binding(
                        csv,
                        Kind.ROLE_BINDING,
                        SYSTEM_NAMESPACE,
                        Kind.ROLE,
                        "extension-apiserver-authentication-reader");
            }
        }
        spec.webhookdefinitions().forEach(webhook -> webhook(csv, webhook));
        spec.ownedApiServices()
                .forEach(owned -> needs(
                        csv,
                        ObjectId.of(Kind.API_SERVICE, Key.clusterScoped(owned.apiServiceName())),
                        "create",
                        "update"));
    }

    private void deployment(String csv, NamedDeployment listed, ObjectNode spec) {
        ObjectId id = deploymentId(listed);
        ObjectNode wanted = Kind.DEPLOYMENT.blank(id.key()).set("spec", spec);
        JsonTrees.labels(wanted).put(Labels.MANAGED, "true").setAll(object(listed.label()));
        preflight.attempt(csv, id, () -> {
            Optional<ObjectNode> existing = cluster.api().get(Kind.DEPLOYMENT, id.key());
            if (existing.isEmpty()) {
                api.create(Kind.DEPLOYMENT, wanted);
            } else if (DeploymentSpecs.needsRecreation(existing.get(), wanted)) {
                api.checkCreation(Kind.DEPLOYMENT, wanted);
                preflight.recreated().add(id);
            } else {
                api.update(Kind.DEPLOYMENT, wanted);
            }
        });
    }

    private void webhook(String csv, WebhookDefinition definition) {
        if (definition.type() == WebhookDefinition.Type.CONVERSION) {
            definition
                    .conversionCRDs()
                    .forEach(crd -> needs(csv, ObjectId.of(Kind.CRD, Key.clusterScoped(crd)), "patch"));
            return;
        }
        Kind kind = AdmissionWebhooks.kindOf(definition);
        String service = ServingNames.service(requireNonNullElse(definition.deploymentName(), ""));
        ObjectNode configuration = kind.blank(Key.clusterScoped(Names.asLabel(definition.generateName())));
        configuration
                .putArray("webhooks")
                .add(AdmissionWebhooks.entry(definition, object())
                        .set(
                                "clientConfig",
                                object(
                                        "service",
                                        object(
                                                "namespace",
                                                namespace,
                                                "name",
                                                service,
                                                "path",
                                                definition.webhookPath()))));
        preflight.attempt(csv, "the webhook " + definition.generateName(), () -> api.create(kind, configuration));
    }

    /** Only a dry run shows whether the account may hand out a role. */
    private void binding(String csv, Kind kind, String home, Kind roleKind, String role) {
        ObjectNode binding = kind.blank(new Key(home, "olm4j-dry-run"))
                .set("roleRef", object("apiGroup", roleKind.group(), "kind", roleKind.name(), "name", role));
        preflight.attempt(csv, "a binding to " + role, () -> api.create(kind, binding));
    }

    private void needs(String csv, ObjectId id, String... verbs) {
        for (String verb : verbs) {
            if (!account.isEmpty() && !api.may(verb, id.type(), id.key())) {
                preflight.add(csv, "the ServiceAccount %s may not %s %s".formatted(account, verb, id));
            }
        }
    }

    private ObjectId deploymentId(NamedDeployment listed) {
        return ObjectId.of(Kind.DEPLOYMENT, new Key(namespace, listed.name()));
    }
}
