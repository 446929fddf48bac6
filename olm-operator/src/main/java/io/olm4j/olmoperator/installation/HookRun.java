package io.olm4j.olmoperator.installation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ResourceClient;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import io.olm4j.document.Printable;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.Optional;

/** Runs one of the chart's hooks. Its arguments are the hook's name and what that works on. */
@Singleton
@Unremovable
final class HookRun implements QuarkusApplication {
    static final String APPLY_CRDS = "apply-crds";
    static final String RETIRE = "retire";

    private final ResourceClient api;

    HookRun(KubernetesClient client) {
        this.api = new ControllerRuntime(client, "olm4j-chart").api();
    }

    @Override
    public int run(String... arguments) throws InterruptedException {
        try {
            if (arguments[0].equals(RETIRE)) {
                new Retirement(api, arguments[1]).carryOut();
            } else {
                Documents.forEach(Path.of(arguments[1]), crd -> apply((ObjectNode) crd.content()));
            }
            return 0;
        } catch (ApiException | DocumentException e) {
            System.err.println(arguments[0] + ": " + Printable.line(String.valueOf(e.getMessage())));
            return 1;
        }
    }

    /** Labels and annotations of others stay. */
    private void apply(ObjectNode crd) {
        Optional<ObjectNode> existing = api.get(Kind.CRD, Key.of(crd));
        if (existing.isPresent()) {
            api.update(Kind.CRD, existing.get().set("spec", crd.get("spec")));
        } else {
            api.create(Kind.CRD, crd);
        }
    }
}
