package io.olm4j.testing;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.regex.Pattern;

/** The rules of docs/architecture.md for one module's packages. */
public record LayoutRules(String root, JavaClasses classes) {

    public static LayoutRules of(String root) {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        return new LayoutRules(
                root,
                new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .withImportOption(location -> !location.contains("-tests.jar"))
                        .importPackages(root));
    }

    public void requireNoPackageCycles() {
        slices().matching("io.olm4j.(**)").should().beFreeOfCycles().check(classes);
    }

    /** A top-level package talks to the cluster. Its sub-packages only decide, from the values that they are given. */
    public void requirePureSubPackages() {
        noClasses()
                .that()
                .resideInAPackage(root + ".*.*..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(String.join(
                        "|",
                        "io\\.fabric8\\.kubernetes\\.client\\.(KubernetesClient|dsl\\.).*",
                        "io\\.olm4j\\.controller\\.(ResourceClient|Cache|ControllerRuntime|Events)",
                        "io\\.olm4j\\.catalogclient\\.Catalog.*",
                        "(io\\.javaoperatorsdk|jakarta)\\..*",
                        "java\\.time\\.Clock",
                        Pattern.quote(root) + "\\.(?!config\\.)[a-z]+\\.[A-Z].*"))
                .orShould()
                .callMethod(Instant.class, "now")
                .check(classes);
    }
}
