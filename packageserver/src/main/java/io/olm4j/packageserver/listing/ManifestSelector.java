package io.olm4j.packageserver.listing;

import io.olm4j.packageserver.manifest.EncodedManifest;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The manifests that a request's label and field selectors pick. */
public final class ManifestSelector implements Predicate<EncodedManifest> {
    private static final Pattern FIELD_TERM = Pattern.compile("([^=!]*)(!=|==|=)(.*)", Pattern.DOTALL);

    private final Predicate<Map<String, String>> labels;
    private final Set<String> names = new HashSet<>();

    /**
     * Reads both selectors, either of which may be empty.
     *
     * @throws IllegalArgumentException if one is malformed, or asks for more than equality on the name
     */
    public ManifestSelector(String labelSelector, String fieldSelector) {
        labels = LabelSelector.parse(labelSelector);
        for (String term : fieldSelector.split(",", -1)) {
            if (!term.isEmpty()) {
                names.add(name(term));
            }
        }
    }

    /** The one name that is selected, if the selection is that narrow. */
    public Optional<String> name() {
        return names.size() == 1 ? names.stream().findFirst() : Optional.empty();
    }

    @Override
    public boolean test(EncodedManifest manifest) {
        return (names.isEmpty() || (names.size() == 1 && names.contains(manifest.name())))
                && labels.test(manifest.labels());
    }

    private static String name(String term) {
        Matcher match = FIELD_TERM.matcher(term);
        if (!match.matches()) {
            throw new IllegalArgumentException("invalid field selector: \"" + term + "\" is not field=value");
        }
        if (!match.group(1).equals("metadata.name") || match.group(2).equals("!=")) {
            throw new IllegalArgumentException("field label not supported: " + match.group(1));
        }
        return match.group(3);
    }
}
