package io.olm4j.registry.fbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one document says, before it is checked against the other documents of its package. */
sealed interface Declaration {

    DocumentLocation location();

    String packageName();

    record OfPackage(DocumentLocation location, String packageName, String defaultChannel, DisplayCsv.Ending csvEnding)
            implements Declaration {}

    record OfChannel(DocumentLocation location, String packageName, String name, List<ChannelEntry> entries)
            implements Declaration {}

    /** A bundle with no usable version has no content, but still has its place in the channels. */
    record OfBundle(
            DocumentLocation location,
            String packageName,
            String name,
            @Nullable CatalogBundle content,
            @Nullable DisplayCsv displayCsv)
            implements Declaration {}

    record OfDeprecations(DocumentLocation location, String packageName, List<Deprecation> entries)
            implements Declaration {}

    record Deprecation(String schema, String name, String message) {}

    record OfCustom(DocumentLocation location, String packageName, CustomDocument document) implements Declaration {}
}
