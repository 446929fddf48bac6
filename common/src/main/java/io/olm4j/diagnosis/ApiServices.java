package io.olm4j.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.json.JsonTrees;
import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Rule;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the state of an APIService, and tells apart the ways in which the aggregation layer breaks. */
public final class ApiServices {
    /** Where the API server publishes how aggregated servers are to recognise it. */
    public static final Key AUTHENTICATION = new Key("kube-system", "extension-apiserver-authentication");

    /** Ends the status message of a CSV whose APIService is registered only for trials. */
    public static final String WITHDRAWN =
            ". Meanwhile it is withdrawn, so as not to block the cluster, and tried again every minute";

    public static final Diagnosis NO_FRONT_PROXY = new Diagnosis(
            "the API server has no front-proxy certificate, so its calls arrive anonymous. Its --requestheader-* and --proxy-client-* flags are missing",
            "Set those flags and restart the API server");

    private static final Pattern BAD_STATUS = Pattern.compile("bad status from \\S+: (\\d{3})");
    private static final Pattern NO_PATH =
            Pattern.compile("(?i)timeout|timed out|deadline exceeded|request canceled|no route|unreachable|reset|EOF");

    /** Each has the words of olm4j's packageserver, then those of servers built on Kubernetes' own library. */
    private static final Pattern WRONG_CA = Pattern.compile(
            "is not valid under requestheader-client-ca-file|x509: certificate (signed by unknown authority|has expired)");

    /** That library goes on to try the other CA, and reports both failures on one line. */
    private static final Pattern WRONG_NAME =
            Pattern.compile("is not in (requestheader-allowed-names|the allowed list)");

    /** What is looked up only if the probe's answer calls for it. */
    public interface Evidence {
        /** The {@code data} of {@link #AUTHENTICATION}, or a missing node. */
        JsonNode authentication();

        /** What {@link ApiServices#missingRight} says of the server's ServiceAccount in kube-system. */
        Optional<Diagnosis> missingRight();

        /** The last lines that the server has logged. */
        String log();
    }

    private ApiServices() {}

    /** Nothing if it is available. */
    public static Optional<UnreadyCause> ailment(JsonNode apiService) {
        JsonNode available = JsonTrees.condition(apiService, "Available");
        if (JsonTrees.isTrue(available)) {
            return Optional.empty();
        }
        String message = "APIService " + Key.of(apiService).name() + " is not available";
        Instant since = JsonTrees.instant(
                available.isMissingNode()
                        ? apiService.at("/metadata/creationTimestamp")
                        : available.path("lastTransitionTime"));
        return Optional.of(new UnreadyCause(message, since, false));
    }

    /** Whether the API server has found pods to probe, and the probe has failed. */
    public static boolean failsProbe(JsonNode apiService) {
        return JsonTrees.condition(apiService, "Available")
                .path("reason")
                .asText()
                .equals("FailedDiscoveryCheck");
    }

    /** The cause and remedy of a failed probe, followed by the API server's own words. */
    public static String explain(JsonNode apiService, Evidence evidence) {
        String error =
                JsonTrees.condition(apiService, "Available").path("message").asText();
        return diagnose(error, apiService.at("/spec/service/port").asInt(), evidence)
                        .map(found -> found.text() + ". ")
                        .orElse("")
                + Diagnosis.quote(error);
    }

    /** Nothing if the probe's error is of no known kind. */
    public static Optional<Diagnosis> diagnose(String error, int port, Evidence evidence) {
        if (error.contains("connection refused")) {
            return Optional.of(Diagnosis.refusal(port));
        }
        Matcher status = BAD_STATUS.matcher(error);
        if (!status.find()) {
            return Optional.of(Diagnosis.noPath(port))
                    .filter(_ -> NO_PATH.matcher(error).find());
        }
        return evidence.missingRight()
                .or(() -> Optional.of(status.group(1))
                        .filter(code -> code.equals("401") || code.equals("403"))
                        .map(code -> unrecognised(code, evidence)));
    }

    /** Takes the {@code data} of {@link #AUTHENTICATION}. */
    public static boolean hasFrontProxy(JsonNode authentication) {
        return authentication.has("requestheader-client-ca-file");
    }

    /** The right that a server lacks, of those that it needs to recognise and authorise callers. */
    public static Optional<Diagnosis> missingRight(Grants grants) {
        Rule read =
                new Rule(List.of("get"), List.of(""), List.of("configmaps"), List.of(AUTHENTICATION.name()), List.of());
        Rule review = new Rule(
                List.of("create"),
                List.of("authorization.k8s.io"),
                List.of("subjectaccessreviews"),
                List.of(),
                List.of());
        if (!grants.cover(read)) {
            return Optional.of(new Diagnosis(
                    "RBAC does not let its ServiceAccount read ConfigMap " + AUTHENTICATION,
                    "Restore the Role extension-apiserver-authentication-reader there, and its binding"));
        }
        return Optional.of(new Diagnosis(
                        "RBAC does not let its ServiceAccount create SubjectAccessReviews",
                        "Restore the ClusterRole system:auth-delegator, and its binding"))
                .filter(_ -> !grants.cover(review));
    }

    /** The probe is made as a member of system:masters, so a refusal means that it was not believed. */
    private static Diagnosis unrecognised(String code, Evidence evidence) {
        JsonNode authentication = evidence.authentication();
        if (!hasFrontProxy(authentication)) {
            return NO_FRONT_PROXY;
        }
        if (code.equals("403")) {
            return new Diagnosis(
                    "the API server's calls arrive anonymous, or as those of an ordinary client",
                    "Check that its --proxy-client-cert-file is set, is signed by its --requestheader-client-ca-file and has one of its --requestheader-allowed-names, and that no proxy in between ends TLS");
        }
        String names = authentication.path("requestheader-allowed-names").asText("[]");
        Diagnosis wrongCa = new Diagnosis(
                "the API server's --proxy-client-cert-file is expired or not signed by its --requestheader-client-ca-file",
                "Issue that certificate anew from that CA");
        Diagnosis wrongName = new Diagnosis(
                "the name in the API server's --proxy-client-cert-file is not among its --requestheader-allowed-names "
                        + names,
                "Add the certificate's common name to that flag");
        String refusal = latestRefusal(evidence.log());
        if (WRONG_NAME.matcher(refusal).find()) {
            return wrongName;
        }
        return !refusal.isEmpty() || names.equals("[]")
                ? wrongCa
                : new Diagnosis(
                        "either " + wrongCa.cause() + ", or " + wrongName.cause(),
                        "Compare the certificate's dates, issuer and common name with those flags");
    }

    /** The log is that of several pods, one after another. Each line begins with its time. */
    private static String latestRefusal(String log) {
        return log.lines()
                .filter(WRONG_CA.asPredicate().or(WRONG_NAME.asPredicate()))
                .max(Comparator.naturalOrder())
                .orElse("");
    }
}
