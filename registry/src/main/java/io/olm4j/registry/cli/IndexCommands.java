package io.olm4j.registry.cli;

import picocli.CommandLine.Command;

/** The commands that opm has under {@code index}. */
@Command(name = "index", description = "Build a catalog's image from bundles.", subcommands = IndexAddCommand.class)
public final class IndexCommands {}
