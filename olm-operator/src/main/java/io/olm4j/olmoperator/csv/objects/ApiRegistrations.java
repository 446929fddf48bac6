package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ApiServiceDescription;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.csv.AdmissionWebhooks;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Names;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the objects through which the API server learns to call a {@link ServingDeployment}. */
public final class ApiRegistrations {

    public static final String WEBHOOK_NAME = "olm.webhook-description-generate-name";

    private static final String WEBHOOK_HASH = "olm.webhook-description-hash";

    private final ServingDeployment server;
    private final String caBundle;

    ApiRegistrations(ServingDeployment server, Keyring keyring) {
        this.server = server;
        this.caBundle = keyring.caBundle();
    }

    /** The authorities that callers trust for this server now, in PEM; empty if it is not registered. */
    public static String trusted(ServingDeployment server, ExistingObjects inventory) {
        Key csv = server.csv().key();
        Stream<JsonNode> apiServices = inventory.labelledFor(Kind.API_SERVICE, csv).stream()
                .map(found -> found.tree().path("spec"));
        Stream<JsonNode> webhooks = Stream.of(Kind.VALIDATING_WEBHOOKS, Kind.MUTATING_WEBHOOKS)
                .flatMap(kind -> inventory.labelledFor(kind, csv).stream())
                .map(found -> found.tree().at("/webhooks/0/clientConfig"));
        Stream<JsonNode> conversions = server.webhooks().stream()
                .flatMap(webhook -> webhook.conversionCRDs().stream())
                .flatMap(crd -> inventory.find(Kind.CRD, Key.clusterScoped(crd)).stream())
                .map(found -> found.tree().at("/spec/conversion/webhook/clientConfig"));
        return Stream.of(apiServices, webhooks, conversions)
                .flatMap(Function.identity())
                .filter(client -> calls(client, server))
                .map(client -> Keyring.decode(client.path("caBundle")))
                .findFirst()
                .orElse("");
    }

    /** Whether a client configuration leads to this server. */
    public static boolean calls(JsonNode client, ServingDeployment server) {
        return client.at("/service/namespace").asText().equals(server.csv().namespace())
                && client.at("/service/name").asText().equals(server.serviceName());
    }

    DesiredObject apiService(ApiServiceDescription api, JsonNode config) {
        ObjectNode essence =
                BlankObjects.labelled(server.csv(), Kind.API_SERVICE, Key.clusterScoped(api.apiServiceName()));
        essence.putObject("spec")
                .put("group", api.group())
                .put("version", api.version())
                .put("groupPriorityMinimum", 2000)
                .put("versionPriority", 15)
                .put("caBundle", caBundle)
                .set("service", new ServingObjects(server).address(api.containerPort()));
        ObjectNode object = essence.deepCopy();
        config.path("annotations").forEachEntry(object.withObject("/metadata/annotations")::set);
        return new DesiredObject(Kind.API_SERVICE, object, essence);
    }

    DesiredObject admission(WebhookDefinition definition, JsonNode namespaceSelector, ExistingObjects inventory) {
        Kind kind = AdmissionWebhooks.kindOf(definition);
        ObjectNode webhook = AdmissionWebhooks.entry(definition, namespaceSelector);
        String label = Names.asLabel(definition.generateName());

        String name = inventory.labelledFor(kind, server.csv().key()).stream()
                .map(ComponentObject::meta)
                .filter(existing -> existing.label(WEBHOOK_NAME).equals(label))
                .map(existing -> existing.key().name())
                .findFirst()
                .orElse("");
        ObjectNode essence = BlankObjects.labelled(server.csv(), kind, Key.clusterScoped(name));
        BlankObjects.labels(essence).put(WEBHOOK_NAME, label).put(WEBHOOK_HASH, BlankObjects.hash(webhook));
        ObjectNode object = essence.deepCopy();
        object.withObjectProperty("metadata").put("generateName", label + "-");
        ObjectNode client = client(definition, definition.webhookPath());
        object.putArray("webhooks").add(webhook.set("clientConfig", client));
        // Some platforms edit the selectors of every webhook; restoring those would never end.
        essence.putArray("webhooks").addObject().set("clientConfig", client);
        return new DesiredObject(kind, object, essence);
    }

    /** A merge patch, since the rest of the CRD is not ours. */
    DesiredObject conversion(WebhookDefinition definition, String crd) {
        ObjectNode patch = Kind.CRD.blank(Key.clusterScoped(crd));
        patch.withObject("/spec/conversion")
                .put("strategy", "Webhook")
                .putObject("webhook")
                .<ObjectNode>set("conversionReviewVersions", JsonTrees.array(definition.admissionReviewVersions()))
                .set("clientConfig", client(definition, Objects.requireNonNullElse(definition.webhookPath(), "/")));
        ObjectNode essence = patch.deepCopy();
        patch.withObject("/spec/conversion/webhook/clientConfig").putNull("url");
        return new DesiredObject(Kind.CRD, patch, essence);
    }

    private ObjectNode client(WebhookDefinition definition, @Nullable String path) {
        ObjectNode service = new ServingObjects(server).address(definition.containerPort());
        if (path != null) {
            service.put("path", path);
        }
        return JsonTrees.object().put("caBundle", caBundle).set("service", service);
    }
}
