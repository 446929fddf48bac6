package io.olm4j.cli.invocation;

/** The values of {@code -o}. */
public enum OutputFormat {
    TEXT,
    WIDE,
    JSON,
    YAML;

    public boolean isData() {
        return this == JSON || this == YAML;
    }
}
