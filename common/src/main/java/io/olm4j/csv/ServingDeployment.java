package io.olm4j.csv;

import io.olm4j.api.Key;
import io.olm4j.api.csv.ApiServiceDescription;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.naming.ServingNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A Deployment that the API server calls, because it backs an APIService or a webhook. */
public record ServingDeployment(Csv csv, NamedDeployment deployment) {
    public static final String SECRET_SUFFIX = "-service-cert";
    public static final String DELEGATOR_SUFFIX = "-system:auth-delegator";
    public static final String READER_SUFFIX = "-auth-reader";
    public static final String SYSTEM_NAMESPACE = "kube-system";

    /** On the two bindings outside the operator's namespace, to tell them from those of its permissions. */
    public static final String SERVING_LABEL = "olm4j.io/serving";

    public static List<ServingDeployment> of(Csv csv) {
        return csv.spec().install().deployments().stream()
                .map(deployment -> new ServingDeployment(csv, deployment))
                .filter(server ->
                        !server.apiServices().isEmpty() || !server.webhooks().isEmpty())
                .toList();
    }

    public String name() {
        return deployment.name();
    }

    public String serviceName() {
        return ServingNames.service(name());
    }

    public Key secret() {
        return new Key(csv.namespace(), ServingNames.certificate(name()));
    }

    public List<String> hosts() {
        String host = serviceName() + "." + csv.namespace();
        return List.of(host, host + ".svc", host + ".svc.cluster.local");
    }

    /** One description for each APIService, however many kinds it serves. */
    public List<ApiServiceDescription> apiServices() {
        Set<String> seen = new HashSet<>();
        return csv.spec().ownedApiServices().stream()
                .filter(api -> seen.add(api.apiServiceName()))
                .filter(api -> name().equals(api.deploymentName()))
                .toList();
    }

    public List<WebhookDefinition> webhooks() {
        return csv.spec().webhookdefinitions().stream()
                .filter(webhook -> name().equals(webhook.deploymentName()))
                .toList();
    }

    /** The ServiceAccount of its pods. */
    public String account() {
        return DeploymentSpecs.accountOf(deployment);
    }
}
