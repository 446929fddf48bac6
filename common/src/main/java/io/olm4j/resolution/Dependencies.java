package io.olm4j.resolution;

import io.olm4j.catalog.Property;
import io.olm4j.resolution.cel.CelException;
import java.util.List;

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
