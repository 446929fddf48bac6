package io.olm4j.cli.catalog;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.OutputFormat;
import io.olm4j.cli.invocation.Suggestions;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code search}. */
@Command(name = "search", description = "Find packages by name, keyword, provider, API or description.")
public final class SearchCommand implements Callable<Integer> {
    private static final int LONGEST_SUMMARY = 60;

    @Parameters(paramLabel = "WORD", description = "All must occur. Without any, every package is listed.")
    List<String> words = new ArrayList<>();

    private final Invocation invocation;

    public SearchCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        List<OfferedPackage> all = new PackagesInView(invocation.cluster(), invocation.scope()).all();
        List<ObjectNode> found = all.stream()
                .filter(offer -> matches(searchable(offer)))
                .sorted(Comparator.comparing((OfferedPackage offer) -> !matches(offer.name()))
                        .thenComparing(OfferedPackage::name))
                .map(SearchCommand::row)
                .toList();
        invocation.print(object("items", found), () -> print(found));
        if (found.isEmpty()) {
            String typed = String.join(" ", words);
            invocation
                    .terminal()
                    .aside(
                            all.isEmpty()
                                    ? "No catalog in view offers any package."
                                    : "No package matches " + typed
                                            + Suggestions.of(
                                                    typed,
                                                    all.stream()
                                                            .map(OfferedPackage::name)
                                                            .toList()));
        }
        return found.isEmpty() ? ExitCode.ATTENTION : ExitCode.DONE;
    }

    private void print(List<ObjectNode> found) {
        boolean wide = invocation.format() == OutputFormat.WIDE;
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("PACKAGE", "VERSION", "CATALOG", wide ? "CHANNELS" : "CHANNEL", "DESCRIPTION"));
        for (ObjectNode row : found) {
            String summary = text(row, "/description");
            List<String> channels = JsonTrees.texts(row.path("channels"));
            rows.add(List.of(
                    text(row, "/package"),
                    text(row, "/version"),
                    text(row, "/catalog"),
                    wide ? String.join(",", channels) : channels.getFirst(),
                    wide || summary.length() <= LONGEST_SUMMARY
                            ? summary
                            : summary.substring(0, LONGEST_SUMMARY - 3) + "..."));
        }
        if (!found.isEmpty()) {
            invocation.terminal().table(rows);
        }
    }

    private boolean matches(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return words.stream().allMatch(word -> lower.contains(word.toLowerCase(Locale.ROOT)));
    }

    private static String searchable(OfferedPackage offer) {
        JsonNode head = offer.description(offer.defaultChannel());
        return String.join(
                " ",
                offer.name(),
                text(head, "/displayName"),
                text(head, "/provider/name"),
                summary(head),
                String.join(" ", JsonTrees.texts(head.path("keywords"))),
                String.join(" ", head.at("/customresourcedefinitions/owned").findValuesAsText("kind")));
    }

    private static ObjectNode row(OfferedPackage offer) {
        JsonNode head = offer.description(offer.defaultChannel());
        return object(
                "package",
                offer.name(),
                "version",
                text(head, "/version"),
                "catalog",
                offer.catalog().toString(),
                "channels",
                offer.channels(),
                "provider",
                text(head, "/provider/name"),
                "description",
                summary(head));
    }

    static String summary(JsonNode description) {
        return description
                .at("/annotations/description")
                .asText(text(description, "/displayName"))
                .strip()
                .replaceAll("\\s+", " ");
    }
}
