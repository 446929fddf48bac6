package io.olm4j.registry.fbc;

import io.olm4j.document.DocumentException;
import io.olm4j.document.Printable;

/**
 * A broken rule.
 *
 * @param packageName the package that it spoils, or empty if the document names none
 * @param malformed whether the file is no catalog file at all, so that nobody can tell which packages it was to hold
 */
public record CatalogFault(DocumentLocation location, String packageName, String rule, boolean malformed) {

    public CatalogFault(DocumentLocation location, String packageName, String rule) {
        this(location, packageName, rule, false);
    }

    public static CatalogFault malformed(DocumentException cause) {
        return new CatalogFault(new DocumentLocation(cause.source(), cause.line()), "", cause.problem(), true);
    }

    /** Without its place. */
    public String message() {
        return (packageName.isEmpty() ? "" : "package " + Printable.quote(packageName) + ": ") + rule;
    }

    /** One line that is safe to print. */
    @Override
    public String toString() {
        return Printable.line(location + ": " + message());
    }
}
