package io.olm4j.cli.uninstall;

import static io.olm4j.json.JsonTrees.object;

import io.olm4j.api.Kind;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Confirmation;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.WaitOption;
import io.olm4j.cli.invocation.WaitOption.Progress;
import io.olm4j.cli.operator.SubscribedOperator;
import io.olm4j.cli.operator.SubscriptionWait;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Finalizers;
import io.olm4j.naming.Metadata;
import io.olm4j.resolution.Wording;
import io.olm4j.uninstall.UninstallScope;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code uninstall}, which has catalog-operator carry out a cascade. */
@Command(name = "uninstall", description = "Remove an operator and the dependencies that only it needs.")
public final class UninstallCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "A package or its Subscription.")
    String name = "";

    @Option(names = "--purge", description = "Also delete its CRDs that nothing else uses, with all their resources.")
    boolean purge;

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Mixin
    WaitOption waiting = new WaitOption();

    private final Invocation invocation;

    public UninstallCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (purge && !waiting.isWanted()) {
            throw CommandException.failed("--purge has to wait for the operator, so it needs a --timeout above 0");
        }
        SubscribedOperator operator = SubscribedOperator.require(invocation, name);
        operator.cluster().requireOlm4j();
        UninstallPreview preview = new UninstallPreview(operator, purge);
        Optional<CrdPurge> crds = purge ? Optional.of(new CrdPurge(operator.cluster(), preview)) : Optional.empty();
        requireUnblocked(preview);
        show(preview);
        if (!confirmation.allows(
                invocation.terminal(), purge ? "Uninstall, and delete these resources for good?" : "Uninstall?")) {
            return ExitCode.DONE;
        }
        // A refusal must come before any resource is lost.
        operator.cluster().api().dryRun().delete(Kind.SUBSCRIPTION, operator.key());
        if (crds.isPresent()) {
            crds.get().deleteResources();
            waiting.until(invocation.terminal(), () -> awaiting(crds.get().remainingResources()));
        }
        cascade(operator);
        if (waiting.isWanted()) {
            waiting.until(invocation.terminal(), () -> look(operator, preview));
            crds.map(CrdPurge::deleteDefinitions)
                    .orElse(List.of())
                    .forEach(crd ->
                            invocation.terminal().warn("the CRD " + crd + " has come into use meanwhile, and stays"));
            invocation.tell(operator.packageName() + " is uninstalled.");
        }
        return ExitCode.DONE;
    }

    private void requireUnblocked(UninstallPreview preview) {
        if (!preview.dependants().isEmpty()) {
            throw CommandException.blocked(
                    name + " is needed by " + Wording.list(preview.dependants(), "and") + "; uninstall that first");
        }
        List<String> finalizing = preview.finalizing().stream()
                .filter(resource -> !preview.goes().contains(resource))
                .toList();
        if (!finalizing.isEmpty()) {
            throw CommandException.blocked("%s must handle the finalizers of %s; delete those first%s"
                    .formatted(name, Wording.list(finalizing, "and"), purge ? "" : ", or add --purge"));
        }
    }

    private void show(UninstallPreview preview) {
        invocation.tell("Goes:");
        preview.goes().forEach(object -> invocation.tell("- " + object));
        invocation.tell(preview.stays().isEmpty() ? "Nothing stays." : "Stays:");
        preview.stays().forEach((object, reason) -> invocation.tell("  " + object + ": " + reason));
        invocation.print(object("goes", preview.goes(), "stays", preview.stays()), () -> {});
    }

    /** The finalizer is set here, since deleting before the controller has set it would leave the operator behind. */
    private static void cascade(SubscribedOperator operator) {
        String uid = operator.subscription().getMetadata().getUid();
        operator.cluster()
                .patchLatest(
                        Kind.SUBSCRIPTION,
                        operator.key(),
                        latest -> object(
                                "metadata",
                                object(
                                        "uid",
                                        uid,
                                        "annotations",
                                        Map.of(Annotations.UNINSTALL, UninstallScope.CASCADE),
                                        "finalizers",
                                        Stream.concat(
                                                        JsonTrees.texts(latest.at("/metadata/finalizers")).stream(),
                                                        Stream.of(Finalizers.UNINSTALL))
                                                .distinct()
                                                .toList())));
        operator.cluster().api().delete(Kind.SUBSCRIPTION, operator.key(), uid);
    }

    private Progress look(SubscribedOperator operator, UninstallPreview preview) {
        Set<String> party = preview.party().stream().map(Metadata::name).collect(Collectors.toSet());
        List<Subscription> left =
                operator.cluster().list(Kind.SUBSCRIPTION, operator.namespace(), Subscription.class).stream()
                        .filter(found -> found.isMarkedForDeletion()
                                && (party.contains(Metadata.name(found))
                                        || Metadata.name(found)
                                                .equals(operator.key().name())))
                        .toList();
        return left.stream()
                .flatMap(found -> SubscriptionConditions.find(found.status(), SubscriptionConditions.READY).stream())
                .filter(ready -> "UninstallBlocked".equals(ready.reason()))
                .findFirst()
                .<Progress>map(ready -> new Progress.Blocked(SubscriptionWait.causeIn(ready)))
                .orElseGet(() ->
                        awaiting(left.stream().map(found -> found.spec().name()).toList()));
    }

    private static Progress awaiting(List<String> remaining) {
        return remaining.isEmpty()
                ? new Progress.Done()
                : new Progress.Underway("waiting for " + Wording.list(remaining, "and") + " to go");
    }
}
