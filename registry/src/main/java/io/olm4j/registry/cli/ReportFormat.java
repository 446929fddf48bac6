package io.olm4j.registry.cli;

/** How a command's findings are printed. */
enum ReportFormat {
    TEXT,
    JSON
}
