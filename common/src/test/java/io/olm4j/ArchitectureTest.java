package io.olm4j;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import io.olm4j.testing.LayoutRules;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final LayoutRules RULES = LayoutRules.of("io.olm4j");

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        RULES.requireNoPackageCycles();
    }

    @Test
    void theResolverReachesNeitherTheClusterNorACatalog() {
        noClasses()
                .that()
                .resideInAPackage("io.olm4j.resolution..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.fabric8.kubernetes.client..", "io.olm4j.controller..", "io.olm4j.catalogclient..")
                .check(RULES.classes());
    }
}
