package io.olm4j.olmoperator.csv;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.CrdDescription;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvState;
import io.olm4j.diagnosis.Webhooks;
import io.olm4j.olmoperator.operatorgroup.membership.ResolvedGroup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds out whether the API server can reach an operator's webhooks, by a dry run that makes it call one. That is done
 * once after the operator has succeeded, and again for as long as it fails. It may take a minute, so nothing waits.
 */
@Singleton
final class WebhookTrials {
    /** A pod is ready a moment before its Service leads to it. */
    private static final Duration DELAY = Duration.ofSeconds(5);

    private static final Duration PERIOD = Duration.ofMinutes(1);
    private static final Duration MEMORY = Duration.ofMinutes(3);

    /** @param open whether there is more to learn, so that the operator should be looked at again soon */
    record Verdict(Optional<String> fault, boolean open) {
        static final Verdict NONE = new Verdict(Optional.empty(), false);
    }

    private record Trial(Instant start, CompletableFuture<Optional<String>> fault) {}

    private final ControllerRuntime cluster;
    private final Map<String, Trial> trials = new ConcurrentHashMap<>();

    WebhookTrials(ControllerRuntime cluster) {
        this.cluster = cluster;
    }

    Verdict check(Csv csv, ResolvedGroup group, Instant now) {
        trials.values().removeIf(old -> now.isAfter(old.start().plus(MEMORY)));
        CrdDescription kind = Webhooks.guardedKind(csv).orElse(null);
        if (kind == null || !csv.isIn(CsvPhase.SUCCEEDED)) {
            trials.remove(csv.meta().uid());
            return Verdict.NONE;
        }
        Optional<String> recorded =
                Optional.of(CsvState.of(csv.status()).message()).filter(Webhooks::isExplanation);
        Instant succeeded = Objects.requireNonNullElse(csv.status().lastTransitionTime(), Instant.EPOCH);
        Trial trial = trials.get(csv.meta().uid());
        if (trial == null && recorded.isEmpty() && now.isAfter(succeeded.plus(PERIOD))) {
            return Verdict.NONE;
        }
        if (trial != null && !trial.fault().isDone()) {
            return new Verdict(recorded, true);
        }
        Optional<String> fault = trial == null ? recorded : trial.fault().join();
        boolean due = trial == null
                ? now.isAfter(succeeded.plus(DELAY))
                : recorded.isPresent()
                        && fault.isPresent()
                        && now.isAfter(trial.start().plus(PERIOD));
        if (due) {
            trials.put(
                    csv.meta().uid(),
                    new Trial(
                            now,
                            CompletableFuture.supplyAsync(
                                    () -> attempt(csv, group, kind), Thread::startVirtualThread)));
        }
        return new Verdict(fault, trial == null || fault.isPresent());
    }

    private Optional<String> attempt(Csv csv, ResolvedGroup group, CrdDescription described) {
        try {
            cluster.api()
                    .get(Kind.CRD, Key.clusterScoped(described.name()))
                    .ifPresent(crd -> rehearse(csv, group, crd.path("spec"), described.version()));
            return Optional.empty();
        } catch (ApiException refusal) {
            return Webhooks.explain(csv, String.valueOf(refusal.getMessage()));
        }
    }

    /** The path is made of the CRD's own words, which the API server has checked, and not of the CSV's. */
    private void rehearse(Csv csv, ResolvedGroup group, JsonNode crd, String version) {
        if (crd.path("versions")
                .valueStream()
                .noneMatch(served -> served.path("name").asText().equals(version))) {
            return;
        }
        Kind kind = new Kind(
                crd.path("group").asText() + "/" + version,
                crd.at("/names/kind").asText(),
                crd.at("/names/plural").asText());
        String target = group.targets().names().stream()
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(csv.namespace());
        Key key = new Key(crd.path("scope").asText().equals("Namespaced") ? target : "", "olm4j-dry-run");
        cluster.api().dryRun().create(kind, Webhooks.example(csv, kind.name()).setAll(kind.blank(key)));
    }
}
