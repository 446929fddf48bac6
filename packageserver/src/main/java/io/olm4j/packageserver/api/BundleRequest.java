package io.olm4j.packageserver.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.auth.AccessRequest;
import io.olm4j.bundle.BundleKinds;
import io.olm4j.catalogclient.CatalogException;
import io.olm4j.catalogclient.EntryProperties;
import io.olm4j.grpc.Bundle;
import io.olm4j.json.JsonTrees;
import io.olm4j.packageserver.catalog.Catalogs;
import io.olm4j.packageserver.manifest.EncodedManifest;
import io.vertx.core.Future;

/** Answers for the subresource {@code bundle}: what a catalog holds of one release, without the values of its Secrets. */
record BundleRequest(ApiRequest call, AccessRequest.Resource asked, Catalogs catalogs) {
    Future<Void> serve() {
        EncodedManifest manifest = catalogs.history()
                .current()
                .view(asked.namespace())
                .manifests()
                .filter(offered -> offered.name().equals(asked.name()))
                .filter(offered -> call.text("catalog")
                        .equals(offered.origin().namespace() + "/"
                                + offered.origin().name()))
                .findFirst()
                .orElseThrow(() -> RequestRefusedException.unknownPackage(asked.name()));
        // In order, so that however many ask, few bundles are in memory at once.
        return call.context()
                .vertx()
                .executeBlocking(() -> fetch(manifest), true)
                .compose(json -> HttpReplies.whole(call.request(), "application/json", json));
    }

    private byte[] fetch(EncodedManifest manifest) {
        try {
            return catalogs.findBundle(manifest, call.text("channel"), call.text("name"))
                    .map(bundle -> toJson(bundle).toString().getBytes(UTF_8))
                    .orElseThrow(() -> RequestRefusedException.unknownPackage(asked.name()));
        } catch (CatalogException | IllegalArgumentException e) {
            throw RequestRefusedException.unavailable("the catalog does not give this bundle: " + e.getMessage());
        }
    }

    private static ObjectNode toJson(Bundle bundle) {
        return JsonTrees.object(
                "name", bundle.getCsvName(),
                "image", bundle.getBundlePath(),
                "properties",
                        EntryProperties.of(bundle).stream()
                                .map(property -> JsonTrees.object("type", property.type(), "value", property.value()))
                                .toList(),
                "manifests",
                        bundle.getObjectList().stream()
                                .map(JsonTrees::parseObject)
                                .map(BundleKinds::withoutSecretValues)
                                .toList());
    }
}
