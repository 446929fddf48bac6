package io.olm4j.cli.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Suggestions;
import io.olm4j.controller.ApiException;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What packageserver says that a namespace can install. */
public record PackagesInView(ClusterAccess cluster, String namespace) {
    public List<OfferedPackage> all() {
        return ask(() -> cluster.api().list(Kind.PACKAGE_MANIFEST, namespace, "")).stream()
                .map(OfferedPackage::new)
                .toList();
    }

    /** From the first catalog that has it, unless one is named as {@code NAME} or {@code NAMESPACE/NAME}. */
    public OfferedPackage require(String name, String catalog) {
        List<OfferedPackage> offers = named(name);
        if (offers.isEmpty()) {
            List<String> names = ask(() -> cluster.api().table(Kind.PACKAGE_MANIFEST, namespace, "")).stream()
                    .map(JsonTrees::name)
                    .toList();
            throw CommandException.failed("no catalog in view of the namespace %s has a package %s%s"
                    .formatted(namespace, name, Suggestions.of(name, names)));
        }
        return offers.stream()
                .filter(offer -> List.of(
                                "", offer.catalog().name(), offer.catalog().toString())
                        .contains(catalog))
                .findFirst()
                .orElseThrow(() -> CommandException.failed("%s is not in the catalog %s, but in %s"
                        .formatted(
                                name,
                                catalog,
                                Wording.list(
                                        offers.stream()
                                                .map(offer -> offer.catalog().toString())
                                                .toList(),
                                        "and"))));
    }

    public Optional<OfferedPackage> find(String name, Key catalog) {
        return named(name).stream()
                .filter(offer -> offer.catalog().equals(catalog))
                .findFirst();
    }

    /** What the catalog itself holds of a release, which may be only a description. */
    Optional<ObjectNode> bundle(OfferedPackage offer, OfferedPackage.Entry entry) {
        return ask(() -> cluster.api()
                .get(
                        Kind.PACKAGE_MANIFEST,
                        new Key(namespace, offer.name()),
                        "bundle",
                        Map.of(
                                "catalog",
                                offer.catalog().toString(),
                                "channel",
                                entry.channel(),
                                "name",
                                entry.name())));
    }

    private List<OfferedPackage> named(String name) {
        return name.matches("[\\w.-]+")
                ? ask(() -> cluster.api().listNamed(Kind.PACKAGE_MANIFEST, new Key(namespace, name))).stream()
                        .map(OfferedPackage::new)
                        .toList()
                : List.of();
    }

    private <T> T ask(Supplier<T> request) {
        try {
            return request.get();
        } catch (ApiException e) {
            if (!e.isNotFound() && e.code() < 500) {
                throw e;
            }
            if (cluster.api().get("/apis/" + Kind.SUBSCRIPTION.apiVersion()).isEmpty()) {
                cluster.requireOlm4j();
            }
            throw CommandException.failed(
                    "packageserver does not answer for the catalogs (%s); 'kubectl olm doctor' says why"
                            .formatted(e.getMessage()));
        }
    }
}
