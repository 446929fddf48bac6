package io.olm4j.cli.catalog;

import io.olm4j.cli.invocation.CommandException;
import io.olm4j.version.Version;
import io.olm4j.version.VersionRange;
import java.util.function.Predicate;

/** An argument of the form {@code PACKAGE[@VERSION]}, where the version may be a range. It is empty if none is given. */
public record PackageSpec(String name, String version, Predicate<Version> range) {
    public static PackageSpec parse(String text) {
        String[] parts = text.strip().split("@", 2);
        if (parts.length == 1) {
            return new PackageSpec(parts[0], "", _ -> true);
        }
        String version = parts[1].strip().replaceAll("(?<![\\w.+-])v(?=\\d)", "");
        try {
            return new PackageSpec(parts[0], version, VersionRange.parse(version)::contains);
        } catch (IllegalArgumentException e) {
            throw CommandException.failed(e.getMessage() + "; write one such as 1.2.3, 1.2.x or '>=1.2.0 <2.0.0'");
        }
    }

    public boolean allows(String candidate) {
        return version.isEmpty()
                || Version.parseLenient(candidate).filter(range).isPresent();
    }
}
