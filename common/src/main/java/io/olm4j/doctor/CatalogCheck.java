package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Meta;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whether each catalog is served. catalog-operator's own verdict is quoted, and the pods are asked for the rest. */
record CatalogCheck(ClusterRecords records) {
    private static final String UNPACKING = "operatorframework.io/bundle-unpack-ref";

    Stream<DoctorFinding> catalogs() {
        return records.all(Kind.CATALOG_SOURCE).stream().flatMap(this::examine);
    }

    private Stream<DoctorFinding> examine(ObjectNode catalog) {
        FindingSubject subject = FindingSubject.of(Kind.CATALOG_SOURCE, catalog);
        // Only olm4j writes this condition. After a move back to the original, it stays as it last was.
        boolean original = InstallationCheck.runsOriginal(records);
        JsonNode ready = original ? MissingNode.getInstance() : JsonTrees.condition(catalog, "Ready");
        String state = catalog.at("/status/connectionState/lastObservedState").asText();
        String complaint = catalog.at("/status/message").asText();
        List<CatalogServer> servers = pods(catalog)
                .sorted(Comparator.comparing((JsonNode pod) ->
                                pod.at("/metadata/creationTimestamp").asText())
                        .reversed())
                .map(pod -> new CatalogServer(records, subject, pod))
                .toList();
        boolean replacesPods = catalog.at("/spec/address").asText().isEmpty()
                && (original || (ready.isMissingNode() && !state.isEmpty()));
        boolean serves = ready.isMissingNode() ? state.equals("READY") : JsonTrees.isTrue(ready);
        if (serves) {
            return Stream.of(
                            first(servers, CatalogServer::unwritableCache),
                            first(servers, CatalogServer::leadingSidecar).map(found -> found.harmlessIf(true)),
                            Optional.of(DoctorFinding.of(
                                            subject, complaint, "Mend its spec", "it is served all the same"))
                                    .filter(_ -> !complaint.isEmpty()))
                    .flatMap(Optional::stream);
        }
        String reason = ready.path("reason").asText();
        DoctorFinding finding = first(servers, server -> replacesPods ? server.replacedForSidecar() : Optional.empty())
                .or(() -> first(servers, CatalogServer::fault))
                .or(() -> Optional.of(DoctorFinding.of(subject, "a new pod is about to take over", "Wait")
                                .harmlessIf(true))
                        .filter(_ -> reason.equals("Updating")))
                .or(() -> first(servers, CatalogServer::loading))
                .or(() -> Optional.of(DoctorFinding.of(subject, "the catalog is still being loaded", "Wait"))
                        .filter(_ -> reason.equals("Loading")))
                .orElseGet(() -> unserved(catalog, ready.path("message").asText(complaint), servers));
        return Stream.of(finding.shownBy(List.of(
                state.isEmpty() ? "" : "the connection is " + state, DoctorFinding.describe(ready), complaint)));
    }

    private DoctorFinding unserved(JsonNode catalog, String verdict, List<CatalogServer> servers) {
        FindingSubject subject = FindingSubject.of(Kind.CATALOG_SOURCE, catalog);
        String address = catalog.at("/spec/address").asText();
        boolean refused = !catalog.at("/status/reason").asText().isEmpty();
        if (refused) {
            return DoctorFinding.of(subject, verdict, "Mend the field, object or policy that is named");
        }
        if (!address.isEmpty() || servers.stream().anyMatch(CatalogServer::isReady)) {
            return DoctorFinding.of(
                            subject,
                            "catalog-operator cannot read the catalog"
                                    + (address.isEmpty() ? " from its pod, which is ready" : " at " + address),
                            "Check that the server runs, and that DNS, NetworkPolicies and any mesh or proxy let catalog-operator reach it")
                    .suspecting(InstallationCheck.catalogOperator(records));
        }
        return DoctorFinding.of(
                        subject,
                        servers.isEmpty() ? "it has no pod" : "its pod has not started yet",
                        "Wait. If this lasts, read the namespace's Events and catalog-operator's log")
                .shownBy(servers.stream().flatMap(CatalogServer::limits).toList())
                .suspecting(InstallationCheck.catalogOperator(records));
    }

    /** The pods that OLM runs for it, or else those that its address leads to. */
    private Stream<ObjectNode> pods(JsonNode catalog) {
        Key key = Key.of(catalog);
        String host = catalog.at("/spec/address").asText().replaceFirst(":\\d+$", "");
        if (host.isEmpty()) {
            return records.list(Kind.POD, key.namespace(), "olm.catalogSource").stream()
                    .filter(pod -> isOwned(pod, key));
        }
        String[] labels = host.split("\\.", -1);
        if (host.matches("[a-z][a-z0-9-]*\\.[a-z0-9-]+(\\.svc(\\..*)?)?")) {
            return records.podsBehind(new Key(labels[1], labels[0])).stream();
        }
        return records.list(Kind.POD, key.namespace(), "!" + UNPACKING).stream()
                .filter(pod ->
                        isOwned(pod, key) || pod.at("/status/podIP").asText().equals(host));
    }

    private static boolean isOwned(JsonNode pod, Key catalog) {
        return Meta.of(pod).owners().stream()
                .anyMatch(owner -> owner.kind().equals(Kind.CATALOG_SOURCE.name())
                        && owner.name().equals(catalog.name()));
    }

    private static Optional<DoctorFinding> first(
            List<CatalogServer> servers, Function<CatalogServer, Optional<DoctorFinding>> sign) {
        return servers.stream().map(sign).flatMap(Optional::stream).findFirst();
    }
}
