package io.olm4j.olmoperator.csv;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.csv.Csv;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.olmoperator.config.Settings;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.csv.objects.ApiRegistrations;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Decides when an operator's keyrings take their next step, and takes it. */
@Singleton
final class CertificateRotation {
    private final ComponentCaches components;
    private final Duration overlap;

    CertificateRotation(ComponentCaches components, Settings settings) {
        this.components = components;
        this.overlap = settings.certificateOverlap();
    }

    Map<String, Keyring> stored(Csv csv) {
        return components.keyringsOf(csv);
    }

    Optional<String> missing(Csv csv, Map<String, Keyring> stored) {
        return ServingDeployment.of(csv).stream()
                .filter(server -> !stored.containsKey(server.name()))
                .findFirst()
                .map(server -> "Secret " + server.secret().name() + " is missing");
    }

    /**
     * The steps that are due. During an upgrade only an unusable certificate is replaced, because the predecessor's
     * webhooks would not learn of a new authority.
     *
     * @param steady whether every object is as wanted and every rollout has finished
     */
    Map<String, Keyring.Step> due(CsvLineage lineage, Map<String, Keyring> stored, boolean steady, Instant now) {
        Csv csv = lineage.csv();
        Map<String, Keyring.Step> steps = new TreeMap<>();
        for (ServingDeployment server : ServingDeployment.of(csv)) {
            Optional.ofNullable(stored.get(server.name()))
                    .flatMap(keyring -> keyring.due(
                            server.hosts(),
                            request(csv),
                            steady && csv.isIn(CsvPhase.SUCCEEDED) && !now.isBefore(nextStep(csv, keyring)),
                            now))
                    .filter(step ->
                            step == Keyring.Step.ISSUE || lineage.ancestors().isEmpty())
                    .ifPresent(step -> steps.put(server.name(), step));
        }
        return steps;
    }

    /** A keyring for every server, with the due steps taken. Nothing is written. */
    Map<String, Keyring> advanced(Csv csv, Map<String, Keyring> stored, Map<String, Keyring.Step> steps, Instant now) {
        Map<String, Keyring> keyrings = new TreeMap<>();
        for (ServingDeployment server : ServingDeployment.of(csv)) {
            Keyring keyring = stored.get(server.name());
            Keyring.Step step = steps.get(server.name());
            if (keyring == null) {
                keyring =
                        Keyring.issue(server.hosts(), ApiRegistrations.trusted(server, components), request(csv), now);
            } else if (step != null) {
                keyring = keyring.after(step, server.hosts(), request(csv), now);
            }
            keyrings.put(server.name(), keyring);
        }
        return keyrings;
    }

    /** The earliest time for the next step. Nothing tells us when every API server has seen the last one. */
    Instant nextStep(Csv csv, Keyring keyring) {
        if (!keyring.isRotating()) {
            return keyring.rotateAt();
        }
        Instant succeeded = Objects.requireNonNullElse(csv.status().lastTransitionTime(), Instant.EPOCH);
        return Collections.max(List.of(keyring.changed(), succeeded)).plus(overlap);
    }

    private static String request(Csv csv) {
        return csv.annotations().getOrDefault(Keyring.ROTATE, "");
    }
}
