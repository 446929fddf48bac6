package io.olm4j.registry.cli;

import picocli.CommandLine.Command;

/** The commands that opm has under {@code alpha}. */
@Command(
        name = "alpha",
        description = "Templates, lists and graphs, as opm has them.",
        subcommands = {
            RenderTemplateCommand.class,
            ConvertTemplateCommand.class,
            ListCommand.class,
            RenderGraphCommand.class
        })
public final class AlphaCommands {}
