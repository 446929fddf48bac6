package io.olm4j.cli.upgrade;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.UpgradeObstacle;
import io.olm4j.cli.catalog.BundleContent;
import io.olm4j.cli.catalog.BundleLoader;
import io.olm4j.cli.catalog.OfferedPackage;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.operator.SubscribedOperator;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.json.JsonTrees;
import io.olm4j.summary.PlanSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code diff}. As with kubectl's, the exit code says whether anything would change. */
@Command(name = "diff", description = "Show what an operator's next upgrade changes, most dangerous first.")
public final class DiffCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "A package or its Subscription.")
    String name = "";

    @Option(names = "--full", description = "Also compare the manifests, line by line.")
    boolean full;

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    private final Invocation invocation;
    private final List<String> changes = new ArrayList<>();
    private final List<String> manifests = new ArrayList<>();

    public DiffCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException {
        SubscribedOperator operator = SubscribedOperator.require(invocation, name);
        Optional<PendingPlan> plan = PendingPlan.of(operator);
        String state;
        try (BundleLoader loader = new BundleLoader(operator.cluster(), registries)) {
            state = plan.isPresent() ? ofPlan(operator, plan.get(), loader) : ofChannel(operator, loader);
        }
        invocation.print(
                JsonTrees.object(
                        "state",
                        state,
                        "plan",
                        plan.map(pending -> pending.key().name()).orElse(null),
                        "changes",
                        changes,
                        "manifests",
                        full ? manifests : null),
                () -> {
                    invocation.terminal().heading(state);
                    Stream.concat(changes.stream(), manifests.stream()).forEach(invocation.terminal()::change);
                });
        return changes.isEmpty() ? ExitCode.DONE : ExitCode.ATTENTION;
    }

    private String ofPlan(SubscribedOperator operator, PendingPlan plan, BundleLoader loader) throws IOException {
        changes.addAll(plan.summary());
        for (String csv : full ? plan.csvs() : List.<String>of()) {
            compare(operator, csv, plan.bundle(csv, loader), loader);
        }
        return "InstallPlan " + plan.key().name()
                + (plan.isApproved() ? " is approved, and has not finished." : " waits for approval.");
    }

    /** No controller has looked at a release that is held back, so the same comparison is made here. */
    private String ofChannel(SubscribedOperator operator, BundleLoader loader) throws IOException {
        ClusterAccess cluster = operator.cluster();
        String hold = UpgradeObstacle.of(operator.subscription().status())
                .map(obstacle -> " " + obstacle.message())
                .orElse("");
        String version = Optional.of(operator.installedCsv())
                .filter(csv -> !csv.isEmpty())
                .flatMap(csv -> cluster.api().get(Kind.CSV, new Key(operator.namespace(), csv)))
                .map(csv -> JsonTrees.text(csv, "/spec/version"))
                .orElseThrow(() -> CommandException.blocked(name + " has nothing installed, and no plan." + hold));
        OfferedPackage offer = operator.offer()
                .orElseThrow(() -> CommandException.blocked(
                        "the catalog " + operator.catalog() + " does not offer " + operator.packageName()));
        List<OfferedPackage.Entry> newer = operator.newerThan(version, offer);
        if (newer.isEmpty()) {
            return operator.installedCsv() + " is the newest release of its channel.";
        }
        BundleContent next = whole(newer.getFirst().name(), loader.load(operator.namespace(), offer, newer.getFirst()));
        PlanSummary summary = new PlanSummary(
                operator.namespace(),
                (kind, key) -> cluster.ifReadable(
                                () -> cluster.api().get(kind, key), kind.name() + " " + key + ", so it is shown as new")
                        .flatMap(found -> found));
        summary.add(new PlanSummary.Bundle(
                newer.getFirst().name(), operator.installedCsv(), next.manifests(), List.of(), List.of()));
        changes.addAll(summary.text().lines().toList());
        if (full) {
            compare(operator, newer.getFirst().name(), next, loader);
        }
        return "No upgrade is planned, so this is the head of the channel." + hold;
    }

    /** A plan may move several operators, each from the release that its own Subscription has. */
    private void compare(SubscribedOperator asked, String csv, BundleContent next, BundleLoader loader)
            throws IOException {
        SubscribedOperator mover =
                asked.cluster().list(Kind.SUBSCRIPTION, asked.namespace(), Subscription.class).stream()
                        .filter(subscription -> csv.equals(subscription.status().currentCSV()))
                        .map(subscription -> new SubscribedOperator(asked.cluster(), subscription))
                        .findFirst()
                        .orElse(asked);
        boolean isNewDependency = mover.equals(asked) && changes.contains(csv + " is new");
        List<ObjectNode> before = mover.release()
                .filter(_ -> !isNewDependency)
                .flatMap(release -> release.spec().revision(mover.installedCsv()))
                .map(old -> whole(
                                old.csv(),
                                loader.load(
                                        mover.namespace(),
                                        new Key(old.catalogNamespace(), old.catalog()),
                                        mover.packageName(),
                                        old.csv(),
                                        old.image()))
                        .manifests())
                .orElse(List.of());
        manifests.addAll(ManifestDiff.of(before, whole(csv, next).manifests()));
    }

    private BundleContent whole(String csv, BundleContent bundle) {
        if (bundle.gap().isPresent()) {
            changes.forEach(invocation::tell);
            throw CommandException.failed("the manifests of " + csv + " cannot be read from here: "
                    + bundle.gap().get());
        }
        return bundle;
    }
}
