package io.olm4j.catalogoperator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.olm4j.catalogoperator";

    /** A top-level package talks to the cluster. Its sub-packages only decide, as does {@code resolution}. */
    @Test
    void decidingPackagesReachNeitherTheClusterNorACatalog() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + ".*.*..", ROOT + ".resolution")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("io\\.fabric8\\.kubernetes\\.client\\.(KubernetesClient|dsl\\.).*"
                        + "|io\\.olm4j\\.controller\\.(ResourceClient|Cache|ControllerRuntime|Events)"
                        + "|io\\.olm4j\\.catalogclient\\.Catalog.*"
                        + "|io\\.olm4j\\.catalogoperator\\.(?!config\\.|resolution\\.)[a-z]+\\.[A-Z].*")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages(ROOT));
    }
}
