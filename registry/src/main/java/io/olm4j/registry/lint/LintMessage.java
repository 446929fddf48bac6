package io.olm4j.registry.lint;

import io.olm4j.registry.fbc.DocumentLocation;

/** An error or a warning about a place in a file. A line of 0 stands for the whole file. */
public record LintMessage(DocumentLocation location, String message) {
    public LintMessage(String file, int line, String message) {
        this(new DocumentLocation(file, line), message);
    }

    @Override
    public String toString() {
        return location + ": " + message;
    }
}
