package io.olm4j.catalogoperator.catalogsource.pod;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.catalogoperator.catalogsource.pod.PodView.Stage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class CatalogPodRolloutTest {
    private static final Instant NOW = Instant.parse("2026-01-01T01:00:00Z");
    private static final String CURRENT = "olm4j-2";
    private static final CatalogPodRollout.Wanted WANTED =
            new CatalogPodRollout.Wanted("uid", CURRENT, "catalog:2", "");

    @Test
    void aPodOfTheOriginalOlmIsKeptAndRelabelled() {
        PodView foreign = pod(true, "foreign", Stage.READY, "a");
        CatalogPodRollout rollout = CatalogPodRollout.decide(WANTED, List.of(foreign), NOW);
        assertThat(rollout)
                .isEqualTo(new CatalogPodRollout(foreign, null, true, CatalogPodRollout.Start.NONE, List.of(), null));
    }

    @Test
    void aFailingCandidateIsDroppedAfterAPollButKeptAfterAChangeOfSpec() {
        PodView failing = pod(false, CURRENT, Stage.FAILING, "b");
        assertThat(CatalogPodRollout.decide(WANTED, List.of(pod(true, CURRENT, Stage.READY, "a"), failing), NOW)
                        .rejected())
                .isEqualTo(failing);
        assertThat(CatalogPodRollout.decide(WANTED, List.of(pod(true, "olm4j-1", Stage.READY, "a"), failing), NOW)
                        .candidate())
                .isEqualTo(failing);
    }

    @Test
    void aLostPodIsReplacedButNotInATightLoop() {
        PodView lost = pod(true, CURRENT, Stage.LOST, "a");
        assertThat(CatalogPodRollout.decide(WANTED, List.of(lost), lost.created())
                        .start())
                .isEqualTo(CatalogPodRollout.Start.NONE);
        CatalogPodRollout later = CatalogPodRollout.decide(WANTED, List.of(lost), NOW);
        assertThat(later.start()).isEqualTo(CatalogPodRollout.Start.SERVER);
        assertThat(later.surplus()).containsExactly(lost);
    }

    @Property(seed = "7", tries = 500)
    void aCatalogThatServesNeverStopsAndKeepsAtMostTwoPods(@ForAll("pods") List<PodView> pods) {
        CatalogPodRollout rollout = CatalogPodRollout.decide(WANTED, pods, NOW);
        if (pods.stream()
                .anyMatch(pod -> pod.stage() == Stage.READY
                        && !pod.label(CatalogPod.SERVING_LABEL).isEmpty())) {
            assertThat(rollout.serving().stage()).isEqualTo(Stage.READY);
            assertThat(rollout.surplus()).doesNotContain(rollout.serving());
        }
        long staying =
                pods.stream().filter(pod -> pod.stage() != Stage.TERMINATING).count()
                        - rollout.surplus().size();
        assertThat(staying + (rollout.start() == CatalogPodRollout.Start.NONE ? 0 : 1))
                .isBetween(1L, 2L);
    }

    @Provide
    Arbitrary<List<PodView>> pods() {
        return Combinators.combine(
                        Arbitraries.of(true, false),
                        Arbitraries.of(CURRENT, "olm4j-1", "foreign"),
                        Arbitraries.of(Stage.class),
                        Arbitraries.of("a", "b"))
                .as(CatalogPodRolloutTest::pod)
                .list()
                .uniqueElements()
                .ofMaxSize(4);
    }

    private static PodView pod(boolean serves, String hash, Stage stage, String imageId) {
        Map<String, String> labels =
                Map.of(CatalogPod.SERVING_LABEL, serves ? "main" : "", CatalogPod.HASH_LABEL, hash);
        return new PodView(
                "pod", "pod-uid", "main", "uid", NOW.minusSeconds(60), labels, "catalog:2", imageId, stage, "");
    }
}
