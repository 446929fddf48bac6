package io.olm4j.olmoperator.csv.diagnosis;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.diagnosis.ApiServices;
import io.olm4j.diagnosis.Diagnosis;
import io.olm4j.diagnosis.UnreadyCause;
import io.olm4j.diagnosis.Workloads;
import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Rule;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
    private record Known(JsonNode authentication, Grants grants, String log) implements ApiServices.Evidence {
        @Override
        public Optional<Diagnosis> missingRight() {
            return ApiServices.missingRight(grants);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bad status from https://a:5443/apis/g/v1: 403 | {}                                  | *   | -  | --requestheader-* and --proxy-client-* flags are missing
            bad status from https://a:5443/apis/g/v1: 403 | {requestheader-client-ca-file: x}   | *   | -  | ordinary client. Check that its --proxy-client
            bad status from https://a:5443/apis/g/v1: 401 | {requestheader-client-ca-file: x}   | *   | -  | : the API server's --proxy-client-cert-file is expired or not signed
            bad status from https://a:5443/apis/g/v1: 401 | {requestheader-client-ca-file: x, requestheader-allowed-names: n} | * | is not in requestheader-allowed-names | : the name in
            bad status from https://a:5443/apis/g/v1: 401 | {requestheader-client-ca-file: x, requestheader-allowed-names: n} | * | is not valid under requestheader-client-ca-file | : the API server's --proxy-client-cert-file is expired
            bad status from https://a:5443/apis/g/v1: 401 | {requestheader-client-ca-file: x, requestheader-allowed-names: n} | * | - | : either
            bad status from https://a:5443/apis/g/v1: 401 | {requestheader-client-ca-file: x, requestheader-allowed-names: n} | * | cn=p is not in the allowed list, x509: certificate signed by unknown authority | : the name in
            bad status from https://a:5443/apis/g/v1: 401 | {requestheader-client-ca-file: x, requestheader-allowed-names: n} | * | x509: certificate signed by unknown authority | : the API server's --proxy-client-cert-file is expired
            bad status from https://a:5443/apis/g/v1: 401 | {requestheader-client-ca-file: x, requestheader-allowed-names: n} | * | 10:05 is not in requestheader-allowed-names~10:01 is not valid under requestheader-client-ca-file | : the name in
            bad status from https://a:5443/apis/g/v1: 503 | {}                                  | get | -  | create SubjectAccessReviews
            bad status from https://a:5443/apis/g/v1: 403 | {}                                  | create | - | read ConfigMap kube-system/extension-apiserver-authentication
            Get https://a:5443: context deadline exceeded | {}                                  | *   | -  | port 5443. Add a firewall rule
            dial tcp a:5443: connect: connection refused  | {}                                  | *   | -  | refused on port 5443. Unless they have only just started
            dial tcp a:5443: connect: no route to host    | {}                                  | *   | -  | port 5443. Add a firewall rule
            """)
    void tellsApartTheFaultsOfAggregation(
            String error, String authentication, String verb, String log, String expected) {
        ObjectNode apiService = yaml(
                "{spec: {service: {port: 5443}}, status: {conditions: [{type: Available, message: '%s'}]}}", error);
        Grants grants = new Grants(List.of(new Rule(List.of(verb), List.of("*"), List.of("*"), List.of(), List.of())));

        assertThat(": "
                        + ApiServices.explain(
                                apiService, new Known(yaml(authentication), grants, log.replace('~', '\n'))))
                .contains(expected)
                .endsWith(error);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            conditions: [{type: PodScheduled, status: "False", message: no nodes}]                    | pod p cannot be scheduled: no nodes
            containerStatuses: [{name: c, state: {waiting: {reason: ContainerCreating}}}]             |
            containerStatuses: [{name: c, state: {running: {}}}]                                      |
            initContainerStatuses: [{name: i, ready: true, state: {terminated: {exitCode: 0}}}]       |
            initContainerStatuses: [{name: i, state: {waiting: {reason: ErrImagePull, message: m}}}]  | pod p container i cannot start (ErrImagePull): m
            containerStatuses: [{name: c, state: {terminated: {exitCode: 2, reason: Error}}}]         | pod p container c exits with code 2 (Error)
            containerStatuses: [{name: c, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 2, reason: Error}}}] | pod p container c exits with code 2 (Error)
            """)
    void namesWhatHoldsUpAPod(String status, @Nullable String expected) {
        assertThat(Workloads.podFault(List.of(yaml("{metadata: {name: p}, status: {%s}}", status))))
                .isEqualTo(Optional.ofNullable(expected));
    }

    @Test
    void aRolloutIsUnreadyButNeverDown() {
        UnreadyCause rolling = Workloads.ailment(yaml(
                        "status: {replicas: 2, updatedReplicas: 1, conditions: [{type: Available, status: 'True'}]}"))
                .orElseThrow();

        assertThat(rolling.isDownFor(Duration.ZERO, Instant.MAX)).isFalse();
    }
}
