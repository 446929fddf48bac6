package io.olm4j.resolution;

import io.olm4j.catalog.GroupVersionKind;
import io.olm4j.resolution.cel.CelRule;
import io.olm4j.version.VersionRange;
import java.util.List;
import java.util.stream.Collectors;

/** What a bundle needs of some other bundle. However it is nested, it is tested against one bundle at a time. */
sealed interface Requirement {

    boolean metBy(Bundle bundle);

    /** Completes "an operator …". */
    String describe();

    record ProvidesApi(GroupVersionKind api) implements Requirement {
        @Override
        public boolean metBy(Bundle bundle) {
            return bundle.apis().contains(api);
        }

        @Override
        public String describe() {
            return "providing an API with group: %s, version: %s, kind: %s"
                    .formatted(api.group(), api.version(), api.kind());
        }
    }

    record InPackage(String name, VersionRange range) implements Requirement {
        @Override
        public boolean metBy(Bundle bundle) {
            return bundle.packageName().equals(name)
                    && bundle.version().filter(range::contains).isPresent();
        }

        @Override
        public String describe() {
            return "with package: " + name + " and with version in range: " + range;
        }
    }

    record HasLabel(String label) implements Requirement {
        @Override
        public boolean metBy(Bundle bundle) {
            return bundle.values(BundleProperties.LABEL)
                    .anyMatch(value -> label.equals(
                            BundleProperties.parse(value).path("label").asText()));
        }

        @Override
        public String describe() {
            return "with label: " + label;
        }
    }

    record Cel(CelRule rule) implements Requirement {
        @Override
        public boolean metBy(Bundle bundle) {
            return rule.holdsFor(BundleProperties.decode(bundle.properties()));
        }

        @Override
        public String describe() {
            return "with constraint: " + quoted(rule.toString());
        }
    }

    record All(List<Requirement> parts) implements Requirement {
        @Override
        public boolean metBy(Bundle bundle) {
            return parts.stream().allMatch(part -> part.metBy(bundle));
        }

        @Override
        public String describe() {
            return joined(parts, " and ");
        }
    }

    record Any(List<Requirement> parts) implements Requirement {
        @Override
        public boolean metBy(Bundle bundle) {
            return parts.stream().anyMatch(part -> part.metBy(bundle));
        }

        @Override
        public String describe() {
            return joined(parts, " or ");
        }
    }

    record None(List<Requirement> parts) implements Requirement {
        @Override
        public boolean metBy(Bundle bundle) {
            return parts.stream().noneMatch(part -> part.metBy(bundle));
        }

        @Override
        public String describe() {
            return "other than one " + joined(parts, " or ");
        }
    }

    /** A constraint with its author's {@code failureMessage}. */
    record Explained(Requirement requirement, String message) implements Requirement {
        @Override
        public boolean metBy(Bundle bundle) {
            return requirement.metBy(bundle);
        }

        @Override
        public String describe() {
            return requirement.describe() + " and message: " + quoted(message);
        }
    }

    private static String joined(List<Requirement> parts, String conjunction) {
        return parts.stream().map(part -> "(" + part.describe() + ")").collect(Collectors.joining(conjunction));
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
