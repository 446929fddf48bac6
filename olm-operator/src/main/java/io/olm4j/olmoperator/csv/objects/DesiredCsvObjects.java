package io.olm4j.olmoperator.csv.objects;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.csv.Csv;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.phases.CsvFinding;
import io.olm4j.olmoperator.csv.phases.CsvFindings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Everything that a ClusterServiceVersion stands for.
 *
 * @param wanted in the order of writing: what pods need, then Deployments, then what calls them
 * @param postponed what an upgrade must not write yet; see {@link UpgradeOrder}
 * @param surplus what it has made and no longer defines
 */
public record DesiredCsvObjects(
        Csv csv,
        List<DesiredObject> wanted,
        List<DesiredObject> postponed,
        List<DesiredObject> forApiServices,
        List<Surplus> surplus) {
    /** An object to delete. */
    public record Surplus(Kind kind, Meta meta) {
        /** Whether it makes the API server call the operator. */
        public boolean isRegistration() {
            return List.of(Kind.VALIDATING_WEBHOOKS, Kind.MUTATING_WEBHOOKS, Kind.API_SERVICE)
                    .contains(kind);
        }
    }

    /**
     * Works out the objects, reusing the names of those that exist.
     *
     * @param keyrings by the name of their Deployment, one for each {@link ServingDeployment}
     *
     */
    public static DesiredCsvObjects of(
            Csv csv,
            Map<String, Keyring> keyrings,
            DeploymentOverrides overrides,
            JsonNode namespaceSelector,
            ExistingObjects inventory) {
        List<DesiredObject> wanted = new ArrayList<>();
        List<DesiredObject> callers = new ArrayList<>();
        List<DesiredObject> forApiServices = new ArrayList<>();
        for (ServingDeployment server : ServingDeployment.of(csv)) {
            Keyring keyring = Objects.requireNonNull(keyrings.get(server.name()));
            List<DesiredObject> support = new ServingObjects(server).support(keyring, inventory);
            wanted.addAll(support);
            ApiRegistrations registrations = new ApiRegistrations(server, keyring);
            List<DesiredObject> apiServices = server.apiServices().stream()
                    .map(api -> registrations.apiService(api, overrides.config()))
                    .toList();
            if (!apiServices.isEmpty()) {
                forApiServices.addAll(support);
                forApiServices.addAll(apiServices);
            }
            callers.addAll(apiServices);
            for (WebhookDefinition webhook : server.webhooks()) {
                if (webhook.type() == WebhookDefinition.Type.CONVERSION) {
                    webhook.conversionCRDs().forEach(crd -> callers.add(registrations.conversion(webhook, crd)));
                } else {
                    callers.add(registrations.admission(webhook, namespaceSelector, inventory));
                }
            }
        }
        csv.spec()
                .install()
                .deployments()
                .forEach(listed ->
                        wanted.add(Deployments.of(csv, listed, keyrings.get(listed.name()), overrides, inventory)));
        Set<Key> converted = new HashSet<>();
        callers.stream()
                .filter(caller -> !caller.kind().equals(Kind.CRD) || converted.add(caller.key()))
                .forEach(wanted::add);
        List<Surplus> surplus = madeFor(csv.key(), inventory).stream()
                .filter(made -> wanted.stream()
                        .noneMatch(item -> item.kind().equals(made.kind())
                                && item.key().equals(made.meta().key())))
                .toList();
        return new DesiredCsvObjects(csv, wanted, List.of(), forApiServices, surplus);
    }

    /**
     * What we have made for an operator and must remove ourselves. Labels count only in places that its tenants cannot
     * write to, and in its own namespace: so a forged label harms nobody else.
     */
    public static List<Surplus> madeFor(Key csv, ExistingObjects inventory) {
        return Stream.of(
                        Kind.VALIDATING_WEBHOOKS,
                        Kind.MUTATING_WEBHOOKS,
                        Kind.API_SERVICE,
                        Kind.DEPLOYMENT,
                        Kind.CLUSTER_ROLE_BINDING,
                        Kind.ROLE_BINDING)
                .flatMap(
                        kind -> inventory.labelledFor(kind, csv).stream().map(found -> new Surplus(kind, found.meta())))
                .filter(made -> {
                    String namespace = made.meta().key().namespace();
                    if (made.kind().group().equals(Kind.ROLE.group())) {
                        return made.meta().labels().containsKey(ServingDeployment.SERVING_LABEL)
                                && (namespace.isEmpty() || namespace.equals(ServingDeployment.SYSTEM_NAMESPACE));
                    }
                    return namespace.isEmpty() || namespace.equals(csv.namespace());
                })
                .toList();
    }

    /** How the cluster differs. {@code isInPlace} may accept an object that admission will not let us write as wanted. */
    public CsvFindings drift(ExistingObjects inventory, Predicate<DesiredObject> isInPlace) {
        CsvFindings found = CsvFindings.NONE;
        for (DesiredObject item : wanted) {
            if (!isInPlace.test(item)) {
                boolean missing = inventory.find(item.kind(), item.key()).isEmpty();
                CsvFinding finding = missing ? CsvFinding.COMPONENT_MISSING : CsvFinding.COMPONENT_OUTDATED;
                found = found.with(
                        forApiServices.contains(item) ? CsvFinding.API_SERVICE_DAMAGED : finding,
                        item + (missing ? " is missing" : " is not as it should be"));
            }
        }
        return found.with(
                CsvFinding.COMPONENT_OUTDATED,
                surplus.stream()
                        .findFirst()
                        .map(extra ->
                                extra.kind().name() + " " + extra.meta().key().name() + " is no longer wanted"));
    }

    /** It has not succeeded while anything is postponed. */
    public CsvFindings unfinished() {
        return CsvFindings.NONE.with(
                CsvFinding.UNREADY,
                postponed.stream()
                        .findFirst()
                        .map(item -> "waiting for the new pods to answer before writing " + item));
    }
}
