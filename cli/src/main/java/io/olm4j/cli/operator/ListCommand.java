package io.olm4j.cli.operator;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionState;
import io.olm4j.cli.catalog.OfferedPackage;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.OutputFormat;
import io.olm4j.commandline.Parallel;
import io.olm4j.controller.ApiException;
import io.olm4j.json.JsonTrees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code list}. */
@Command(
        name = "list",
        aliases = "ls",
        description = "List operators: what is installed, what is available, and what holds each.")
public final class ListCommand implements Callable<Integer> {
    private static final List<String> COLUMNS =
            List.of("NAMESPACE", "NAME", "INSTALLED", "AVAILABLE", "READY", "HELD-BY", "CATALOG", "CHANNEL", "MESSAGE");

    private final Invocation invocation;
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();

    public ListCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        String scope = invocation.scope();
        ClusterAccess cluster = invocation.cluster();
        List<List<ObjectNode>> answers = Parallel.map(
                List.of(Kind.SUBSCRIPTION, Kind.CSV),
                kind -> kind.equals(Kind.CSV)
                        ? cluster.ifReadable(() -> cluster.api().table(kind, scope, ClusterAccess.ORIGINALS))
                                .orElse(List.of())
                        : cluster.list(kind, scope));
        Map<Key, JsonNode> csvs = new HashMap<>();
        answers.getLast().forEach(csv -> csvs.put(Key.of(csv), csv));
        List<SubscribedOperator> operators = answers.getFirst().stream()
                .map(found -> new SubscribedOperator(cluster, cluster.runtime().read(found, Subscription.class)))
                .toList();
        List<OperatorRow> rows = new ArrayList<>(Parallel.map(operators, operator -> row(operator, csvs)));
        rows.addAll(withoutSubscription(operators, csvs));
        rows.sort(Comparator.comparing(OperatorRow::key));
        invocation.print(
                JsonTrees.object("items", rows.stream().map(OperatorRow::json).toList()), () -> print(rows, scope));
        warnings.forEach(invocation.terminal()::warn);
        return ExitCode.DONE;
    }

    /** The catalog is asked only where the Subscription does not already say that it has the newest. */
    private OperatorRow row(SubscribedOperator operator, Map<Key, JsonNode> csvs) {
        OperatorRow row = OperatorRow.of(
                operator,
                csvs.getOrDefault(new Key(operator.namespace(), operator.installedCsv()), MissingNode.getInstance()));
        if (row.heldBy().isEmpty() && operator.subscription().status().state() == SubscriptionState.AT_LATEST_KNOWN) {
            return row;
        }
        try {
            return row.withAvailable(operator.offer().stream()
                    .flatMap(offer ->
                            operator.newerThan(row.installed().isEmpty() ? "0.0.0-0" : row.installed(), offer).stream())
                    .map(OfferedPackage.Entry::version)
                    .findFirst()
                    .orElse(""));
        } catch (ApiException | CommandException e) {
            warnings.add("what is available is not known: " + e.getMessage());
            return row.withAvailable(OperatorRow.UNKNOWN);
        }
    }

    /** The other version of an operator that is being upgraded gets no row, and neither does packageserver. */
    private static List<OperatorRow> withoutSubscription(List<SubscribedOperator> operators, Map<Key, JsonNode> csvs) {
        Set<Key> accounted = new HashSet<>();
        for (SubscribedOperator operator : operators) {
            accounted.add(new Key(operator.namespace(), operator.installedCsv()));
            accounted.add(new Key(
                    operator.namespace(),
                    requireNonNullElse(operator.subscription().status().currentCSV(), "")));
        }
        csvs.forEach((key, csv) -> accounted.add(new Key(key.namespace(), JsonTrees.text(csv, "/cells/Replaces"))));
        return csvs.values().stream()
                .filter(csv -> !accounted.contains(Key.of(csv))
                        && JsonTrees.label(csv, "olm.version").isEmpty()
                        && !JsonTrees.isBeingDeleted(csv))
                .map(OperatorRow::withoutSubscription)
                .toList();
    }

    private void print(List<OperatorRow> rows, String scope) {
        if (rows.isEmpty()) {
            invocation
                    .terminal()
                    .aside(
                            scope.isEmpty()
                                    ? "No operators are installed."
                                    : "No operators are installed in the namespace " + scope + ".");
            return;
        }
        int first = scope.isEmpty() ? 0 : 1;
        int end = invocation.format() == OutputFormat.WIDE ? COLUMNS.size() : COLUMNS.indexOf("CATALOG");
        invocation
                .terminal()
                .table(Stream.concat(Stream.of(COLUMNS), rows.stream().map(OperatorRow::cells))
                        .map(row -> row.subList(first, end))
                        .toList());
    }
}
