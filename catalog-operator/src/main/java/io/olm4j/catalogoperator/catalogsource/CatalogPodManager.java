package io.olm4j.catalogoperator.catalogsource;

import static io.olm4j.catalogoperator.cache.ObjectReferences.subject;
import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.catalogoperator.bundle.ImageRegistries;
import io.olm4j.catalogoperator.cache.Caches;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogPod;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogPodRollout;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.catalogoperator.catalogsource.pod.PodView;
import io.olm4j.catalogoperator.catalogsource.pod.PodView.Stage;
import io.olm4j.catalogoperator.catalogsource.status.CatalogSourceProblem;
import io.olm4j.catalogoperator.catalogsource.status.CatalogWorkload;
import io.olm4j.catalogoperator.catalogsource.status.PollSchedule;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.policy.Policies;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Brings about a catalog's pod, and replaces it when the spec, the ConfigMap or the image has changed. */
@Singleton
final class CatalogPodManager {
    private final ResourceClient api;
    private final Settings settings;
    private final CatalogObjectsWriter surroundings;
    private final CatalogConfigMaps configMaps;
    private final ImageRegistries registries;
    private final CatalogImages images;
    private final Events events;
    private final Cache<CatalogSource> sources;
    private final Cache<PodView> pods;
    private final Cache<Boolean> restrictedNamespaces;

    CatalogPodManager(
            ControllerRuntime cluster,
            Settings settings,
            Caches caches,
            CatalogObjectsWriter surroundings,
            CatalogConfigMaps configMaps,
            ImageRegistries registries,
            CatalogImages images,
            Events events) {
        this.images = images;
        this.api = cluster.api();
        this.settings = settings;
        this.surroundings = surroundings;
        this.configMaps = configMaps;
        this.registries = registries;
        this.events = events;
        sources = caches.catalogSources();
        pods = cluster.watch(Kind.POD).withLabel(CatalogPod.SERVING_LABEL).as(PodView::of);
        restrictedNamespaces = cluster.watch(Kind.NAMESPACE)
                .withLabel("pod-security.kubernetes.io/enforce", "restricted")
                .metadataOnly()
                .as(_ -> true);
    }

    void watch(ReconcileTriggers<CatalogSource> triggers) {
        triggers.on(pods, (key, pod) -> List.of(new Key(key.namespace(), pod.owner())));
        triggers.on(restrictedNamespaces, (key, _) -> sources.keysIn(key.name()));
        surroundings.watch(triggers);
        configMaps.watch(triggers);
    }

    CatalogWorkload run(CatalogSource source, Instant now) {
        Optional<String> fault = CatalogSourceSpecs.fault(source);
        if (fault.isPresent()) {
            return CatalogWorkload.hindered(CatalogSourceProblem.invalidSpec(fault.get()), null);
        }
        try {
            configMaps.disownAll(source);
            if (!CatalogSourceSpecs.needsPod(source)) {
                podsOf(source).stream()
                        .filter(pod -> pod.stage() != Stage.TERMINATING)
                        .forEach(pod -> delete(source, pod));
                surroundings.removeAll(source);
                return CatalogWorkload.NONE;
            }
            if (!CatalogSourceSpecs.isConfigMap(source)) {
                return roll(source, images.choose(source, podsOf(source), isPollDue(source, now)), null, now);
            }
            return configMaps
                    .follow(source)
                    .map(metadata -> roll(source, new CatalogImages.Choice("", false), metadata, now))
                    .orElseGet(() -> hindered(
                            source,
                            CatalogSourceProblem.configMap(
                                    "the ConfigMap " + CatalogSourceSpecs.configMap(source) + " does not exist")));
        } catch (IOException e) {
            return hindered(source, new CatalogSourceProblem(Policies.REASON, String.valueOf(e.getMessage())));
        } catch (ApiException e) {
            if (e.isPassing() && e.code() != 500) {
                throw e;
            }
            // The random name of a refused pod would make each refusal a new message.
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?i)^(pods?) \"[^\"]*\"", "the pod");
            return hindered(source, CatalogSourceProblem.server("cannot run the catalog's server: " + cause));
        }
    }

    private CatalogWorkload hindered(CatalogSource source, CatalogSourceProblem problem) {
        return CatalogWorkload.hindered(
                problem,
                podsOf(source).stream()
                        .filter(pod -> pod.stage() == Stage.READY
                                && !pod.label(CatalogPod.SERVING_LABEL).isEmpty())
                        .findFirst()
                        .orElse(null));
    }

    /** The digests of the pods that may still be answering in the catalog's name. */
    Set<String> digestsOf(CatalogSource source) {
        return podsOf(source).stream()
                .filter(pod -> !pod.label(CatalogPod.SERVING_LABEL).isEmpty()
                        && !pod.imageId().isEmpty())
                .map(PodView::digest)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static boolean isPollDue(CatalogSource source, Instant now) {
        return PollSchedule.of(source).filter(polling -> polling.isDue(now)).isPresent();
    }

    private CatalogWorkload roll(
            CatalogSource source, CatalogImages.Choice choice, @Nullable JsonNode configMap, Instant now) {
        boolean polled = choice.pinned() && isPollDue(source, now);
        String version = configMap == null ? "" : JsonTrees.text(configMap, "/resourceVersion");
        boolean restricted = restrictedNamespaces
                .get("", source.getMetadata().getNamespace())
                .isPresent();
        ObjectNode desired = new CatalogPod(source, choice.image(), settings, restricted, version).toTree();
        // Named on the pod itself, since admission may not have seen the account's latest secrets yet.
        JsonTrees.child(desired, "spec")
                .putArray("imagePullSecrets")
                .addAll(CatalogSourceSpecs.references(surroundings.ensure(source)));
        CatalogPodRollout.Wanted wanted = new CatalogPodRollout.Wanted(
                source.getMetadata().getUid(),
                JsonTrees.label(desired, CatalogPod.HASH_LABEL),
                choice.image(),
                version);

        CatalogPodRollout rollout = CatalogPodRollout.decide(wanted, podsOf(source), now);
        PodView serving = rollout.serving();
        if (serving != null && rollout.relabel()) {
            promote(source, serving, wanted.hash());
        }
        rollout.surplus().forEach(pod -> delete(source, pod));
        if (rollout.rejected() != null) {
            events.warning(
                    subject(Kind.CATALOG_SOURCE, source),
                    "UpdateFailed",
                    "the present pod goes on serving: " + rollout.rejected().detail());
        }
        if (serving == null) {
            return new CatalogWorkload(PodView.of(api.create(Kind.POD, desired)), null, configMap, polled, null);
        }
        if (!wanted.matches(serving)) {
            PodView successor = rollout.start() == CatalogPodRollout.Start.CANDIDATE
                    ? startCandidate(source, desired)
                    : rollout.candidate();
            return new CatalogWorkload(serving, successor, configMap, polled, null);
        }
        boolean due = !polled && rollout.isSettled() && isPollDue(source, now);
        if (due && !registries.latestDigest(source, choice.image()).equals(Optional.of(serving.digest()))) {
            startCandidate(source, desired);
        }
        return new CatalogWorkload(serving, null, configMap, polled || due, null);
    }

    private @Nullable PodView startCandidate(CatalogSource source, ObjectNode pod) {
        JsonTrees.labels(pod)
                .put(CatalogPod.SERVING_LABEL, "")
                .put(CatalogPod.CANDIDATE_LABEL, CatalogSourceSpecs.label(source));
        return PodView.of(api.create(Kind.POD, pod));
    }

    private void promote(CatalogSource source, PodView pod, String hash) {
        Map<String, String> labels = Map.of(
                CatalogPod.SERVING_LABEL,
                CatalogSourceSpecs.label(source),
                CatalogPod.CANDIDATE_LABEL,
                "",
                CatalogPod.HASH_LABEL,
                hash,
                Labels.MANAGED,
                "true");
        api.patch(Kind.POD, key(source, pod.name()), object("metadata", object("labels", labels)));
    }

    private void delete(CatalogSource source, PodView pod) {
        Key key = key(source, pod.name());
        if (pod.stage() == Stage.LOST) {
            // Its kubelet may never confirm that it has stopped.
            api.deleteAtOnce(key, pod.uid());
        } else {
            api.delete(Kind.POD, key, pod.uid());
        }
    }

    private List<PodView> podsOf(CatalogSource source) {
        return pods.inNamespace(source.getMetadata().getNamespace()).stream()
                .filter(pod -> pod.owner().equals(source.getMetadata().getName()))
                .toList();
    }

    private static Key key(CatalogSource source, String name) {
        return new Key(source.getMetadata().getNamespace(), name);
    }
}
