package io.olm4j.catalogoperator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    @Test
    void decidingPackagesReachNeitherTheClusterNorACatalog() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        noClasses()
                .that()
                .resideInAnyPackage(
                        ours("bundle", "catalog", "json", "planning", "pods", "resolution", "serving", "steps"))
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "io\\.fabric8\\.kubernetes\\.client\\.(KubernetesClient|dsl\\.).*"
                                + "|io\\.olm4j\\.controller\\.(ResourceClient|Cache|ControllerRuntime|Events)"
                                + "|io\\.olm4j\\.catalogclient\\.Catalog.*"
                                + "|io\\.olm4j\\.catalogoperator\\.(catalogsource|cluster|content|installplan|subscription|unpacking)\\..*")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("io.olm4j.catalogoperator"));
    }

    private static String[] ours(String... names) {
        return Stream.of(names)
                .map(name -> "io.olm4j.catalogoperator." + name + "..")
                .toArray(String[]::new);
    }
}
