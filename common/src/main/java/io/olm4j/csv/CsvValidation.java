package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.csv.ClusterServiceVersionSpec;
import io.olm4j.api.csv.ClusterServiceVersionSpec.InstallMode;
import io.olm4j.api.csv.InstallStrategy;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.api.csv.Permission;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.json.JsonTrees;
import io.olm4j.rbac.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what is wrong with a ClusterServiceVersion in itself, whatever the cluster holds. */
public final class CsvValidation {
    private static final long MOST_REQUESTS_IN_A_RULE = 100_000;
    private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?");
    private static final Set<String> PROTECTED_GROUPS = Set.of("*", "operators.coreos.com");
    private static final Pattern WEBHOOK_RESOURCES =
            Pattern.compile("(?i)(\\*|(mutating|validating)webhookconfigurations?)(/\\*)?");

    private CsvValidation() {}

    public static Optional<String> ofStrategy(InstallStrategy install) {
        if (!InstallStrategy.DEPLOYMENT.equals(install.strategy())) {
            return Optional.of(
                    "spec.install.strategy is \"" + install.strategy() + "\", and the only strategy is \"deployment\"");
        }
        return repeated(install.deployments().stream().map(NamedDeployment::name))
                .map(name -> "spec.install lists deployment " + name + " twice")
                .or(() -> first(install.deployments().stream(), CsvValidation::ofDeployment))
                .or(() -> first(
                        Stream.concat(install.permissions().stream(), install.clusterPermissions().stream()),
                        CsvValidation::ofPermission));
    }

    public static Optional<String> ofWebhooks(ClusterServiceVersionSpec spec) {
        List<WebhookDefinition> webhooks = spec.webhookdefinitions();
        return repeated(webhooks.stream().map(WebhookDefinition::generateName))
                .map(name -> "repeated WebhookDescription name " + name)
                .or(() -> first(
                        webhooks.stream(),
                        webhook -> ofWebhook(spec, webhook)
                                .map(fault -> "webhook " + webhook.generateName() + ": " + fault)));
    }

    private static Optional<String> ofDeployment(NamedDeployment deployment) {
        if (!NAME.matcher(deployment.name()).matches()) {
            return Optional.of("\"" + deployment.name() + "\" in spec.install is not a valid name for a Deployment");
        }
        return misshapenField(deployment.spec()).map(field -> "deployment " + deployment.name() + ": " + field);
    }

    /** The schema leaves a Deployment's spec open. These are the parts that we add to; the API server checks the rest. */
    private static Optional<String> misshapenField(JsonNode spec) {
        for (String field : List.of(
                "template",
                "template/metadata",
                "template/metadata/annotations",
                "template/spec",
                "template/spec/affinity")) {
            JsonNode value = spec.at("/" + field);
            if (!isAbsent(value) && !value.isObject()) {
                return Optional.of("spec." + field.replace('/', '.') + " must be an object");
            }
        }
        JsonNode pod = spec.at("/template/spec");
        return notAList(pod, "containers", "volumes", "tolerations")
                .or(() -> first(
                        pod.path("containers").valueStream(),
                        container -> notAList(container, "env", "envFrom", "volumeMounts")))
                .map(field -> field + " in spec.template.spec must be a list of objects");
    }

    private static Optional<String> notAList(JsonNode parent, String... fields) {
        return Stream.of(fields)
                .filter(field -> {
                    JsonNode list = parent.path(field);
                    return !isAbsent(list)
                            && !(list.isArray() && list.valueStream().allMatch(JsonNode::isObject));
                })
                .findFirst();
    }

    private static boolean isAbsent(JsonNode value) {
        return value.isMissingNode() || value.isNull();
    }

    private static Optional<String> ofPermission(Permission permission) {
        String subject = "a rule for ServiceAccount " + permission.serviceAccountName() + " ";
        return first(
                permission.rules().stream().map(Rule::of),
                rule -> rule.size() > MOST_REQUESTS_IN_A_RULE
                        ? Optional.of(subject + "stands for more than " + MOST_REQUESTS_IN_A_RULE + " requests")
                        : rule.fault().map(fault -> subject + fault + ": " + rule.tree()));
    }

    private static Optional<String> ofWebhook(ClusterServiceVersionSpec spec, WebhookDefinition webhook) {
        Optional<String> fault = first(webhook.rules().stream(), CsvValidation::ofAdmissionRule);
        if (fault.isPresent()) {
            return fault;
        }
        if (spec.install().deployments().stream()
                .noneMatch(listed -> listed.name().equals(webhook.deploymentName()))) {
            return Optional.of("its deploymentName \"" + Objects.requireNonNullElse(webhook.deploymentName(), "")
                    + "\" is not in spec.install");
        }
        return webhook.type() == WebhookDefinition.Type.CONVERSION ? ofConversion(spec, webhook) : Optional.empty();
    }

    /** A webhook over these could keep itself from being removed. */
    private static Optional<String> ofAdmissionRule(JsonNode rule) {
        List<String> groups = JsonTrees.texts(rule.path("apiGroups"));
        return groups.stream()
                .filter(PROTECTED_GROUPS::contains)
                .findFirst()
                .map(group -> "its rules may not cover the API group " + group)
                .or(() -> JsonTrees.texts(rule.path("resources")).stream()
                        .filter(resource -> groups.contains("admissionregistration.k8s.io")
                                && WEBHOOK_RESOURCES.matcher(resource).matches())
                        .findFirst()
                        .map(resource -> "its rules may not cover " + resource + " in admissionregistration.k8s.io"));
    }

    private static Optional<String> ofConversion(ClusterServiceVersionSpec spec, WebhookDefinition webhook) {
        List<String> modes = spec.installModes().stream()
                .filter(InstallMode::supported)
                .map(InstallMode::type)
                .toList();
        if (!modes.equals(List.of("AllNamespaces"))) {
            return Optional.of("an operator with a conversion webhook must support only AllNamespaces");
        }
        if (webhook.conversionCRDs().isEmpty()) {
            return Optional.of("conversionCRDs is empty");
        }
        return webhook.conversionCRDs().stream()
                .filter(name ->
                        spec.ownedCrds().stream().noneMatch(crd -> crd.name().equals(name)))
                .findFirst()
                .map(name -> "it converts CRD " + name + ", which this ClusterServiceVersion does not own");
    }

    private static Optional<String> repeated(Stream<String> names) {
        Set<String> seen = new HashSet<>();
        return names.filter(name -> !seen.add(name)).findFirst();
    }

    private static <T> Optional<String> first(Stream<T> items, Function<T, Optional<String>> fault) {
        return items.map(fault).flatMap(Optional::stream).findFirst();
    }
}
