package io.olm4j.catalogoperator.preview;

import static java.util.Objects.requireNonNull;

import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalogclient.CatalogConnection;
import io.olm4j.catalogclient.CatalogDialer;
import io.olm4j.catalogclient.CatalogException;
import io.olm4j.catalogclient.ConnectionState;
import io.olm4j.catalogformat.CatalogFolder;
import io.olm4j.catalogoperator.catalog.ContentReader;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the resolver on one catalog and prints the outcome. */
@Command(
        name = "resolve",
        description = "Shows what a Subscription would install, why, and how it would upgrade. Needs no cluster.",
        sortOptions = false)
public final class ResolveCommand implements Callable<Integer> {

    private static final Duration TIME_ALLOWED = Duration.ofMinutes(2);

    @Option(
            names = "--catalog",
            required = true,
            paramLabel = "DIR|HOST:PORT",
            description = "A file-based catalog, or a catalog server.")
    String catalog = "";

    @Option(names = "--package", required = true, paramLabel = "NAME", description = "The package to subscribe to.")
    String packageName = "";

    @Option(
            names = "--channel",
            paramLabel = "NAME",
            description = "The channel to follow. Default: all, the default one first.")
    String channel = "";

    @Option(names = "--version", paramLabel = "RANGE", description = "A version or range to stay within.")
    String version = "";

    @Option(names = "--installed", paramLabel = "CSV", description = "The ClusterServiceVersion to upgrade from.")
    String installed = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "The form of the answer. Default: text.")
    String output = "text";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        CommandLine line = requireNonNull(spec).commandLine();
        if (!Set.of("text", "json").contains(output)) {
            throw new ParameterException(line, "--output must be text or json");
        }
        InstallForecast.Wish wish = new InstallForecast.Wish(packageName, channel, version, installed);
        InstallForecast forecast;
        try {
            forecast = InstallForecast.of(read(), wish);
        } catch (IOException | DocumentException | CatalogException e) {
            return fail(line, String.valueOf(e.getMessage()));
        }
        ForecastReport report = new ForecastReport(wish, forecast);
        if (output.equals("json")) {
            line.getOut().println(report.json().toPrettyString());
        } else {
            report.lines().forEach(line.getOut()::println);
        }
        return forecast.failure() == null ? 0 : fail(line, forecast.failure());
    }

    private CatalogContent read() throws IOException, InterruptedException {
        if (Files.exists(Path.of(catalog))) {
            return CatalogFolder.read(Path.of(catalog));
        }
        if (!catalog.matches("[^/]+:\\d+")) {
            throw new IOException(catalog + ": no such folder, and not a HOST:PORT");
        }
        CountDownLatch answered = new CountDownLatch(1);
        try (CatalogConnection connection = CatalogDialer.direct().dial(catalog, status -> {
            if (status.ready() || status.state() == ConnectionState.TRANSIENT_FAILURE) {
                answered.countDown();
            }
        })) {
            // A connection that is not ready by then says why when it is asked for a client.
            var _ = answered.await(TIME_ALLOWED.toSeconds(), TimeUnit.SECONDS);
            return ContentReader.read(connection.client(TIME_ALLOWED));
        }
    }

    private static int fail(CommandLine line, String message) {
        line.getErr().println("error: " + Printable.line(message));
        return 1;
    }
}
