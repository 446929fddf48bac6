package io.olm4j.cli.upgrade;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.subscription.UpgradeObstacle;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Confirmation;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.WaitOption;
import io.olm4j.cli.invocation.WaitOption.Progress;
import io.olm4j.cli.operator.SubscribedOperator;
import io.olm4j.cli.operator.SubscriptionWait;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.Wording;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code approve}. */
@Command(name = "approve", description = "Show what a waiting plan changes, and approve exactly that plan.")
public final class ApproveCommand implements Callable<Integer> {

    @Parameters(paramLabel = "NAME", description = "A package or its Subscription.")
    String name = "";

    @Option(
            names = "--plan",
            paramLabel = "NAME",
            description = "Approve only if this InstallPlan, which diff has shown, is still the one that waits.")
    String reviewed = "";

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Mixin
    WaitOption waiting = new WaitOption();

    private final Invocation invocation;

    public ApproveCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        SubscribedOperator operator = SubscribedOperator.require(invocation, name);
        PendingPlan shown = PendingPlan.of(operator)
                .filter(plan -> !plan.isApproved())
                .orElseThrow(() -> CommandException.blocked("no plan of " + name + " waits for approval"
                        + UpgradeObstacle.of(operator.subscription().status())
                                .map(obstacle -> ": " + obstacle.message())
                                .orElse("")));
        if (!reviewed.isEmpty() && !reviewed.equals(shown.key().name())) {
            throw CommandException.blocked("the plan that waits is %s, not %s, so nothing was approved"
                    .formatted(shown.key().name(), reviewed));
        }
        shown.summary().forEach(invocation::tell);
        invocation.print(object("plan", shown.key().name(), "changes", shown.summary()), () -> {});
        if (confirmation.allows(
                invocation.terminal(), "Approve InstallPlan " + shown.key().name() + "?")) {
            approve(shown);
            invocation.tell("InstallPlan " + shown.key().name() + " is approved.");
            if (waiting.isWanted()) {
                waiting.until(invocation.terminal(), () -> look(shown));
                invocation.tell(Wording.list(shown.csvs(), "and")
                        + (shown.csvs().size() == 1 ? " is running." : " are running."));
            }
        }
        return ExitCode.DONE;
    }

    private void approve(PendingPlan shown) {
        invocation.cluster().patchLatest(Kind.INSTALL_PLAN, shown.key(), latest -> {
            if (!shown.isSameAs(new PendingPlan(latest))) {
                throw CommandException.blocked(
                        "the plan has changed since it was shown, so nothing was approved; look again");
            }
            return object("spec", object("approved", true));
        });
    }

    /** The Subscription stays Ready on the old version meanwhile, so it is the plan and its operators that are followed. */
    private Progress look(PendingPlan approved) {
        ResourceClient api = invocation.cluster().api();
        ObjectNode plan = api.get(Kind.INSTALL_PLAN, approved.key()).orElse(null);
        if (plan == null) {
            return new Progress.Blocked("InstallPlan " + approved.key().name() + " has been withdrawn");
        }
        if (!text(plan, "/status/phase").equals(InstallPlanPhase.COMPLETE.toString())) {
            String trouble =
                    JsonTrees.condition(plan, "Installed").path("message").asText(text(plan, "/status/message"));
            return trouble.isEmpty()
                    ? new Progress.Underway("the plan is being carried out")
                    : new Progress.Blocked(trouble);
        }
        for (String csv : approved.csvs()) {
            JsonNode status = api.get(Kind.CSV, new Key(approved.key().namespace(), csv))
                    .<JsonNode>map(found -> found.path("status"))
                    .orElse(null);
            if (status == null) {
                return new Progress.Blocked(
                        csv + " has been deleted or rolled back; see 'kubectl olm history " + name + "'");
            }
            CsvPhase phase = CsvPhase.of(text(status, "/phase"));
            if (phase != CsvPhase.SUCCEEDED && phase != CsvPhase.REPLACING) {
                return SubscriptionWait.judge(
                        "%s is %s: %s".formatted(csv, text(status, "/phase"), text(status, "/message")));
            }
        }
        return new Progress.Done();
    }
}
