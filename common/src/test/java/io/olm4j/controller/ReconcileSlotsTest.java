package io.olm4j.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.olm4j.api.Key;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReconcileSlotsTest {
    private final Deque<Key> woken = new ArrayDeque<>();
    private final List<String> done = new ArrayList<>();
    private final ReconcileSlots slots = new ReconcileSlots(2, woken::add);

    @Test
    void keysThatFindNoSlotAreWorkedOnOnceEachInTheOrderOfTheirComing() {
        run("a", () -> run("b", () -> List.of("c", "d", "c", "e").forEach(name -> run(name, () -> {}))));
        assertThat(done).containsExactly("b", "a");

        while (!woken.isEmpty()) {
            run(woken.remove().name(), () -> {});
        }

        assertThat(done).containsExactly("b", "a", "c", "d", "e");
    }

    @Test
    void workThatFailsPassesItsSlotOn() {
        assertThatIllegalStateException()
                .isThrownBy(() -> run(
                        "a",
                        () -> run("b", () -> {
                            run("c", () -> {});
                            throw new IllegalStateException();
                        })));

        assertThat(woken).containsExactly(Key.clusterScoped("c"));
        run("c", () -> run("d", () -> {}));
        assertThat(done).containsExactly("d", "c");
    }

    private void run(String name, Runnable meanwhile) {
        slots.run(Key.clusterScoped(name), () -> {
            meanwhile.run();
            done.add(name);
            return Requeue.NEVER;
        });
    }
}
