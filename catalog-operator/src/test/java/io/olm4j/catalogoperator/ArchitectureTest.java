package io.olm4j.catalogoperator;

import io.olm4j.testing.LayoutRules;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final LayoutRules RULES = LayoutRules.of("io.olm4j.catalogoperator");

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        RULES.requireNoPackageCycles();
    }

    @Test
    void subPackagesReachNeitherTheClusterNorACatalogNorAClock() {
        RULES.requirePureSubPackages();
    }
}
