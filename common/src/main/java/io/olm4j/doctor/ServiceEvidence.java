package io.olm4j.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.diagnosis.ApiServices;
import io.olm4j.diagnosis.Diagnosis;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Role;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can be learnt about an aggregated server from the pods behind its Service. */
record ServiceEvidence(ClusterRecords records, Key service) implements ApiServices.Evidence {
    private static final int PODS_ASKED = 3;

    @Override
    public JsonNode authentication() {
        return records.get(Kind.CONFIG_MAP, ApiServices.AUTHENTICATION)
                .map(map -> map.path("data"))
                .orElse(MissingNode.getInstance());
    }

    @Override
    public Optional<Diagnosis> missingRight() {
        return records.podsBehind(service).stream()
                .findFirst()
                .map(pod -> new Key(
                        service.namespace(), pod.at("/spec/serviceAccountName").asText("default")))
                .flatMap(account -> ApiServices.missingRight(grants(account)));
    }

    @Override
    public String log() {
        return records.podsBehind(service).stream()
                .limit(PODS_ASKED)
                .flatMap(pod -> pod.at("/spec/containers")
                        .valueStream()
                        .map(container ->
                                records.log(Key.of(pod), container.path("name").asText())))
                .collect(Collectors.joining("\n"));
    }

    private Grants grants(Key account) {
        List<String> identities = Binding.identitiesOf(account);
        return new Grants(Stream.concat(
                        records.all(Kind.CLUSTER_ROLE_BINDING).stream(),
                        records.list(Kind.ROLE_BINDING, ServingDeployment.SYSTEM_NAMESPACE, "").stream())
                .map(Binding::of)
                .filter(binding -> !Collections.disjoint(binding.identities(), identities))
                .map(Binding::role)
                .flatMap(role -> records.get(role.namespace().isEmpty() ? Kind.CLUSTER_ROLE : Kind.ROLE, role).stream())
                .flatMap(role -> Role.of(role).rules().stream())
                .toList());
    }
}
