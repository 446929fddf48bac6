package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.diagnosis.ApiServices;
import io.olm4j.diagnosis.Diagnosis;
import io.olm4j.diagnosis.Webhooks;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Meta;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether the API server can call the servers that extend it. Any APIService counts, as one is enough to do harm. */
record AggregationCheck(ClusterRecords records, Instant now) {
    /** An Event outlives its cause by an hour. */
    private static final Duration FRESH = Duration.ofMinutes(10);

    private static final Diagnosis UNEXPLAINED =
            new Diagnosis("its server fails the API server's probe", "Read the log of the pods behind its Service");

    Stream<DoctorFinding> apiServices() {
        List<DoctorFinding> withdrawn =
                records.csvs().stream().flatMap(this::withdrawn).toList();
        Stream<DoctorFinding> registered = records.all(Kind.API_SERVICE).stream()
                .filter(apiService -> apiService.path("spec").hasNonNull("service"))
                .filter(apiService -> ApiServices.ailment(apiService).isPresent())
                .map(this::unavailable)
                .filter(found ->
                        withdrawn.stream().noneMatch(same -> same.subject().equals(found.subject())));
        List<DoctorFinding> all = Stream.concat(withdrawn.stream(), registered).toList();
        boolean named = all.stream().anyMatch(found -> found.diagnosis().equals(ApiServices.NO_FRONT_PROXY));
        return named ? all.stream() : Stream.concat(frontProxy().stream(), all.stream());
    }

    /** The controller's own trial is the best witness. Where there is none, another caller may have left an Event. */
    Stream<DoctorFinding> webhooks() {
        return records.csvs().stream()
                .filter(csv -> !csv.spec().webhookdefinitions().isEmpty())
                .flatMap(csv -> errorsAround(csv)
                        .flatMap(error -> Webhooks.diagnose(csv, error)
                                .map(found -> DoctorFinding.of(
                                        new FindingSubject(Kind.CSV, csv.key()),
                                        "its webhooks cannot be called: " + found.cause(),
                                        found.remedy(),
                                        Diagnosis.quote(error)))
                                .stream())
                        .limit(1));
    }

    Stream<DoctorFinding> stuckNamespaces() {
        List<FindingSubject> failing = records.all(Kind.API_SERVICE).stream()
                .filter(apiService -> ApiServices.ailment(apiService).isPresent())
                .map(apiService -> FindingSubject.of(Kind.API_SERVICE, apiService))
                .toList();
        return records.all(Kind.NAMESPACE).stream()
                .filter(namespace -> !failing.isEmpty() && JsonTrees.isTrue(discoveryFailure(namespace)))
                .map(namespace -> DoctorFinding.of(
                                FindingSubject.of(Kind.NAMESPACE, namespace),
                                "it cannot be deleted while an APIService is unavailable",
                                "Mend or delete that APIService",
                                DoctorFinding.describe(discoveryFailure(namespace)))
                        .suspecting(failing));
    }

    private Stream<String> errorsAround(Csv csv) {
        return Stream.concat(
                Stream.of(Diagnosis.quotedIn(CsvState.of(csv.status()).message())),
                records.list(Kind.EVENT, csv.namespace(), "").stream()
                        .filter(event -> event.path("type").asText().equals("Warning") && isFresh(event))
                        .map(event -> event.path("message").asText()));
    }

    private boolean isFresh(JsonNode event) {
        return Stream.of("/lastTimestamp", "/series/lastObservedTime", "/metadata/creationTimestamp")
                .anyMatch(
                        field -> now.isBefore(JsonTrees.instant(event.at(field)).plus(FRESH)));
    }

    private Optional<DoctorFinding> frontProxy() {
        return records.get(Kind.CONFIG_MAP, ApiServices.AUTHENTICATION)
                .filter(map -> !ApiServices.hasFrontProxy(map.path("data")))
                .map(map -> DoctorFinding.of(
                        FindingSubject.of(Kind.CONFIG_MAP, map),
                        ApiServices.NO_FRONT_PROXY,
                        "it has no key requestheader-client-ca-file"));
    }

    /** Between trials there is no APIService to ask, but the CSV still quotes the last error. */
    private Stream<DoctorFinding> withdrawn(Csv csv) {
        String message = CsvState.of(csv.status()).message();
        if (!message.endsWith(ApiServices.WITHDRAWN)) {
            return Stream.empty();
        }
        String error = Diagnosis.quotedIn(message).replace(ApiServices.WITHDRAWN, "");
        return ServingDeployment.of(csv).stream()
                .flatMap(server -> server.apiServices().stream()
                        .map(api -> failedProbe(
                                        Key.clusterScoped(api.apiServiceName()),
                                        new Key(csv.namespace(), server.serviceName()),
                                        Objects.requireNonNullElse(api.containerPort(), 443),
                                        error)
                                .shownBy(List.of("olm-operator has withdrawn it, and tries it again every minute"))));
    }

    private DoctorFinding unavailable(ObjectNode apiService) {
        JsonNode available = JsonTrees.condition(apiService, "Available");
        JsonNode address = apiService.at("/spec/service");
        Key service =
                new Key(address.path("namespace").asText(), address.path("name").asText());
        if (ApiServices.failsProbe(apiService)) {
            return failedProbe(
                    Key.of(apiService),
                    service,
                    address.path("port").asInt(),
                    available.path("message").asText());
        }
        Optional<String> podFault = Workloads.podFault(records.podsBehind(service));
        Diagnosis diagnosis = Optional.of(new ServiceEvidence(records, service))
                .filter(_ -> podFault.isEmpty())
                .flatMap(ServiceEvidence::missingRight)
                .orElse(new Diagnosis(
                        "no ready pod is behind its Service " + service
                                + ", so discovery fails and no namespace can be deleted",
                        "Get its pods running. If its server was uninstalled, delete the APIService"));
        return DoctorFinding.of(
                        FindingSubject.of(Kind.API_SERVICE, apiService),
                        diagnosis,
                        DoctorFinding.describe(available),
                        podFault.orElse(""))
                .suspecting(Meta.of(apiService).labelledCsv().stream()
                        .map(csv -> new FindingSubject(Kind.CSV, csv))
                        .toList());
    }

    private DoctorFinding failedProbe(Key apiService, Key service, int port, String error) {
        return DoctorFinding.of(
                new FindingSubject(Kind.API_SERVICE, apiService),
                ApiServices.diagnose(error, port, new ServiceEvidence(records, service))
                        .orElse(UNEXPLAINED),
                Diagnosis.quote(error));
    }

    private static JsonNode discoveryFailure(JsonNode namespace) {
        return JsonTrees.condition(namespace, "NamespaceDeletionDiscoveryFailure");
    }
}
