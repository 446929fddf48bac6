package io.olm4j.cli.operator;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.Revision;
import io.olm4j.cli.catalog.OfferedPackage;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Confirmation;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.WaitOption;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Annotations;
import io.olm4j.naming.Metadata;
import io.olm4j.resolution.Wording;
import io.olm4j.version.Version;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rollback}, which pins the Subscription to an earlier release and lets it go down. */
@Command(name = "rollback", description = "Take an operator back to an earlier release, and keep it there.")
public final class RollbackCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "A package or its Subscription.")
    String name = "";

    @Option(
            names = "--to",
            paramLabel = "VERSION",
            description = "Default: the last lower version that has succeeded here.")
    String to = "";

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Mixin
    WaitOption waiting = new WaitOption();

    private final Invocation invocation;

    public RollbackCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        SubscribedOperator operator = SubscribedOperator.require(invocation, name);
        if (Metadata.isTrue(operator.subscription(), Annotations.PAUSED)) {
            throw CommandException.blocked(name + " is paused; remove the annotation " + Annotations.PAUSED + " first");
        }
        Release release = operator.release()
                .orElseThrow(() -> CommandException.failed("no release of " + name + " has been installed yet"));
        Version installed = release.spec()
                .revision(operator.installedCsv())
                .flatMap(revision -> Version.parseLenient(revision.version()))
                .orElseThrow(() -> CommandException.failed("the version that " + name + " runs is not on record"));
        Version target = target(operator, release, installed);
        ObjectNode change = JsonTrees.object(
                "annotations", Map.of(Annotations.VERSION, target.toString(), Annotations.DOWNGRADE, "allow"));
        invocation.tell("~ %s goes back from %s to %s. Its CRDs and your resources stay as they are."
                .formatted(operator.packageName(), installed, target));
        invocation.tell("~ Subscription %s gets %s=%s and %s=allow. Remove both to upgrade again."
                .formatted(operator.key(), Annotations.VERSION, target, Annotations.DOWNGRADE));
        invocation.print(
                JsonTrees.object(
                        "subscription",
                        operator.key().toString(),
                        "from",
                        installed.toString(),
                        "to",
                        target.toString()),
                () -> {});
        if (confirmation.allows(invocation.terminal(), "Go back?")) {
            change.put("uid", operator.subscription().getMetadata().getUid());
            operator.cluster().api().patch(Kind.SUBSCRIPTION, operator.key(), JsonTrees.object("metadata", change));
            new SubscriptionWait(operator.cluster(), operator.key()).follow(invocation, waiting);
        }
        return ExitCode.DONE;
    }

    private Version target(SubscribedOperator operator, Release release, Version installed) {
        List<Version> past = lower(
                release.spec().revisions().stream()
                        .filter(Revision::hasSucceeded)
                        .map(Revision::version),
                installed);
        if (to.isEmpty()) {
            return past.stream()
                    .findFirst()
                    .orElseThrow(() -> CommandException.failed(
                            "no version of %s below %s has succeeded here; name one of its channel with --to"
                                    .formatted(name, installed)));
        }
        Version wanted = Version.parseLenient(to)
                .orElseThrow(() -> CommandException.failed("--to " + to + " is not a version such as 1.2.3"));
        if (past.contains(wanted)) {
            return wanted;
        }
        List<Version> offered = lower(
                operator.offer().stream()
                        .flatMap(offer -> operator.newerThan("0.0.0-0", offer).stream())
                        .map(OfferedPackage.Entry::version),
                installed);
        if (!offered.contains(wanted)) {
            List<String> known = Stream.concat(past.stream(), offered.stream())
                    .distinct()
                    .map(Version::toString)
                    .toList();
            throw CommandException.failed("%s cannot go back from %s to %s%s"
                    .formatted(
                            name, installed, wanted, known.isEmpty() ? "" : "; choose " + Wording.list(known, "or")));
        }
        return wanted;
    }

    private static List<Version> lower(Stream<String> versions, Version installed) {
        return versions.flatMap(version -> Version.parseLenient(version).stream())
                .filter(version -> version.compareTo(installed) < 0)
                .toList();
    }
}
