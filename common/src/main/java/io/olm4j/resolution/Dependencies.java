package io.olm4j.resolution;

import io.olm4j.catalog.CatalogEntry;
import io.olm4j.catalog.Property;
import io.olm4j.resolution.cel.CelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What installed operators need of each other. */
public final class Dependencies {

    private Dependencies() {}

    /** Whether the provider meets some requirement of the dependant that none of the substitutes meets. */
    public static boolean needs(Bundle dependant, Bundle provider, List<? extends Bundle> substitutes) {
        return dependant.properties().stream()
                .filter(RequirementParser::isRequirement)
                .anyMatch(property -> meets(provider, property)
                        && !meets(dependant, property)
                        && substitutes.stream().noneMatch(substitute -> meets(substitute, property)));
    }

    /** What a bundle needs, each in words that complete "an operator …". */
    public static List<String> describe(List<Property> properties) {
        return properties.stream()
                .filter(RequirementParser::isRequirement)
                .map(Dependencies::describe)
                .toList();
    }

    /** What is wrong with a release's requirements in one catalog, in words that follow its name. */
    public static List<String> faults(CatalogIndex catalog, CatalogEntry release) {
        List<String> faults = new ArrayList<>();
        for (Property property : release.properties()) {
            try {
                Optional.of(property)
                        .filter(RequirementParser::isRequirement)
                        .map(RequirementParser::parse)
                        .filter(requirement -> catalog.providers(requirement).isEmpty())
                        .filter(requirement -> !requirement.metBy(
                                new Bundle.Installed("", release.name(), release.version(), release.properties())))
                        .ifPresent(requirement -> faults.add(
                                "needs an operator " + requirement.describe() + ", which this catalog does not offer"));
            } catch (InvalidPropertyException | CelException e) {
                faults.add("can never be installed, since its " + property.type() + " is invalid: " + e.getMessage());
            }
        }
        return faults;
    }

    private static String describe(Property requirement) {
        try {
            return RequirementParser.parse(requirement).describe();
        } catch (InvalidPropertyException | CelException e) {
            return "by an " + requirement.type() + " that is invalid: " + e.getMessage();
        }
    }

    private static boolean meets(Bundle bundle, Property requirement) {
        try {
            return RequirementParser.parse(requirement).metBy(bundle);
        } catch (InvalidPropertyException | CelException _) {
            // The resolver, too, passes over the malformed requirements of what is installed.
            return false;
        }
    }
}
