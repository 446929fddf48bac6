package io.olm4j.controller;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes objects as JSON trees, so that fields unknown to olm4j pass through whole. Each answer also goes to
 * the caches of its kind: once a write returns, every cache shows it. Failures are {@link ApiException}s.
 */
public final class ResourceClient {
    private static final String JSON = "application/json";
    private static final String MERGE_PATCH = "application/merge-patch+json";
    private static final String JSON_PATCH = "application/json-patch+json";
    private static final String RESOURCE_VERSION = "/metadata/resourceVersion";
    private static final String METADATA = JSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
    private static final Kind ACCESS_REVIEW =
            new Kind("authorization.k8s.io/v1", "SelfSubjectAccessReview", "selfsubjectaccessreviews");
    private static final int PAGE_SIZE = 250;

    private final ControllerRuntime cluster;
    private final ApiTransport transport;
    private final @Nullable String user;
    private final boolean metadataOnly;
    private final boolean dryRun;
    private final Consumer<String> warnings;

    ResourceClient(
            ControllerRuntime cluster,
            ApiTransport transport,
            @Nullable String user,
            boolean metadataOnly,
            boolean dryRun,
            Consumer<String> warnings) {
        this.dryRun = dryRun;
        this.cluster = cluster;
        this.transport = transport;
        this.user = user;
        this.metadataOnly = metadataOnly;
        this.warnings = warnings;
    }

    /** The same API with only a ServiceAccount's rights, by impersonation. */
    public ResourceClient asServiceAccount(Key account) {
        return new ResourceClient(
                cluster,
                transport,
                "system:serviceaccount:" + account.namespace() + ":" + account.name(),
                metadataOnly,
                dryRun,
                warnings);
    }

    /** The same API, passing on the server's {@code Warning} headers. */
    public ResourceClient onWarning(Consumer<String> listener) {
        return new ResourceClient(cluster, transport, user, metadataOnly, dryRun, listener);
    }

    /** The same API, whose creates, updates and patches are answered with metadata alone, for metadata caches alone. */
    public ResourceClient metadataOnly() {
        return new ResourceClient(cluster, transport, user, true, dryRun, warnings);
    }

    /** The same API, whose writes go through authorisation, validation and admission, and store nothing. */
    public ResourceClient dryRun() {
        return new ResourceClient(cluster, transport, user, metadataOnly, true, warnings);
    }

    public boolean isDryRun() {
        return dryRun;
    }

    /** Whether the caller may use a verb on a kind. The key's name, and its namespace, may be empty. */
    public boolean may(String verb, Kind kind, Key key) {
        ObjectNode question = JsonTrees.object(
                "verb",
                verb,
                "group",
                kind.group(),
                "resource",
                kind.plural(),
                "namespace",
                key.namespace(),
                "name",
                key.name());
        ObjectNode review = ACCESS_REVIEW
                .blank(Key.clusterScoped(""))
                .set("spec", JsonTrees.object("resourceAttributes", question));
        return send(transport
                        .request(ApiPaths.of(ACCESS_REVIEW, ""))
                        .header("Accept", JSON)
                        .method("POST", JSON, review.toString()))
                .at("/status/allowed")
                .asBoolean();
    }

    /** Asks the server, not a cache. */
    public Optional<ObjectNode> get(Kind kind, Key key) {
        return get(ApiPaths.of(kind, key)).map(object -> observed(kind, object));
    }

    /** As {@link #get}, with the {@code managedFields} that say who wrote which value. */
    public Optional<ObjectNode> getWithManagers(Kind kind, Key key) {
        return get(ApiPaths.of(kind, key)).map(ObjectLimits::enforce);
    }

    /** Reads any path, such as {@code /version} or a discovery document. */
    public Optional<ObjectNode> get(String path) {
        try {
            return Optional.of(send(transport.request(path).header("Accept", JSON)));
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The last lines of a container's log. */
    public String recentLog(Key pod, String container) {
        String path = ApiPaths.of(Kind.POD, pod) + "/log?tailLines=100&limitBytes=65536&container="
                + ApiPaths.encode(container);
        return new String(transport.send(transport.request(path).build()).body(), StandardCharsets.UTF_8);
    }

    /** A container's whole log, as it is read. */
    public InputStream log(Key pod, String container) throws IOException {
        String path = ApiPaths.of(Kind.POD, pod) + "/log?container=" + ApiPaths.encode(container);
        return transport.stream(transport.request(path), ApiTransport.TIMEOUT);
    }

    /** Asks the server, not a cache. An empty namespace or selector means all. */
    public List<ObjectNode> list(Kind kind, String namespace, String labelSelector) {
        List<ObjectNode> objects = new ArrayList<>();
        forEach(kind, namespace, labelSelector, objects::add);
        return objects;
    }

    /**
     * What {@code kubectl get} shows: each object's metadata, and its {@code cells} by the names of the columns. It may be
     * a moment old: the API server answers from its cache, since it would otherwise decode every object to apply the selector.
     */
    public List<ObjectNode> table(Kind kind, String namespace, String labelSelector) {
        ObjectNode table = send(transport
                .request(ApiPaths.of(kind, namespace) + "?resourceVersion=0&labelSelector="
                        + ApiPaths.encode(labelSelector))
                .header("Accept", JSON + ";as=Table;g=meta.k8s.io;v=v1"));
        List<String> columns = table.path("columnDefinitions").findValuesAsText("name");
        List<ObjectNode> rows = new ArrayList<>();
        for (JsonNode row : table.path("rows")) {
            ObjectNode cells = JsonTrees.object();
            for (int i = 0; i < columns.size(); i++) {
                cells.put(columns.get(i), JsonTrees.text(row, "/cells/" + i));
            }
            rows.add(JsonTrees.object("metadata", row.at("/object/metadata"), "cells", cells));
        }
        return rows;
    }

    /** Reads a subresource that takes parameters. */
    public Optional<ObjectNode> get(Kind kind, Key key, String subresource, Map<String, String> parameters) {
        return get(ApiPaths.of(kind, key) + "/" + subresource
                + parameters.entrySet().stream()
                        .map(parameter -> parameter.getKey() + "=" + ApiPaths.encode(parameter.getValue()))
                        .collect(Collectors.joining("&", "?", "")));
    }

    /** Lists the objects of one name, of which a kind that is not stored may have several. */
    public List<ObjectNode> listNamed(Kind kind, Key key) {
        return send(transport.request(ApiPaths.of(kind, key.namespace()) + "?fieldSelector="
                        + ApiPaths.encode("metadata.name=" + key.name())))
                .path("items")
                .valueStream()
                .map(ObjectNode.class::cast)
                .toList();
    }

    /** Whether there is an object of the kind, in whichever namespace. */
    public boolean hasAny(Kind kind) {
        return !send(transport.request(ApiPaths.of(kind, "") + "?limit=1"))
                .path("items")
                .isEmpty();
    }

    /** As {@link #list}, but holding only one page in memory. */
    public void forEach(Kind kind, String namespace, String labelSelector, Consumer<ObjectNode> action) {
        String path = ApiPaths.of(kind, namespace) + "?limit=" + PAGE_SIZE + "&labelSelector="
                + ApiPaths.encode(labelSelector);
        String next = "";
        do {
            ObjectNode page = send(transport.request(path + "&continue=" + ApiPaths.encode(next)));
            page.path("items").forEach(item -> action.accept(normalised(kind, (ObjectNode) item)));
            next = page.at("/metadata/continue").asText();
        } while (!next.isEmpty());
    }

    public ObjectNode create(Kind kind, ObjectNode object) {
        return write(
                WriteBudget.Account.ofCreation(kind, object),
                "POST",
                ApiPaths.of(kind, Key.of(object).namespace()),
                JSON,
                object);
    }

    /** Throws what creating the object would, were its name free. The name is the last thing that the server checks. */
    public void checkCreation(Kind kind, ObjectNode object) {
        try {
            dryRun().create(kind, object);
        } catch (ApiException e) {
            if (!e.isConflict()) {
                throw e;
            }
        }
    }

    /** Replaces the object. With a {@code resourceVersion} in it, only if nobody has changed it since. */
    public ObjectNode update(Kind kind, ObjectNode object) {
        return write(
                WriteBudget.Account.ofChange(kind, Key.of(object)),
                "PUT",
                ApiPaths.of(kind, Key.of(object)),
                JSON,
                object);
    }

    /** Applies a JSON merge patch. With a {@code metadata.resourceVersion} in it, only to that version. */
    public ObjectNode patch(Kind kind, Key key, ObjectNode mergePatch) {
        return write(WriteBudget.Account.ofChange(kind, key), "PATCH", ApiPaths.of(kind, key), MERGE_PATCH, mergePatch);
    }

    /** Applies a JSON merge patch, of the form <code>{"status": …}</code>, to the status subresource. */
    public ObjectNode patchStatus(Kind kind, Key key, ObjectNode mergePatch) {
        return write(
                WriteBudget.Account.ofChange(kind, key),
                "PATCH",
                ApiPaths.of(kind, key) + "/status",
                MERGE_PATCH,
                mergePatch);
    }

    /** Replaces a custom resource's whole status, unless the object has moved on from the given version. */
    public ObjectNode replaceStatus(Kind kind, Key key, String resourceVersion, JsonNode status) {
        // A PUT without the labels and annotations would keep them, but forget who applied them.
        ArrayNode patch = ApiTransport.JSON.createArrayNode();
        patch.addObject().put("op", "replace").put("path", RESOURCE_VERSION).put("value", resourceVersion);
        patch.addObject().put("op", "add").put("path", "/status").set("value", status);
        return write(
                WriteBudget.Account.ofChange(kind, key),
                "PATCH",
                ApiPaths.of(kind, key) + "/status",
                JSON_PATCH,
                patch);
    }

    /** Deletes whichever object has this name. That none has is no error. */
    public void delete(Kind kind, Key key) {
        delete(kind, key, "");
    }

    /** Deletes the object with this uid, and not a successor of the same name. */
    public void delete(Kind kind, Key key, String uid) {
        delete(kind, key, deletionIf("uid", uid));
    }

    /** The same for a pod, without waiting for its kubelet to confirm that it has stopped. */
    public void deleteAtOnce(Key pod, String uid) {
        delete(Kind.POD, pod, deletionIf("uid", uid).put("gracePeriodSeconds", 0));
    }

    /** Deletes the object only if it is still at this version; otherwise the failure is a conflict. */
    public void deleteUnchanged(Kind kind, Key key, String resourceVersion) {
        delete(kind, key, deletionIf("resourceVersion", resourceVersion));
    }

    private static ObjectNode deletionIf(String field, String value) {
        ObjectNode options = ApiTransport.JSON.createObjectNode().put("propagationPolicy", "Background");
        if (!value.isEmpty()) {
            options.putObject("preconditions").put(field, value);
        }
        return options;
    }

    private void delete(Kind kind, Key key, ObjectNode options) {
        cluster.checkMayWrite();
        if (dryRun) {
            options.putArray("dryRun").add("All");
            send(transport.request(ApiPaths.of(kind, key)).delete(JSON, options.toString()));
            return;
        }
        WriteBudget.Account account = WriteBudget.Account.ofChange(kind, key);
        cluster.budget().check(account);
        List<Runnable> removals = cluster.prepareRemoval(kind, key);
        try {
            ObjectNode answer = send(transport.request(ApiPaths.of(kind, key)).delete(JSON, options.toString()));
            cluster.budget().spend(account);
            if (answer.path("metadata").has("deletionTimestamp")) {
                observed(kind, answer);
                return;
            }
        } catch (ApiException e) {
            if (!e.isNotFound()) {
                throw e;
            }
        }
        removals.forEach(Runnable::run);
    }

    private ObjectNode write(
            WriteBudget.Account account, String method, String path, String contentType, JsonNode body) {
        cluster.checkMayWrite();
        ObjectLimits.excessOf(body).ifPresent(excess -> {
            throw new ApiException(
                    422,
                    "Invalid",
                    account.kind().name() + " " + Key.of(body) + " cannot be written whole, since " + excess);
        });
        String url = path + "?fieldManager=" + cluster.component() + (dryRun ? "&dryRun=All" : "");
        HttpRequest.Builder request = transport
                .request(url)
                .header("Accept", metadataOnly ? METADATA : JSON)
                .method(method, contentType, body.toString());
        if (dryRun) {
            return normalised(account.kind(), send(request));
        }
        cluster.budget().check(account);
        ObjectNode answer = send(request);
        cluster.budget().spend(account);
        cluster.observe(account.kind(), normalised(account.kind(), answer), metadataOnly);
        return answer;
    }

    private ObjectNode send(HttpRequest.Builder request) {
        if (user != null) {
            request.header("Impersonate-User", user);
        }
        HttpResponse<byte[]> response = transport.send(request.build());
        response.headers("Warning").forEach(warnings);
        if (ApiTransport.parse(response.body()) instanceof ObjectNode object) {
            return object;
        }
        throw new ApiException(0, "", "the API server's answer is not a JSON object");
    }

    private ObjectNode observed(Kind kind, ObjectNode object) {
        cluster.observe(kind, normalised(kind, object), false);
        return object;
    }

    /** List items come without their kind. Managed fields are bulky, and an update without them keeps them. */
    static ObjectNode normalised(Kind kind, ObjectNode object) {
        object.withObjectProperty("metadata").remove("managedFields");
        return ObjectLimits.enforce(object).put("apiVersion", kind.apiVersion()).put("kind", kind.name());
    }
}
