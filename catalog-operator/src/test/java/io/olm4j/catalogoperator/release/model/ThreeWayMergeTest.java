package io.olm4j.catalogoperator.release.model;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.Fingerprints;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ThreeWayMergeTest {
    private static final List<String> KEYS = List.of("a", "b/c", "d.e", "0");

    /** The model: a key follows the bundle while it has what was last shipped, or else it is the user's. */
    @Test
    void throughAnySeriesOfEditsAndUpgradesAKeyFollowsTheBundleOnlyWhileItIsUntouched() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            ObjectNode live = configMap(Map.of());
            Fingerprints base = Fingerprints.NONE;
            Map<String, String> shipped = Map.of();
            Map<String, String> expected = new TreeMap<>();
            for (int upgrade = 0; upgrade < 6; upgrade++) {
                Map<String, String> next = new TreeMap<>();
                KEYS.stream().filter(_ -> random.nextBoolean()).forEach(key -> next.put(key, "v" + random.nextInt(3)));
                for (String key : KEYS) {
                    if (Objects.equals(expected.get(key), shipped.get(key))) {
                        expected.compute(key, (_, _) -> next.get(key));
                    }
                }
                ThreeWayMerge merge = new ThreeWayMerge(live, configMap(next), base);
                live = merge.merged();
                base = merge.after(live);
                shipped = next;
                assertThat(JsonTrees.textMap(live.path("data")))
                        .as("seed %d", seed)
                        .isEqualTo(expected);

                String value = random.nextInt(3) == 0 ? null : "mine" + upgrade;
                expected.compute(KEYS.get(random.nextInt(KEYS.size())), (_, _) -> value);
                live = configMap(expected);
            }
        }
    }

    @Test
    void whatTheServerFilledInIsNobodysChange() {
        ObjectNode first = yaml("spec: {ports: [{port: 80}]}");
        ObjectNode stored = yaml("spec: {type: ClusterIP, clusterIP: 10.0.0.1, ports: [{port: 80, protocol: TCP}]}");
        Fingerprints base = new ThreeWayMerge(object(), first, Fingerprints.NONE).after(stored);

        ThreeWayMerge merge = new ThreeWayMerge(stored, yaml("spec: {type: NodePort, ports: [{port: 81}]}"), base);

        assertThat(merge.merged()).isEqualTo(yaml("spec: {type: NodePort, clusterIP: 10.0.0.1, ports: [{port: 81}]}"));
        assertThat(merge.overridden()).isEmpty();
    }

    @Test
    void anEmptySelectorAndNoneStayApart() {
        ObjectNode narrow = yaml("spec: {selector: {matchLabels: {a: b}}, minAvailable: 1}");
        Fingerprints base = new ThreeWayMerge(object(), narrow, Fingerprints.NONE).after(narrow);

        for (String next : List.of("spec: {selector: {}, minAvailable: 1}", "spec: {minAvailable: 1}")) {
            assertThat(new ThreeWayMerge(narrow, yaml(next), base).merged()).isEqualTo(yaml(next));
        }
    }

    @Test
    void aRoleThatIsNoLongerAggregatedLosesTheRulesThatItHadGathered() {
        ObjectNode first = yaml("aggregationRule: {clusterRoleSelectors: [{}]}");
        Fingerprints base = new ThreeWayMerge(object(), first, Fingerprints.NONE).after(first);
        ObjectNode gathered = first.deepCopy().setAll(yaml("rules: [{verbs: [delete]}]"));
        ObjectNode next = yaml("rules: [{verbs: [get]}]");

        assertThat(new ThreeWayMerge(gathered, first, base).merged()).isEqualTo(gathered);
        assertThat(new ThreeWayMerge(gathered, next, base).merged()).isEqualTo(next);
    }

    @Test
    void aMergeThatWasWrittenButNotRecordedCanBeRepeated() {
        ObjectNode first = configMap(Map.of("a", "1", "b", "1"));
        ObjectNode second = configMap(Map.of("a", "2", "c", "2"));
        Fingerprints base = new ThreeWayMerge(object(), first, Fingerprints.NONE).after(first);

        ThreeWayMerge again = new ThreeWayMerge(second, second, base);

        assertThat(again.merged()).isEqualTo(second);
        assertThat(again.after(second)).isEqualTo(new ThreeWayMerge(first, second, base).after(second));
    }

    private static ObjectNode configMap(Map<String, String> data) {
        return Kind.CONFIG_MAP.blank(new Key("ns", "settings")).setAll(object("data", data.isEmpty() ? null : data));
    }
}
