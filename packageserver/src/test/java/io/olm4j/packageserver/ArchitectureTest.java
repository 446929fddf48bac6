package io.olm4j.packageserver;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import io.olm4j.testing.LayoutRules;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final LayoutRules RULES = LayoutRules.of("io.olm4j.packageserver");

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        RULES.requireNoPackageCycles();
    }

    @Test
    void whatDecidesTheAnswersDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage("..manifest..", "..listing..", "..discovery..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.fabric8..",
                        "io.vertx..",
                        "io.grpc..",
                        "io.olm4j.catalogclient..",
                        "..packageserver.catalog..")
                .check(RULES.classes());
    }
}
