package io.olm4j.catalogoperator;

import io.olm4j.catalogoperator.config.BundlePull;
import io.olm4j.catalogoperator.preview.ResolveCommand;
import io.olm4j.commandline.ProgramVersion;
import io.olm4j.controller.OperatorFlags;
import io.olm4j.naming.Durations;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The command line. A flag that is left out keeps the default of {@code application.properties}. */
@Command(
        name = "catalog-operator",
        description = "Runs catalogs, resolves Subscriptions and carries out InstallPlans.",
        mixinStandardHelpOptions = true,
        versionProvider = ProgramVersion.class,
        subcommands = ResolveCommand.class,
        sortOptions = false)
final class Flags implements Runnable {
    @Option(
            names = "--namespace",
            paramLabel = "NAME",
            description = "The namespace whose catalogs serve all others. Default: olm.")
    @Nullable
    String namespace;

    @Option(
            names = "--opmImage",
            paramLabel = "IMAGE",
            description = "olm4j's registry image, which serves catalogs and unpacks bundles.")
    @Nullable
    String registryImage;

    @Option(
            names = "--architectures",
            paramLabel = "amd64,arm64",
            description = "Those that --opmImage has, to which its pods are kept. Default: any.")
    @Nullable
    String architectures;

    @Option(
            names = "--set-workload-user-id",
            arity = "0..1",
            fallbackValue = "true",
            description = "Run restricted catalog pods and unpacking pods as user 1001.")
    @Nullable
    Boolean setWorkloadUserId;

    @Option(
            names = "--bundle-pull",
            paramLabel = "auto|direct|node",
            converter = PullConverter.class,
            description =
                    "Pull bundles from their registry, through a node's kubelet, or whichever works. Default: auto.")
    @Nullable
    BundlePull bundlePull;

    @Option(
            names = "--direct-pull-registries",
            paramLabel = "HOST[:PORT],...",
            description = "Registries that may be pulled from directly for the catalogs of any namespace.")
    @Nullable
    String directRegistries;

    @Option(
            names = "--insecure-registries",
            paramLabel = "HOST[:PORT],...",
            description = "The same, for registries that speak plain HTTP.")
    @Nullable
    String insecureRegistries;

    @Option(
            names = "--ca-file",
            paramLabel = "PEM",
            description = "Also trust the authorities in this file, for registries.")
    @Nullable
    String caFile;

    @Option(
            names = "--bundle-unpack-timeout",
            paramLabel = "DURATION",
            converter = DurationConverter.class,
            description = "The time allowed to an unpacking pod; 0 means no limit. Default: 10m.")
    @Nullable
    Duration unpackTimeout;

    @Option(
            names = "--install-plan-retry-timeout",
            paramLabel = "DURATION",
            converter = DurationConverter.class,
            description = "How long the cluster may refuse a plan before it is Failed. Default: 1m.")
    @Nullable
    Duration planRetryTimeout;

    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            converter = IntervalConverter.class,
            description = "How often unchanged objects are looked at again. Default: 15m.")
    @Nullable
    Duration interval;

    @Option(
            names = {"--configmapServerImage", "--util-image"},
            hidden = true,
            description = "Accepted for the sake of existing manifests; --opmImage does their work.")
    List<String> ignored = new ArrayList<>();

    @Mixin
    OperatorFlags shared = new OperatorFlags();

    @Override
    public void run() {
        properties(System.getenv()).forEach(System::setProperty);
        Quarkus.run();
    }

    Map<String, String> properties(Map<String, String> environment) {
        Map<String, @Nullable Object> given = new HashMap<>();
        String overriding = environment.getOrDefault("GLOBAL_CATALOG_NAMESPACE", "");
        given.put("namespace", overriding.isEmpty() ? namespace : overriding);
        given.put("registry-image", registryImage);
        given.put("set-workload-user-id", setWorkloadUserId);
        given.put("architectures", architectures);
        given.put("ca-file", caFile);
        given.put("bundle-pull", bundlePull);
        given.put("direct-pull-registries", directRegistries);
        given.put("insecure-registries", insecureRegistries);
        given.put("bundle-unpack-timeout", unpackTimeout);
        given.put("install-plan-retry-timeout", planRetryTimeout);
        given.put("interval", interval);

        Map<String, String> properties = shared.properties();
        given.forEach((name, value) -> {
            if (value != null) {
                properties.put("olm4j." + name, value.toString());
            }
        });
        return properties;
    }

    @RegisterForReflection
    static final class PullConverter implements ITypeConverter<BundlePull> {
        @Override
        public BundlePull convert(String text) {
            return Stream.of(BundlePull.values())
                    .filter(way -> way.name().equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("\"" + text + "\" is not auto, direct or node"));
        }
    }

    @RegisterForReflection
    static class DurationConverter implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            if (text.startsWith("-")) {
                throw new TypeConversionException("\"" + text + "\" is negative");
            }
            try {
                return Durations.parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    @RegisterForReflection
    static final class IntervalConverter extends DurationConverter {
        @Override
        public Duration convert(String text) {
            Duration interval = super.convert(text);
            if (interval.toSeconds() < 1) {
                throw new TypeConversionException("\"" + text + "\" is less than a second");
            }
            return interval;
        }
    }
}
