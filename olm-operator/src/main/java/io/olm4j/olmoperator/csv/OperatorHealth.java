package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ApiServiceDescription;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.csv.NamedDeployment;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.diagnosis.ApiServices;
import io.olm4j.diagnosis.Diagnosis;
import io.olm4j.diagnosis.UnreadyCause;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.csv.phases.CsvFinding;
import io.olm4j.olmoperator.csv.phases.CsvFindings;
import io.olm4j.olmoperator.csv.requirements.RequirementContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds out whether an operator's Deployments and APIServices work, and if not, why. */
@Singleton
final class OperatorHealth {
    /** Pods that are down are most often being moved or restarted. */
    private static final Duration POD_GRACE = Duration.ofSeconds(60);

    /** An APIService that is down although its pods are ready has less excuse. */
    private static final Duration API_GRACE = Duration.ofSeconds(10);

    private final ControllerRuntime cluster;
    private final ComponentCaches components;
    private final RequirementContext surroundings;
    private final PackageServerCircuitBreaker withdrawal;

    OperatorHealth(
            ControllerRuntime cluster,
            ComponentCaches components,
            RequirementContext surroundings,
            PackageServerCircuitBreaker withdrawal) {
        this.cluster = cluster;
        this.components = components;
        this.surroundings = surroundings;
        this.withdrawal = withdrawal;
    }

    /** Objects that are missing are not its concern. */
    CsvFindings check(Csv csv, Instant now) {
        CsvFindings found = CsvFindings.NONE;
        Instant podsReadySince = Instant.EPOCH;
        for (NamedDeployment listed : csv.spec().install().deployments()) {
            JsonNode deployment = components
                    .find(Kind.DEPLOYMENT, new Key(csv.namespace(), listed.name()))
                    .map(ComponentObject::tree)
                    .orElse(null);
            if (deployment != null) {
                found = found.and(Workloads.ailment(deployment)
                        .map(ailment -> findings(
                                ailment.because(podFault(new ServingDeployment(csv, listed), deployment)),
                                POD_GRACE,
                                now))
                        .orElse(CsvFindings.NONE));
                Instant since = JsonTrees.instant(
                        JsonTrees.condition(deployment, "Available").path("lastTransitionTime"));
                podsReadySince = Collections.max(List.of(podsReadySince, since));
            }
        }
        for (ServingDeployment server : ServingDeployment.of(csv)) {
            for (ApiServiceDescription api : server.apiServices()) {
                found = found.has(CsvFinding.UNREADY) ? found : checkApi(server, api, podsReadySince, now);
            }
        }
        return found;
    }

    private CsvFindings checkApi(
            ServingDeployment server, ApiServiceDescription api, Instant podsReadySince, Instant now) {
        Csv csv = server.csv();
        String name = api.apiServiceName();
        JsonNode apiService = surroundings
                .apiService(name)
                .<JsonNode>map(ComponentObject::tree)
                .orElse(MissingNode.getInstance());
        UnreadyCause ailment = ApiServices.ailment(apiService).orElse(null);
        if (ailment == null) {
            return CsvFindings.NONE.with(
                    CsvFinding.UNREADY,
                    csv.spec().ownedApiServices().stream()
                            .filter(owned -> !csv.isIn(CsvPhase.SUCCEEDED)
                                    && owned.apiServiceName().equals(name))
                            .filter(owned -> !surroundings.serves(owned.group(), owned.version(), owned.kind()))
                            .findFirst()
                            .map(owned -> "APIService " + name + " does not list kind " + owned.kind()));
        }
        boolean probed = ApiServices.failsProbe(apiService);
        if (!probed && PackageServerCircuitBreaker.isAnnounced(csv, name)) {
            return CsvFindings.NONE.with(
                    CsvFinding.UNREADY, CsvState.of(csv.status()).message());
        }
        Instant since = Collections.max(List.of(podsReadySince, Objects.requireNonNullElse(ailment.downSince(), now)));
        UnreadyCause outage = new UnreadyCause("APIService " + name + " is not available", since, false)
                .because(Optional.of(apiService)
                        .filter(_ -> probed)
                        .map(failing -> ApiServices.explain(failing, new ServerEvidence(server))));
        if (probed && withdrawal.isDue(csv, name, podsReadySince, now)) {
            return findings(
                    new UnreadyCause(outage.message() + ApiServices.WITHDRAWN, Instant.EPOCH, false), API_GRACE, now);
        }
        return findings(outage, API_GRACE, now);
    }

    /** Operators' pods carry no label of ours to watch by, so they are listed, and only while something is wrong. */
    private Optional<String> podFault(ServingDeployment server, JsonNode deployment) {
        if (deployment.at("/status/replicas").asInt() == 0) {
            return Optional.empty();
        }
        return Workloads.podFault(pods(deployment))
                .or(() -> server.apiServices().isEmpty()
                        ? Optional.empty()
                        : new ServerEvidence(server).missingRight().map(Diagnosis::text));
    }

    private List<ObjectNode> pods(JsonNode deployment) {
        return cluster.api().list(Kind.POD, Key.of(deployment).namespace(), Workloads.selector(deployment));
    }

    private static CsvFindings findings(UnreadyCause ailment, Duration grace, Instant now) {
        Optional<String> message = Optional.of(ailment.message());
        return CsvFindings.NONE
                .with(CsvFinding.UNREADY, message)
                .with(CsvFinding.STALLED, message.filter(_ -> ailment.stalled()))
                .with(CsvFinding.UNHEALTHY, message.filter(_ -> ailment.stalled() || ailment.isDownFor(grace, now)));
    }

    private final class ServerEvidence implements ApiServices.Evidence {
        private static final int PODS_ASKED = 3;

        private final ServingDeployment server;

        ServerEvidence(ServingDeployment server) {
            this.server = server;
        }

        @Override
        public JsonNode authentication() {
            return cluster.api()
                    .get(Kind.CONFIG_MAP, ApiServices.AUTHENTICATION)
                    .map(map -> map.path("data"))
                    .orElse(MissingNode.getInstance());
        }

        @Override
        public Optional<Diagnosis> missingRight() {
            return ApiServices.missingRight(surroundings.grants(
                    new Key(server.csv().namespace(), server.account()), ServingDeployment.SYSTEM_NAMESPACE));
        }

        @Override
        public String log() {
            String container = server.deployment()
                    .spec()
                    .at("/template/spec/containers/0/name")
                    .asText();
            try {
                return components.find(Kind.DEPLOYMENT, new Key(server.csv().namespace(), server.name())).stream()
                        .flatMap(deployment -> pods(deployment.tree()).stream())
                        .limit(PODS_ASKED)
                        .map(pod -> cluster.api().recentLog(Key.of(pod), container))
                        .collect(Collectors.joining("\n"));
            } catch (ApiException unreadable) {
                return "";
            }
        }
    }
}
