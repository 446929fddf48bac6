package io.olm4j.olmoperator;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.Events;
import io.olm4j.controller.ResourceClient;
import java.time.Clock;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.olm4j.olmoperator";

    /** A top-level package talks to the cluster. Its sub-packages only decide. */
    @Test
    void decidingPackagesTouchNeitherTheClusterNorAClock() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".*.*..")
                .should()
                .dependOnClassesThat(belongToAnyOf(
                                KubernetesClient.class,
                                ControllerRuntime.class,
                                ResourceClient.class,
                                Cache.class,
                                Events.class,
                                Clock.class)
                        .or(resideInAnyPackage(
                                "io.javaoperatorsdk..",
                                "jakarta..",
                                "..olmoperator.cluster",
                                "..olmoperator.lifecycle")))
                .orShould()
                .callMethod(Instant.class, "now")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages(ROOT));
    }
}
