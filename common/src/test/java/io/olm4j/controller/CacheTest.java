package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The orders in which a watch and the answers to our own requests can arrive. */
class CacheTest {

    private static final Key KEY = new Key("home", "map");

    private final Cache<String> cache = new ControllerRuntime(
                    new KubernetesClientBuilder().withConfig(Config.empty()).build(), "test")
            .watch(Kind.CONFIG_MAP)
            .withoutLabel("hidden")
            .as(map -> map.at("/data/value").textValue());
    private final List<String> heard = new ArrayList<>();

    @BeforeEach
    void listen() {
        cache.onChange((_, before, after) -> heard.add(before + ">" + after));
    }

    @Test
    void aLateEventDoesNotUndoOurOwnWrite() {
        cache.answered(map(5, "ours"));
        watch(4, "older");
        watch(5, "ours");

        assertThat(heard).containsExactly("null>ours");
    }

    @Test
    void aLateAnswerDoesNotBringBackWhatWasDeleted() {
        watch(4, "ours");
        cache.deleted(map(6, "ours"));
        cache.answered(map(5, "ours"));

        assertThat(cache.all()).isEmpty();
    }

    @Test
    void aLateEventDoesNotBringBackWhatWeDeleted() {
        cache.answered(map(5, "ours"));
        cache.prepareRemoval(KEY).run();
        watch(5, "ours");
        assertThat(cache.keys()).isEmpty();

        watch(7, "anew");
        assertThat(cache.get(KEY)).contains("anew");
    }

    @Test
    void ourDeletionSparesAnObjectThatWasMadeAnewMeanwhile() {
        watch(4, "doomed");
        Runnable removal = cache.prepareRemoval(KEY);
        watch(7, "anew");
        removal.run();

        assertThat(cache.get(KEY)).contains("anew");
    }

    @Test
    void aListDropsWhatItLacksUnlessWeWroteThatAfterwards() {
        watch(4, "missed its deletion");
        cache.beginList();
        Key later = new Key("home", "later");
        cache.answered(map(later, 9, "ours"));
        cache.listed(Set.of(), 8);

        assertThat(cache.keys()).containsExactly(later);
    }

    @Test
    void aListOutranksHigherVersionsFromBeforeIt() {
        watch(90, "lost with etcd");
        cache.beginList();
        cache.watched(map(4, "restored"), Cache.Origin.LIST);
        cache.listed(Set.of(KEY), 5);

        assertThat(cache.get(KEY)).contains("restored");
    }

    @Test
    void anAnswerThatTheWatchWouldNotSelectTakesTheObjectOut() {
        watch(4, "shown");
        ObjectNode hidden = map(5, "shown");
        JsonTrees.labels(hidden).put("hidden", "true");
        cache.answered(hidden);

        assertThat(heard).containsExactly("null>shown", "shown>null");
    }

    @Test
    void theAnswerToTakingOffTheLastFinalizerIsADeletion() {
        watch(4, "going");
        ObjectNode gone = map(5, "going");
        JsonTrees.metadata(gone).put("deletionTimestamp", "2026-01-01T00:00:00Z");
        cache.answered(gone);

        assertThat(cache.all()).isEmpty();
    }

    @Test
    void anIndexFollowsChangesAndANamespaceExcludesItsLongerNamesakes() {
        watch(4, "red");
        Cache<String>.Index<String> byValue = cache.index(List::of);
        cache.answered(map(new Key("home-2", "map"), 5, "red"));
        watch(6, "green");

        assertThat(byValue.keys("red")).containsExactly(new Key("home-2", "map"));
        assertThat(byValue.keys("green")).containsExactly(KEY);
        assertThat(cache.inNamespace("home")).containsExactly("green");
    }

    private void watch(long version, String value) {
        cache.watched(map(version, value), Cache.Origin.WATCH);
        cache.advanceTo(version);
    }

    private static ObjectNode map(long version, String value) {
        return map(KEY, version, value);
    }

    private static ObjectNode map(Key key, long version, String value) {
        ObjectNode map = Kind.CONFIG_MAP.blank(key).set("data", JsonTrees.object("value", value));
        JsonTrees.metadata(map).put("resourceVersion", Long.toString(version));
        return map;
    }
}
