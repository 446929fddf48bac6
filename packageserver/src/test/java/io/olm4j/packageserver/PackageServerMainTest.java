package io.olm4j.packageserver;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.runtime.ApplicationLifecycleManager;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class PackageServerMainTest {

    @Test
    void leavesItToQuarkusWhetherTheProcessEnds() {
        BiConsumer<Integer, Throwable> original = ApplicationLifecycleManager.getDefaultExitCodeHandler();
        List<Integer> codes = new ArrayList<>();
        ApplicationLifecycleManager.setDefaultExitCodeHandler((code, _) -> codes.add(code));
        try {
            PackageServerMain.exit(0, null);
            PackageServerMain.exit(1, new IllegalStateException("the port is taken"));
        } finally {
            ApplicationLifecycleManager.setDefaultExitCodeHandler(original);
        }

        assertThat(codes).containsExactly(0, 1);
    }
}
