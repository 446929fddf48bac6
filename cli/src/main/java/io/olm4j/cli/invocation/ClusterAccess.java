package io.olm4j.cli.invocation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The cluster, with the user's own rights. */
public final class ClusterAccess implements AutoCloseable {
    public static final String ORIGINALS = "!" + Labels.COPIED_FROM;

    private static final int ATTEMPTS = 5;

    private final KubernetesClient client;
    private final ControllerRuntime runtime;
    private final Terminal terminal;

    ClusterAccess(KubernetesClient client, Terminal terminal) {
        this.client = client;
        this.runtime = new ControllerRuntime(client, "kubectl-olm");
        this.terminal = terminal;
    }

    public ControllerRuntime runtime() {
        return runtime;
    }

    public ResourceClient api() {
        return runtime.api();
    }

    /** An empty namespace means all. */
    public List<ObjectNode> list(Kind kind, String namespace) {
        try {
            return api().list(kind, namespace, kind.equals(Kind.CSV) ? ORIGINALS : "");
        } catch (ApiException e) {
            throw e.isNotFound() ? notInstalled(kind) : e;
        }
    }

    public <T> List<T> list(Kind kind, String namespace, Class<T> model) {
        return list(kind, namespace).stream()
                .map(object -> runtime.read(object, model))
                .toList();
    }

    /** For what a command can do without. It is empty if the user may not read it, or the cluster has no such API. */
    public <T> Optional<T> ifReadable(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (ApiException e) {
            if (!e.isForbidden() && !e.isNotFound()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** The same, with a warning that completes "you may not read". */
    public <T> Optional<T> ifReadable(Supplier<T> read, String warning) {
        Optional<T> found = ifReadable(read);
        if (found.isEmpty()) {
            terminal.warn("you may not read " + warning);
        }
        return found;
    }

    /** The original OLM would take olm4j's annotations without a word, and do nothing about them. */
    public void requireOlm4j() {
        if (api().get("/apis/" + Kind.RELEASE.apiVersion()).isEmpty()) {
            throw notInstalled(Kind.RELEASE);
        }
    }

    /** Applies a merge patch to exactly the version that it was made from, and makes it anew if that has been overtaken. */
    public void patchLatest(Kind kind, Key key, Function<ObjectNode, ObjectNode> patchFor) {
        for (int attempt = 1; ; attempt++) {
            ObjectNode latest = api().get(kind, key)
                    .orElseThrow(() -> CommandException.blocked(
                            kind.name() + " " + key + " has gone meanwhile, so nothing was changed"));
            ObjectNode patch = patchFor.apply(latest);
            JsonTrees.metadata(patch).set("resourceVersion", latest.at("/metadata/resourceVersion"));
            try {
                api().patch(kind, key, patch);
                return;
            } catch (ApiException e) {
                if (!e.isConflict() || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** A list of objects that {@code kubectl apply} takes. */
    public static ObjectNode asList(List<? extends JsonNode> objects) {
        return JsonTrees.object("apiVersion", "v1", "kind", "List", "items", objects);
    }

    String defaultNamespace() {
        return requireNonNullElse(client.getConfiguration().getNamespace(), "default");
    }

    @Override
    public void close() {
        client.close();
    }

    private static CommandException notInstalled(Kind kind) {
        return CommandException.failed(
                "olm4j is not installed in this cluster, which has no " + kind.plural() + "." + kind.group());
    }
}
