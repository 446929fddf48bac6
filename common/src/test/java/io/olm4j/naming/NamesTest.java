package io.olm4j.naming;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void aNameThatFitsStaysAndLongerOnesBecomeDistinctValidLabels() {
        Random random = new Random(1);
        Set<String> labels = new HashSet<>();
        for (int length = 1; length <= Names.LONGEST_NAME; length++) {
            String name = "a"
                    + random.ints(length, 0, 3)
                            .mapToObj(i -> "a.-".substring(i, i + 1))
                            .collect(Collectors.joining()) + "z";
            String label = Names.asLabel(name);

            assertThat(label).matches("a[-a-z0-9.]{0,61}[a-z0-9]");
            assertThat(label.equals(name)).isEqualTo(name.length() <= 63);
            assertThat(labels.add(label) && labels.add(Names.asLabel(name + "x")))
                    .isTrue();
        }
    }

    @Test
    void anOwnersFullNameCountsOnlyWhileItsLabelStandsForIt() {
        String name = "operator" + ".long".repeat(20);
        ObjectNode object = Owners.fitLabel(object("metadata", object("labels", object(Labels.OWNER, name))));
        assertThat(JsonTrees.label(object, Labels.OWNER)).hasSizeLessThanOrEqualTo(63);
        assertThat(Owners.labelled(object)).isEqualTo(name);

        JsonTrees.labels(object).put(Labels.OWNER, "successor");

        assertThat(Owners.labelled(object)).isEqualTo("successor");
    }
}
