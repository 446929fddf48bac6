package io.olm4j.cli.install;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersionSpec.InstallMode;
import io.olm4j.api.installplan.InstallPlanSpec;
import io.olm4j.cli.catalog.BundleLoader;
import io.olm4j.cli.catalog.OfferedPackage;
import io.olm4j.cli.catalog.PackageSpec;
import io.olm4j.cli.catalog.PackagesInView;
import io.olm4j.cli.catalog.SourceOptions;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Confirmation;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.WaitOption;
import io.olm4j.cli.operator.SubscriptionWait;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code install}. */
@Command(name = "install", description = "Subscribe to a package, and wait until its operator runs.")
public final class InstallCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PACKAGE[@VERSION]", description = "A version or range keeps the operator within it.")
    String wanted = "";

    @Mixin
    SourceOptions source = new SourceOptions();

    @Option(
            names = "--watch",
            paramLabel = "all|NAMESPACE",
            split = ",",
            description = "What the operator serves. Default: its own namespace if it can, else all.")
    List<String> watched = new ArrayList<>();

    @Option(names = "--manual", description = "Have this install and each upgrade wait for approval.")
    boolean manual;

    @Option(names = "--create-namespace", description = "Create the namespace if it does not exist.")
    boolean createNamespace;

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Mixin
    WaitOption waiting = new WaitOption();

    private final Invocation invocation;

    private record Creation(Kind kind, ObjectNode object, String purpose) {}

    public InstallCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterAccess cluster = invocation.cluster();
        String namespace = invocation.namespace();
        PackageSpec spec = PackageSpec.parse(wanted);
        cluster.requireOlm4j();
        PackagesInView packages = new PackagesInView(cluster, namespace);
        OfferedPackage offer = packages.require(spec.name(), source.catalog());
        OfferedPackage.Entry entry = offer.choose(spec, source.channel());
        ObjectNode subscription = subscription(spec, offer, entry);
        Optional<ObjectNode> existing = cluster.list(Kind.SUBSCRIPTION, namespace).stream()
                .filter(found -> text(found, "/spec/name").equals(spec.name())
                        || Key.of(found).equals(Key.of(subscription)))
                .findFirst();
        existing.ifPresent(found -> requireAlike(found, subscription));

        List<Creation> creations = new ArrayList<>();
        missingNamespace().ifPresent(creations::add);
        new GroupChoice(namespace, entry.name(), installModes(packages, offer, entry))
                .toCreate(cluster.list(Kind.OPERATOR_GROUP, namespace), watched)
                .ifPresent(group -> creations.add(new Creation(
                        Kind.OPERATOR_GROUP,
                        group,
                        ", watching " + GroupChoice.describe(JsonTrees.texts(group.at("/spec/targetNamespaces"))))));
        if (existing.isEmpty()) {
            creations.add(new Creation(
                    Kind.SUBSCRIPTION,
                    subscription,
                    ", for %s from channel %s of %s".formatted(entry.name(), entry.channel(), offer.catalog())));
        }
        offer.deprecations(entry).forEach(notice -> invocation.terminal().warn("deprecated: " + notice));
        existing.ifPresent(found -> invocation.tell("Subscription " + Key.of(found) + " exists already."));
        if (create(creations)) {
            new SubscriptionWait(cluster, Key.of(existing.orElse(subscription))).follow(invocation, waiting);
        }
        return ExitCode.DONE;
    }

    /** False for a dry run. Each write is tried first, so that a refusal leaves no group behind. */
    private boolean create(List<Creation> creations) throws IOException {
        invocation.print(
                ClusterAccess.asList(creations.stream().map(Creation::object).toList()), () -> {});
        if (!invocation.format().isData() || !confirmation.isDryRun()) {
            creations.forEach(creation -> invocation.tell(
                    "+ " + creation.kind().name() + " " + Key.of(creation.object()) + creation.purpose()));
        }
        if (creations.isEmpty()) {
            return !confirmation.isDryRun();
        }
        if (!confirmation.allows(invocation.terminal(), "Install?")) {
            return false;
        }
        ResourceClient api = invocation.cluster().api();
        if (!creations.getFirst().kind().equals(Kind.NAMESPACE)) {
            creations.forEach(creation -> api.dryRun().create(creation.kind(), creation.object()));
        }
        creations.forEach(creation -> api.create(creation.kind(), creation.object()));
        return true;
    }

    private ObjectNode subscription(PackageSpec spec, OfferedPackage offer, OfferedPackage.Entry entry) {
        ObjectNode subscription = Kind.SUBSCRIPTION.blank(new Key(invocation.namespace(), spec.name()));
        if (!spec.version().isEmpty()) {
            JsonTrees.annotations(subscription).put(Annotations.VERSION, spec.version());
        }
        return subscription.set(
                "spec",
                object(
                        "name",
                        spec.name(),
                        "channel",
                        entry.channel(),
                        "source",
                        offer.catalog().name(),
                        "sourceNamespace",
                        offer.catalog().namespace(),
                        "installPlanApproval",
                        manual ? InstallPlanSpec.MANUAL : null));
    }

    /** Installing again is harmless, but must not pass for having changed what is there. */
    private void requireAlike(ObjectNode existing, ObjectNode planned) {
        ObjectNode asked = planned.deepCopy();
        JsonTrees.metadata(asked).remove("name");
        if (source.channel().isEmpty()) {
            asked.withObjectProperty("spec").remove("channel");
        }
        if (source.catalog().isEmpty()) {
            asked.withObjectProperty("spec").remove(List.of("source", "sourceNamespace"));
        }
        if (!JsonTrees.covers(existing, asked)) {
            throw CommandException.blocked(
                    "the Subscription %s exists already, and asks for something else; edit it, or set its annotation %s"
                            .formatted(Key.of(existing), Annotations.VERSION));
        }
    }

    private Optional<Creation> missingNamespace() {
        Key key = Key.clusterScoped(invocation.namespace());
        ClusterAccess cluster = invocation.cluster();
        boolean missing = cluster.ifReadable(
                        () -> cluster.api().get(Kind.NAMESPACE, key).isEmpty())
                .orElse(false);
        if (missing && !createNamespace && !confirmation.isDryRun()) {
            throw CommandException.failed(
                    "the namespace " + key + " does not exist; add --create-namespace to make it");
        }
        return Optional.of(new Creation(Kind.NAMESPACE, Kind.NAMESPACE.blank(key), ""))
                .filter(_ -> missing && createNamespace);
    }

    private static List<InstallMode> installModes(
            PackagesInView packages, OfferedPackage offer, OfferedPackage.Entry entry) {
        JsonNode spec = offer.entries(entry.channel()).getFirst().equals(entry)
                ? offer.description(entry.channel())
                : BundleLoader.inCatalog(packages, offer, entry).csv().path("spec");
        return spec.path("installModes")
                .valueStream()
                .map(mode -> new InstallMode(
                        text(mode, "/type"), mode.path("supported").asBoolean()))
                .toList();
    }
}
