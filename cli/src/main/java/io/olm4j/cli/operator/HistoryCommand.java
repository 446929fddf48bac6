package io.olm4j.cli.operator;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.Revision;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.OutputFormat;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code history}. */
@Command(name = "history", description = "List the releases that an operator has had, newest first.")
public final class HistoryCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "A package or its Subscription.")
    String name = "";

    private final Invocation invocation;

    public HistoryCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    /** The record outlives the Subscription, so it is looked for first. */
    @Override
    public Integer call() {
        Release release = invocation.cluster().list(Kind.RELEASE, invocation.namespace(), Release.class).stream()
                .filter(found -> found.spec().packageName().equals(name))
                .findFirst()
                .or(() -> SubscribedOperator.require(invocation, name).release())
                .orElseThrow(() -> CommandException.failed("no release of " + name + " has been installed yet"));
        List<ObjectNode> revisions = release.spec().revisions().stream()
                .map(revision -> invocation.cluster().runtime().tree(revision).<ObjectNode>without("properties"))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("VERSION", "OUTCOME", "SUCCEEDED", "CATALOG", "FAILURE", "PLAN", "IMAGE"));
        for (Revision revision : release.spec().revisions()) {
            rows.add(List.of(
                    revision.version(),
                    revision.outcome(),
                    Objects.toString(revision.succeededAt(), ""),
                    new Key(revision.catalogNamespace(), revision.catalog()).toString(),
                    requireNonNullElse(revision.failure(), ""),
                    revision.installPlan(),
                    revision.image()));
        }
        int end = invocation.format() == OutputFormat.WIDE
                ? rows.getFirst().size()
                : rows.getFirst().indexOf("PLAN");
        invocation.print(
                JsonTrees.object("items", revisions),
                () -> invocation
                        .terminal()
                        .table(rows.stream().map(row -> row.subList(0, end)).toList()));
        return ExitCode.DONE;
    }
}
