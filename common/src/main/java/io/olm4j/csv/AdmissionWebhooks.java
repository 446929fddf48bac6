package io.olm4j.csv;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.WebhookDefinition;

/** Turns a ClusterServiceVersion's definition of an admission webhook into Kubernetes' terms. */
public final class AdmissionWebhooks {
    private AdmissionWebhooks() {}

    public static Kind kindOf(WebhookDefinition definition) {
        return definition.type() == WebhookDefinition.Type.MUTATING ? Kind.MUTATING_WEBHOOKS : Kind.VALIDATING_WEBHOOKS;
    }

    /** The item of a configuration's {@code webhooks}, without its {@code clientConfig}. */
    public static ObjectNode entry(WebhookDefinition definition, JsonNode namespaceSelector) {
        return object(
                "name", definition.generateName(),
                "sideEffects", definition.sideEffects(),
                "failurePolicy", definition.failurePolicy(),
                "matchPolicy", definition.matchPolicy(),
                "timeoutSeconds", definition.timeoutSeconds(),
                "reinvocationPolicy",
                        definition.type() == WebhookDefinition.Type.MUTATING ? definition.reinvocationPolicy() : null,
                "admissionReviewVersions", definition.admissionReviewVersions(),
                "namespaceSelector", namespaceSelector,
                "objectSelector", definition.objectSelector(),
                "rules", definition.rules());
    }
}
