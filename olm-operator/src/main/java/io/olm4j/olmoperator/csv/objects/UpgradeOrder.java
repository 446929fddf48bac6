package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.PendingVersions;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.ServingNames;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects.Surplus;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Orders an upgrade's writes so that the API server never calls what no pod serves. What a Deployment stops serving is
 * withdrawn before it rolls, and what it starts serving is registered once it has.
 *
 * @param predecessors the ClusterServiceVersions whose registrations may still be there
 * @param awaitsVersions whether the CRD of a name has {@link PendingVersions} for this operator
 */
public record UpgradeOrder(
        DesiredCsvObjects all,
        List<Key> predecessors,
        ExistingObjects inventory,
        Predicate<DesiredObject> inPlace,
        Predicate<String> awaitsVersions,
        Instant now) {

    /** A Service follows its pods with some delay, and a Deployment's times are in whole seconds. */
    private static final Duration TIME_TO_ROUTE = Duration.ofSeconds(3);

    /** The objects that may be written now. */
    public DesiredCsvObjects due() {
        Set<String> losing = new HashSet<>();
        Set<String> gaining = new HashSet<>();
        for (DesiredObject caller : callers().toList()) {
            String next = serviceOf(caller.object());
            forerunners(caller)
                    .map(UpgradeOrder::serviceOf)
                    .filter(old -> !old.equals(next))
                    .forEach(old -> {
                        gaining.add(next);
                        if (!inPlace.test(caller)) {
                            losing.add(old);
                        }
                    });
        }
        // Two Deployments that trade webhooks cannot each go last.
        losing.removeAll(gaining);
        List<DesiredObject> due =
                all.wanted().stream().filter(item -> isDue(item, losing)).toList();
        List<DesiredObject> later =
                all.wanted().stream().filter(item -> !due.contains(item)).toList();
        return new DesiredCsvObjects(
                all.csv(),
                due,
                later,
                all.forApiServices(),
                Stream.concat(withdrawn(due), all.surplus().stream()).toList());
    }

    private boolean isDue(DesiredObject item, Set<String> losing) {
        String name = item.key().name();
        Optional<JsonNode> existing = existing(item);
        if (item.kind().equals(Kind.DEPLOYMENT)) {
            return !losing.contains(ServingNames.service(name));
        }
        if (item.kind().equals(Kind.SERVICE)) {
            return existing.filter(found -> !JsonTrees.covers(
                                    found.path("spec"), item.object().path("spec")))
                            .isEmpty()
                    || rolledOut(name).isPresent();
        }
        if (!isCaller(item)) {
            return true;
        }
        boolean callsTheSame = existing.filter(found -> address(found).equals(address(item.object())))
                        .isPresent()
                && !(item.kind().equals(Kind.CRD) && awaitsVersions.test(name));
        return callsTheSame
                || rolledOut(serviceOf(item.object()))
                        .filter(since -> !now.isBefore(since.plus(TIME_TO_ROUTE)))
                        .isPresent();
    }

    /** The predecessors' registrations that would lead to this version's pods, which do not serve them. */
    private Stream<Surplus> withdrawn(List<DesiredObject> due) {
        List<String> rolling = due.stream()
                .filter(item -> item.kind().equals(Kind.DEPLOYMENT))
                .map(item -> ServingNames.service(item.key().name()))
                .toList();
        return Stream.of(Kind.VALIDATING_WEBHOOKS, Kind.MUTATING_WEBHOOKS, Kind.API_SERVICE)
                .flatMap(kind -> inherited(kind)
                        .filter(old -> rolling.contains(serviceOf(old.tree())))
                        .filter(old -> callers().noneMatch(caller -> carriesOn(caller, kind, old)))
                        .map(old -> new Surplus(kind, old.meta())));
    }

    private static boolean carriesOn(DesiredObject caller, Kind kind, ComponentObject old) {
        return caller.kind().equals(kind)
                && (kind.equals(Kind.API_SERVICE)
                        ? caller.key().equals(old.meta().key())
                        : address(caller.object()).equals(address(old.tree())));
    }

    /** What does a caller's job so far. Each version has admission webhook configurations of its own. */
    private Stream<JsonNode> forerunners(DesiredObject caller) {
        String webhook = JsonTrees.label(caller.object(), ApiRegistrations.WEBHOOK_NAME);
        return webhook.isEmpty()
                ? existing(caller).stream()
                : inherited(caller.kind())
                        .filter(old ->
                                old.meta().label(ApiRegistrations.WEBHOOK_NAME).equals(webhook))
                        .map(ComponentObject::tree);
    }

    /** Since when the Deployment behind a Service has had only this version's pods, and those ready. */
    private Optional<Instant> rolledOut(String service) {
        return all.wanted().stream()
                .filter(item -> item.kind().equals(Kind.DEPLOYMENT)
                        && ServingNames.service(item.key().name()).equals(service))
                .filter(inPlace)
                .flatMap(item -> existing(item).stream())
                .filter(deployment -> Workloads.ailment(deployment).isEmpty())
                .findFirst()
                .map(deployment -> JsonTrees.instant(
                        JsonTrees.condition(deployment, "Progressing").path("lastUpdateTime")));
    }

    private Stream<ComponentObject> inherited(Kind kind) {
        return predecessors.stream().flatMap(csv -> inventory.labelledFor(kind, csv).stream());
    }

    private Stream<DesiredObject> callers() {
        return all.wanted().stream().filter(UpgradeOrder::isCaller);
    }

    private Optional<JsonNode> existing(DesiredObject item) {
        return inventory.find(item.kind(), item.key()).map(ComponentObject::tree);
    }

    private static boolean isCaller(DesiredObject item) {
        return !serviceOf(item.object()).isEmpty();
    }

    private static String serviceOf(JsonNode caller) {
        return JsonTrees.text(address(caller), "/name");
    }

    /** The Service, port and path that a webhook configuration, CRD or APIService calls. */
    private static JsonNode address(JsonNode caller) {
        return Stream.of(
                        "/webhooks/0/clientConfig/service",
                        "/spec/conversion/webhook/clientConfig/service",
                        "/spec/service")
                .map(caller::at)
                .filter(JsonNode::isObject)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
