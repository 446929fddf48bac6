package io.olm4j.catalogoperator.catalogsource.pod;

import io.olm4j.catalogoperator.catalogsource.pod.PodView.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The next move among a catalog's pods. One pod serves. A successor starts as a candidate, outside the Service, and
 * takes over only when it is ready, unless there is no working pod to spare.
 *
 * @param serving the pod that serves once the move is made
 * @param candidate the pod that may succeed it
 * @param relabel whether {@code serving} has yet to be labelled as such
 * @param rejected a candidate from a poll that fails, and so is among the surplus
 */
public record CatalogPodRollout(
        @Nullable PodView serving,
        @Nullable PodView candidate,
        boolean relabel,
        Start start,
        List<PodView> surplus,
        @Nullable PodView rejected) {

    /** A pod that a node turns away at once stays for this long, so that it is not replaced in a tight loop. */
    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(10);

    /** Which pod to create. */
    public enum Start {
        NONE,
        SERVER,
        CANDIDATE
    }

    /** What a pod must be like to be up to date. */
    public record Wanted(String ownerUid, String hash, String image, String configMapVersion) {
        /** A pod of the original OLM has a hash of another kind, and is kept if it serves the right content. */
        public boolean matches(PodView pod) {
            String found = pod.label(CatalogPod.HASH_LABEL);
            if (found.startsWith(CatalogPod.HASH_PREFIX)) {
                return found.equals(hash);
            }
            return configMapVersion.isEmpty()
                    ? pod.image().equals(image)
                    : pod.label(CatalogPod.CONFIG_MAP_LABEL).equals(configMapVersion);
        }
    }

    public static CatalogPodRollout decide(Wanted wanted, List<PodView> all, Instant now) {
        List<PodView> pods =
                all.stream().filter(pod -> pod.stage() != Stage.TERMINATING).toList();
        List<PodView> usable = pods.stream()
                .filter(pod -> pod.ownerUid().equals(wanted.ownerUid()))
                .filter(pod ->
                        pod.stage() != Stage.LOST || now.isBefore(pod.created().plus(SHORTEST_LIFE)))
                .filter(pod -> wanted.matches(pod) || (serves(pod) && isReady(pod)))
                .sorted(Comparator.comparing(CatalogPodRollout::isReady)
                        .thenComparing(wanted::matches)
                        .thenComparing(PodView::created)
                        .reversed())
                .toList();
        PodView serving =
                usable.stream().filter(CatalogPodRollout::serves).findFirst().orElse(null);
        PodView candidate =
                usable.stream().filter(pod -> !serves(pod)).findFirst().orElse(null);

        if (serving == null || (candidate != null && succeeds(candidate, serving, wanted))) {
            return keep(pods, candidate, null, wanted, candidate == null ? Start.SERVER : Start.NONE, null);
        }
        if (!wanted.matches(serving)) {
            return keep(pods, serving, candidate, wanted, candidate == null ? Start.CANDIDATE : Start.NONE, null);
        }
        boolean fails = candidate != null && (candidate.stage() == Stage.FAILING || candidate.stage() == Stage.LOST);
        boolean underWay = candidate != null && !fails && !isReady(candidate);
        return keep(pods, serving, underWay ? candidate : null, wanted, Start.NONE, fails ? candidate : null);
    }

    /** Whether an up-to-date pod serves and no other is on its way, which is when a poll makes sense. */
    public boolean isSettled() {
        return serving != null && isReady(serving) && candidate == null && start == Start.NONE;
    }

    private static boolean succeeds(PodView candidate, PodView serving, Wanted wanted) {
        boolean same = wanted.matches(serving)
                && isReady(serving)
                && candidate.imageId().equals(serving.imageId());
        return isReady(candidate) && !same;
    }

    private static CatalogPodRollout keep(
            List<PodView> pods,
            @Nullable PodView serving,
            @Nullable PodView candidate,
            Wanted wanted,
            Start start,
            @Nullable PodView rejected) {
        boolean relabel = serving != null
                && wanted.matches(serving)
                && !(serves(serving) && serving.label(CatalogPod.HASH_LABEL).equals(wanted.hash()));
        List<PodView> surplus = pods.stream()
                .filter(pod -> !pod.equals(serving) && !pod.equals(candidate))
                .toList();
        return new CatalogPodRollout(serving, candidate, relabel, start, surplus, rejected);
    }

    private static boolean serves(PodView pod) {
        return !pod.label(CatalogPod.SERVING_LABEL).isEmpty();
    }

    private static boolean isReady(PodView pod) {
        return pod.stage() == Stage.READY;
    }
}
