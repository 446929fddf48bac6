package io.olm4j.registry.lint;

import io.olm4j.registry.fbc.Location;

/** An error or a warning about a place in a file. A line of 0 stands for the whole file. */
public record Remark(Location location, String message) {
    public Remark(String file, int line, String message) {
        this(new Location(file, line), message);
    }

    @Override
    public String toString() {
        return location + ": " + message;
    }
}
