package io.olm4j.catalogformat;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.document.Documents;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChannelPruningTest {
    private static final Comparator<String> BY_VERSION = Comparator.comparing(Integer::valueOf);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        2 | [{name: a1}, {name: a2, replaces: a1}, {name: a3, replaces: a2}] | [{name: a1}, {name: a3, replaces: a1, skips: [a2]}]
        1 | [{name: a1}, {name: a2, replaces: a1}] | [{name: a2, replaces: a1}]
        2 | [{name: a1}, {name: a2, replaces: a1}] | [{name: a1}]
        3 | [{name: a1}, {name: a2}, {name: a3, replaces: a1, skips: [a2]}] | [{name: a1}, {name: a2, skips: [a1]}]
        """)
    void keepsAWayForward(int removed, String before, String after) {
        assertThat(ChannelPruning.keep(
                        Documents.readOne(before, "before"),
                        name -> !name.equals("a" + removed),
                        Comparator.naturalOrder(),
                        ChannelPruning.Tail.CUT))
                .isEqualTo(Documents.readOne(after, "after").valueStream().toList());
    }

    @Property(seed = "1", tries = 500)
    void whateverGoesOneHeadIsLeftAndEverythingLeadsToIt(@ForAll long seed) {
        Random random = new Random(seed);
        ArrayNode entries = JsonTrees.array(List.of());
        List<String> pending = new ArrayList<>();
        String previous = "";
        for (int version = 0; version < 10; version++) {
            ObjectNode entry = entries.addObject().put("name", "" + version).put("replaces", previous);
            if (version < 9 && random.nextInt(3) == 0) {
                pending.add("" + version);
            } else {
                entry.set("skips", JsonTrees.array(pending));
                pending.clear();
                previous = "" + version;
            }
        }
        int mask = 1 + random.nextInt(1023);

        List<ObjectNode> kept = ChannelPruning.keep(
                entries,
                name -> (mask >> Integer.parseInt(name) & 1) == 1,
                BY_VERSION,
                ChannelPruning.Tail.values()[random.nextInt(2)]);

        Set<String> skipped = kept.stream()
                .flatMap(entry -> JsonTrees.texts(entry.path("skips")).stream())
                .collect(Collectors.toSet());
        Map<String, String> replaces = kept.stream()
                .collect(Collectors.toMap(
                        entry -> entry.path("name").asText(),
                        entry -> entry.path("replaces").asText()));
        String head = replaces.keySet().stream().max(BY_VERSION).orElseThrow();
        assertThat(replaces.keySet())
                .filteredOn(name -> !skipped.contains(name) && !replaces.containsValue(name))
                .containsExactly(head);
        List<String> chain = Stream.iterate(
                        head, name -> replaces.containsKey(name) && !skipped.contains(name), replaces::get)
                .toList();
        assertThat(replaces.keySet()).allMatch(name -> chain.contains(name) || skipped.contains(name));
    }
}
