package io.olm4j.packageserver;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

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
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("io.olm4j.packageserver"));
    }
}
