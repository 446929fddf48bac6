package io.olm4j.catalogoperator.subscription.status;

import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.document.Documents;
import io.olm4j.naming.Annotations;
import io.olm4j.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.jse.JsePlatform;
import org.projectnessie.cel.Env;
import org.projectnessie.cel.Library;
import org.projectnessie.cel.common.types.BoolT;
import org.projectnessie.cel.common.types.ref.Val;
import org.projectnessie.cel.extension.StringsLib;

/** Runs the manual's health checks for Argo CD and Flux. */
class GitOpsHealthTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @ParameterizedTest
    @CsvSource(delimiter = '|', nullValues = "-", textBlock = """
            -          | ''     | 2 | InstallSucceeded  | -                               | Healthy     | Current
            1.2.0      | 1.2.0  | 2 | InstallSucceeded  | UpgradeHeld VersionPinned       | Healthy     | Current
            ' <2.0.0 ' | <2.0.0 | 2 | InstallSucceeded  | UpgradeHeld PreflightFailed     | Healthy     | Current
            1.2.0      | 1.0.0  | 2 | InstallSucceeded  | -                               | Progressing | InProgress
            1.2.0      | ''     | 2 | InstallSucceeded  | -                               | Progressing | InProgress
            -          | ''     | 1 | InstallSucceeded  | -                               | Progressing | InProgress
            1.2.0      | 1.2.0  | 2 | InstallWaiting    | -                               | Progressing | InProgress
            1.2.0      | 1.2.0  | 2 | RequiresApproval  | -                               | Progressing | InProgress
            1.2.0      | 1.2.0  | 2 | VersionOutOfRange | UpgradeHeld NoUpgradePath       | Degraded    | InProgress
            1.3.0      | 1.2.0  | 2 | VersionOutOfRange | UpgradeHeld RolledBack          | Progressing | InProgress
            -          | ''     | 2 | PreflightFailed   | -                               | Degraded    | InProgress
            -          | ''     | 2 | InstallSucceeded  | UpgradeHeld RolledBack          | Degraded    | Failed
            -          | ''     | 2 | InstallSucceeded  | InvalidAnnotation NotUnderstood | Degraded    | Failed
            -          | ''     | 2 | InstallSucceeded  | PatchUnmatched TargetNotFound   | Degraded    | InProgress
            """)
    void eachStateIsJudgedAsTheManualSays(
            String pin, String observedPin, long observed, String reason, String other, String argoCd, String flux)
            throws IOException {
        boolean ready = reason.equals(SubscriptionConditions.SUCCEEDED);
        String message = new OperatorReadiness(ready, reason, "Because").messageAt(observedPin, observed);
        ObjectNode subscription = object(
                "metadata",
                object("generation", 2, "annotations", pin == null ? null : object(Annotations.VERSION, pin)));
        ArrayNode conditions = subscription.withArray("/status/conditions");
        conditions.add(
                object("type", "CatalogSourcesUnhealthy", "status", "False", "reason", "AllCatalogSourcesHealthy"));
        conditions.add(object("type", "Deprecated", "status", "True"));
        if (other != null) {
            conditions.add(object(
                    "type",
                    other.split(" ", -1)[0],
                    "status",
                    "True",
                    "reason",
                    other.split(" ", -1)[1],
                    "message",
                    "Why"));
        }
        conditions.add(
                object("type", "Ready", "status", ready ? "True" : "False", "reason", reason, "message", message));

        assertThat(argoCd(subscription)).as("Argo CD").isEqualTo(argoCd);
        assertThat(flux(subscription)).as("Flux").isEqualTo(flux);
    }

    private static String argoCd(JsonNode subscription) throws IOException {
        Globals lua = JsePlatform.standardGlobals();
        lua.set("obj", toLua(subscription));
        String script = example(0)
                .path("resource.customizations.health.operators.coreos.com_Subscription")
                .asText();
        return lua.load(script).call().get("status").tojstring();
    }

    /** Flux asks in this order, and the first expression that holds decides. */
    private static String flux(JsonNode subscription) throws IOException {
        JsonNode check = example(1).at("/healthCheckExprs/0");
        if (holds(check.path("inProgress"), subscription)) {
            return "InProgress";
        }
        if (holds(check.path("failed"), subscription)) {
            return "Failed";
        }
        return holds(check.path("current"), subscription) ? "Current" : "InProgress";
    }

    private static boolean holds(JsonNode expression, JsonNode subscription) {
        Env env = Env.newEnv(Library.Lib(new StringsLib()));
        Val result = env.program(env.parse(expression.asText()).getAst())
                .eval(JSON.convertValue(subscription, Map.class))
                .getVal();
        assertThat(result).isInstanceOf(BoolT.class);
        return result.booleanValue();
    }

    private static JsonNode example(int index) throws IOException {
        String manual = Files.readString(Project.root().resolve("docs/gitops.md"));
        String yaml = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(manual)
                .results()
                .toList()
                .get(index)
                .group(1);
        return Documents.readOne(yaml, "gitops.md");
    }

    private static LuaValue toLua(JsonNode value) {
        if (value.isValueNode()) {
            return value.isInt() ? LuaValue.valueOf(value.asInt()) : LuaValue.valueOf(value.asText());
        }
        LuaTable table = new LuaTable();
        value.forEachEntry((key, field) -> table.set(key, toLua(field)));
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            table.set(i + 1, toLua(value.get(i)));
        }
        return table;
    }
}
