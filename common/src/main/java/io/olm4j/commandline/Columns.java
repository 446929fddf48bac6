package io.olm4j.commandline;

import io.olm4j.document.Printable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays rows out as a table. */
public final class Columns {
    private Columns() {}

    /** The cells are escaped, so the lines are safe to print. */
    public static List<String> align(List<List<String>> rows, int gap) {
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream().map(Printable::line).toList())
                .toList();
        int[] widths = new int[cells.getFirst().size() - 1];
        cells.forEach(row -> Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column)))));
        return cells.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> row.get(column) + " ".repeat(widths[column] - width(row.get(column)) + gap))
                        .collect(Collectors.joining("", "", row.getLast())))
                .toList();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
